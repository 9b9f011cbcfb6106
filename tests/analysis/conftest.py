from pathlib import Path

import pytest

import devils_widget as dw


@pytest.fixture
def lost_game():
    """Forty Devils, in which move 107 throws away a certain win."""
    game = dw.Game(dw.deal("forty_devils", 2))
    for move in Path(__file__).with_name("lost-deal-2.txt").read_text().split():
        game.play(move)
    return game
