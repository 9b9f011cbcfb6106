"""The review with every card known."""

from types import SimpleNamespace

import pytest

import devils_widget as dw
from devils_widget.analysis.hindsight import TurningPoint, find_turning_point


@pytest.mark.parametrize(("won", "lost"), [(-1, 0), (-1, 30), (29, 30), (4, 20), (-1, 7), (11, 12)])
def test_the_turning_point_claims_no_more_than_was_shown(won, lost):
    def oracle(depth, budget):
        yield None
        verdict = "winnable" if depth <= won else "unknown"
        return SimpleNamespace(verdict="unwinnable" if depth >= lost else verdict)

    found = TurningPoint(-1, 30)
    list(find_turning_point(found, 30, oracle, [1]))
    assert (found.won, found.lost) == (won, lost)


def test_it_names_the_move_that_lost_and_one_that_wins(lost_game):
    review = dw.review(lost_game, peek=True)
    assert review.summary == (
        "Move 107 lost the game: J♣ to a space. With every card known, 9♥ onto 10♥ wins."
    )
    assert review.peeked
    (mistake,) = review.mistakes
    assert (mistake.depth, mistake.move, mistake.better) == (106, "w-t6", "t7-t5")
    lost_game.goto(mistake.depth)
    lost_game.add_line(mistake.line)
    assert lost_game.line[-1].position.is_won
