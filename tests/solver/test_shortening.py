"""``Solution.shortened``: never longer, safe cards at once, and no needless redeal."""

import dataclasses
import math
import random
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.solver import shortening

from ..positions import BLOCKED, forty
from .endgames import EVERY_GAME, random_endgame, small_rules


@pytest.fixture
def narrow(monkeypatch):
    """With no clock and a limit on the width, the result is the same on every machine."""
    monkeypatch.setattr(shortening, "_WIDEST", 30)


def win_by(position, moves):
    return dw.Solution(position, "winnable", moves.split(), nodes=0, seconds=0)


def first_win(name):
    solutions = (dw.solve(dw.deal(name, number), nodes=20_000) for number in count(1))
    return next(each for each in solutions if each.verdict == "winnable")


def check(before, after):
    assert len(after.moves) <= len(before.moves)
    assert after.moves.count("redeal") <= before.moves.count("redeal")
    position = before.position
    for move in after.moves:
        if position.safe_moves():
            assert move in position.safe_moves()
        position = position.play(move)
    assert position.is_won


def best_possible(start, most_moves):
    """The fewest redeals within so many moves, and then the fewest moves, by the engine alone."""
    wins, seen = [], {(start, 0)}
    layer = list(seen)
    for depth in range(most_moves + 1):
        wins += [(redeals, depth) for position, redeals in layer if position.is_won]
        fewest = min(wins, default=(math.inf,))[0]
        layer = {
            (position.play(move), redeals + (move == "redeal"))
            for position, redeals in layer
            if redeals < fewest
            for move in position.legal_moves()
        } - seen
        seen |= layer
    return min(wins)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_every_game_s_win_is_shortened(name, narrow):
    win = first_win(name)
    check(win, win.shortened(math.inf))


@pytest.mark.parametrize("name", ["forty_devils", "demons_and_thieves"])
def test_even_a_narrow_search_cuts_a_twentieth(name, narrow):
    solutions = [dw.solve(dw.deal(name, number), nodes=20_000) for number in range(1, 9)]
    before = sum(len(each.moves) for each in solutions)
    assert sum(len(each.shortened(math.inf).moves) for each in solutions) < 0.95 * before


@pytest.mark.slow
@settings(max_examples=150)
@given(small_rules(), st.integers(0, 10**6))
def test_a_small_endgame_gets_the_best_line_there_is(rules, seed):
    win = dw.solve(random_endgame(rules, random.Random(seed), 6), nodes=10_000)
    if win.verdict == "winnable":
        check(win, shorter := win.shortened(math.inf))
        found = shorter.moves.count("redeal"), len(shorter.moves)
        assert found == best_possible(win.position, len(win.moves))


def test_a_safe_card_goes_home_at_once_though_the_line_is_no_shorter():
    win = win_by(forty("t1: KH | stock: KS | f: rest"), "draw w-f t1-f")
    assert win.shortened().moves == ["t1-f", "draw", "w-f"]


def test_a_needless_redeal_goes():
    rules = dw.GAMES["forty_devils"].replace(redeals=None)
    win = win_by(dw.Position.parse(rules, "stock: KS\nf: rest"), "draw redeal draw w-f")
    assert win.shortened().moves == ["draw", "w-f"]


def test_the_first_solution_is_left_as_it_was(narrow):
    win = first_win("demons_and_thieves")
    moves = list(win.moves)
    shorter = win.shortened(math.inf)
    assert win.moves == moves != shorter.moves
    assert shorter.seconds > win.seconds
    assert dataclasses.replace(shorter, moves=moves, seconds=win.seconds) == win


def test_a_solution_that_is_no_win_comes_back_as_it_is(hard):
    for solution in dw.solve(forty(BLOCKED)), dw.solve(hard, nodes=10):
        assert solution.shortened() is solution


def test_a_won_position_needs_no_move():
    assert dw.solve(forty("f: rest")).shortened().moves == []


def test_with_no_time_the_line_stays():
    win = first_win("demons_and_thieves")
    assert win.shortened(1e-9).moves == win.moves


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "2", None])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises(dw.InputError, match="seconds must be a number above 0"):
        dw.solve(forty(BLOCKED)).shortened(seconds)


def test_moves_that_do_not_win_are_refused():
    position = forty("t1: KH | stock: KS | f: rest")
    with pytest.raises(dw.InputError, match="do not win"):
        win_by(position, "draw w-f").shortened()
    with pytest.raises(dw.IllegalMoveError):
        win_by(position, "t5-t1/9").shortened()
