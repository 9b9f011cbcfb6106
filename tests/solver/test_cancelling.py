"""A cancelled search stops at once, leaves no answer behind, and keeps nobody waiting."""

import threading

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


def test_a_cancelled_hint_is_not_remembered():
    hints.forget_peeks()
    position = dw.deal("demons_and_thieves", 2)
    steps = hinting(position, peek=True)
    next(steps)
    steps.close()
    assert not hints._along_wins
    assert "leads to a win" in dw.hint(position, peek=True).reason


def test_a_peek_that_is_under_way_keeps_no_other_hint_waiting(hard):
    peek = hinting(hard, peek=True)
    next(peek)
    assert dw.hint(hard)
    assert dw.hint(dw.deal("demons_and_thieves", 2), peek=True).peeked
    peek.close()
