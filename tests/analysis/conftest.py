import pytest

import devils_widget as dw

from .games import LOST_GAME


@pytest.fixture
def lost_game():
    """Forty Devils, in which move 107 throws away a certain win."""
    game = dw.Game(dw.deal("forty_devils", 2))
    for move in LOST_GAME.read_text().split():
        game.play(move)
    return game
