"""The hunt for mistakes, on made-up turns whose true chances are known."""

import random
from itertools import islice

from devils_widget.analysis.fair_play import Plan, Trial, play_up_to
from devils_widget.analysis.mistakes import RISK, Turn, hunt
from devils_widget.solver.player import Ending

GAMES, TURNS = 40, 12


def turn_that_costs(cost, chooser):
    """In half of the reshuffles both choices have the same luck, as is usual."""

    def trial(chance):
        def wins(start, number):
            yield None
            is_shared, luck = shared[number]
            return Ending((luck if is_shared else chooser.random()) >= chance, 0)

        return Trial(None, wins)

    shared = [(chooser.random() < 0.5, chooser.random()) for _ in range(500)]
    turn = Turn(0, 0, Plan((), trial(0.5)), trial(0.5 - cost))
    list(play_up_to(6, turn.hints.trial))
    return turn


def blamed(costs, seed):
    def blame(turn):
        found.append(turns.index(turn))
        yield

    chooser, found = random.Random(seed), []
    turns = [turn_that_costs(cost, chooser) for cost in costs]
    list(hunt(turns, 0.2, 1 / 25, blame))
    return found


def test_noise_is_seldom_called_a_mistake():
    assert sum(bool(blamed([0] * TURNS, seed)) for seed in range(GAMES)) <= RISK * GAMES


def test_a_turn_that_costs_20_points_is_found_nine_times_in_ten():
    assert sum(0 in blamed([0.2] + [0] * TURNS, seed) for seed in range(GAMES)) >= 0.9 * GAMES


def test_the_turn_after_which_the_chance_fell_is_looked_at_first():
    def trial(wins):
        def play(start, number):
            yield None
            return Ending(not wins, 0)

        return Trial(None, play)

    chooser = random.Random(0)
    cliff = Turn(0, 0, Plan((), trial(True)), trial(False))
    after = Turn(0, 0, Plan((), trial(False)), trial(False))
    list(play_up_to(6, cliff.hints.trial, after.hints.trial))
    turns = [*(turn_that_costs(0, chooser) for _ in range(TURNS)), cliff, after]
    list(islice(hunt(turns, 0.2, 1 / 25, None), 2))
    assert [turn for turn in turns if turn.played.wins] == [cliff]
