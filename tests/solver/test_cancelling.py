"""A cancelled search stops at once, leaves no answer behind, and keeps nobody waiting."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import count

import pytest

import devils_widget as dw
from devils_widget.solver import hints
from devils_widget.solver.compiled.hint_plans import Planner
from devils_widget.solver.hints import find_hint
from devils_widget.solver.solve import DEFAULT_MEMORY, run_search


def after(times):
    asked = count()
    return lambda: next(asked) >= times


def late_in(name, has_arrived):
    position = dw.deal(name, 2)
    for move in dw.solve(position, nodes=10**6).moves:
        if has_arrived(position := position.play(move)):
            return position
    raise AssertionError("The line never got there.")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_search_stops_at_the_slice_in_which_it_is_cancelled(hard, workers):
    solution = run_search(hard, 60, None, DEFAULT_MEMORY, print, after(0), workers)
    assert (solution.stopped_by, solution.moves) == ("cancelled", [])
    assert solution.nodes <= 200 * workers


@pytest.mark.parametrize("path", ["peek", "endgame", "plan"])
def test_a_cancelled_hint_is_not_remembered(path, forget):
    position = dw.deal("demons_and_thieves", 2)
    if path == "endgame":
        position = late_in("demons_and_thieves", lambda at: not at.reserve and not at.stock)
    expected = dw.hint(position, peek=path == "peek")
    assert ("leads to a win" in expected.reason) == (path != "plan")
    forget()
    with pytest.raises(CancelledError):
        find_hint(position, path == "peek", print, after(0))
    assert not any(each._steps for each in (hints._fair, hints._fair_wins, hints._peeked))
    assert dw.hint(position, peek=path == "peek") == expected


def test_weighing_a_redeal_stops_between_plans(forget, monkeypatch):
    position = dw.deal("canfield", 1)
    while hint := dw.hint(position):
        position = position.play(hint.move)
    assert position.why_not("redeal") is None
    plans, plan = [], Planner.plan
    monkeypatch.setattr(Planner, "plan", lambda planner: plans.append(1) or plan(planner))
    with pytest.raises(CancelledError):
        find_hint(position, False, print, lambda: len(plans) >= 2)
    assert len(plans) == 2


def test_a_peek_that_is_searching_keeps_no_other_hint_waiting(hard, forget):
    is_searching, may_go_on = threading.Event(), threading.Event()

    def is_cancelled():
        is_searching.set()
        return may_go_on.wait()

    with ThreadPoolExecutor(2) as pool:
        peek = pool.submit(find_hint, hard, True, print, is_cancelled)
        try:
            assert is_searching.wait(30)
            easy = dw.deal("demons_and_thieves", 2)
            assert pool.submit(dw.hint, hard).result(30)
            assert pool.submit(dw.hint, easy, True).result(30).peeked
        finally:
            may_go_on.set()
        assert isinstance(peek.exception(30), CancelledError)
