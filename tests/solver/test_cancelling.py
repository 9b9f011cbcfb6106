"""A cancelled search stops at once, leaves no answer behind, and keeps nobody waiting."""

import threading
from itertools import islice

import pytest

import devils_widget as dw
from devils_widget.solver import hints
from devils_widget.solver.hints import hinting
from devils_widget.solver.solve import solving


@pytest.mark.parametrize("workers", [1, 2])
def test_a_search_that_is_closed_leaves_no_thread_at_work(hard, workers):
    before, steps = set(threading.enumerate()), solving(hard, workers=workers)
    next(steps)
    steps.close()
    assert set(threading.enumerate()) <= before


def test_a_cancelled_hint_is_not_remembered(forget):
    position = dw.deal("demons_and_thieves", 2)
    steps = hinting(position, peek=True)
    next(steps)
    steps.close()
    assert not any(each._steps for each in (hints._fair, hints._fair_wins, hints._peeked))
    assert "leads to a win" in dw.hint(position, peek=True).reason


def test_weighing_a_redeal_takes_a_step_for_each_plan(forget, monkeypatch):
    position = dw.deal("canfield", 1)
    while hint := dw.hint(position):
        position = position.play(hint.move)
    assert position.why_not("redeal") is None
    plans, plan = [], hints._plan
    monkeypatch.setattr(hints, "_plan", lambda board: plans.append(1) or plan(board))
    assert len([*islice(hinting(position, peek=False), 2)]) == len(plans) == 2


def test_a_peek_that_is_under_way_keeps_no_other_hint_waiting(hard, forget):
    peek = hinting(hard, peek=True)
    next(peek)
    assert dw.hint(hard)
    assert dw.hint(dw.deal("demons_and_thieves", 2), peek=True).peeked
    peek.close()
