"""The compiled games that stand in for the hints."""

import pytest

import devils_widget as dw
from devils_widget.analysis.fair_play import FairPlay
from devils_widget.base.steps import run
from devils_widget.solver.compiled.playouts import Player, as_dealt

from .games import played_by_hints


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "numbers"),
    [("forty_devils", [3]), (dw.GAMES["canfield"].replace(redeals=2), range(1, 13))],
    ids=["one pass", "redeals"],
)
def test_with_the_hints_budget_a_game_ends_as_theirs_does(rules, numbers):
    for start in (dw.deal(rules, number) for number in numbers):
        end = played_by_hints(start).position
        left_out = 52 * end.rules.decks - sum(map(len, end.foundations))
        assert Player(start, 2_000, 0).cards_left_out(*as_dealt(start)) == left_out, start.number


def test_two_orders_of_one_turn_share_their_games():
    seen = dw.deal("forty_devils", 1).seen()
    fair = FairPlay(seen, 0)
    plan = run(fair.plan(seen))
    assert run(fair.plan_with(seen, plan.moves[0])).trial is plan.trial
    assert run(fair.plan_with(seen, dw.Move("draw"))).trial is not plan.trial


def test_a_turn_is_planned_as_hints_plan_it_over_face_down_cards():
    for number in range(41, 49):
        game = dw.Game(dw.deal("demons_and_thieves" if number % 2 else "rank_and_file", number))
        fair = FairPlay(game.seen(), 0)
        for _ in range(4):
            for move in run(fair.plan(game.seen())).moves:
                assert dw.hint(game.seen()).move == move, game
                game.play(move)
        assert game.moves
