"""The turns that hints would play."""

from dataclasses import replace

import devils_widget as dw
from devils_widget.analysis.fair_play import FairPlay, Trial
from devils_widget.base.steps import run


def test_two_orders_of_one_turn_share_their_games():
    seen = dw.deal("forty_devils", 1).seen()
    fair = FairPlay(0)
    plan = run(fair.plan(seen))
    assert run(fair.plan_with(seen, plan.moves[0])).trial is plan.trial
    assert run(fair.plan_with(seen, dw.Move("draw"))).trial is not plan.trial


def test_a_turn_is_planned_as_hints_plan_it_over_face_down_cards():
    for number in range(41, 49):
        game = dw.Game(dw.deal("demons_and_thieves" if number % 2 else "rank_and_file", number))
        fair = FairPlay(0)
        for _ in range(4):
            for move in run(fair.plan(game.seen())).moves:
                assert dw.hint(game.seen()).move == move, game
                game.play(move)
        assert game.moves


def test_a_point_of_the_graph_leans_on_the_network_only_until_it_has_games_enough():
    trial = Trial(None, None, log_odds=0)
    assert not trial.steadied.is_known
    trial.wins += [True] * 3
    assert trial.steadied == replace(trial.chance, value=(3 + 21 / 2) / 24)
    trial.wins += [True] * 21
    assert trial.steadied == trial.chance


def test_the_network_never_takes_a_point_outside_the_interval_of_its_games():
    trial = Trial(None, None, log_odds=-9)
    trial.wins += [True] * 3
    assert trial.steadied.value == trial.chance.low > 0
