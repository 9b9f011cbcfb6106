from concurrent.futures import CancelledError

import pytest

import devils_widget as dw
from devils_widget.analysis.review import keep_reviewing


def ending(game, first, last=None):
    """A game of the moves from this depth on."""
    rest = dw.Game(game.line[first].position)
    rest.add_line(game.moves[first:last])
    return rest


def test_it_finds_the_move_that_threw_the_game_away(lost_game):
    review = dw.review(ending(lost_game, 101), seconds=float("inf"))
    (mistake,) = review.mistakes
    assert (mistake.depth, mistake.move) == (5, "w-t6")
    assert mistake.cost > 0.9
    assert review.points[6].cause == "player"
    assert review.to_frame().cost.idxmax() == 6


def test_it_can_be_cancelled(lost_game):
    with pytest.raises(CancelledError):
        list(keep_reviewing(lost_game.line, 20, print, lambda: True))
