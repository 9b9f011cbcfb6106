import asyncio
import threading
from itertools import count

import pytest

from devils_widget.base import steps
from devils_widget.base.steps import Progress, in_slices, reporting, run, side_by_side, within


class Clock:
    now = 0

    def __init__(self):
        self.closed = []

    def ticking(self, times, name="work"):
        """Work whose steps take a second each."""
        try:
            for _ in range(times):
                self.now += 1
                yield Progress("its own")
        finally:
            self.closed.append(name)
        return times


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(steps, "perf_counter", lambda: clock.now)
    return clock


def test_work_is_run_to_its_answer_with_a_bar_only_if_one_is_wanted(clock, capsys):
    assert (run(clock.ticking(3)), capsys.readouterr().err) == (3, "")
    run(clock.ticking(3), progress=True)
    assert "its own" in capsys.readouterr().err


def test_an_interrupt_between_steps_cancels_the_work(clock, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(steps.ProgressBar, "show", interrupt)
    work = clock.ticking(3)
    with pytest.raises(KeyboardInterrupt):
        run(work)
    assert (clock.now, clock.closed) == (1, ["work"])


def test_work_is_cancelled_when_its_time_is_up(clock):
    work = clock.ticking(100)
    run(within(5, work))
    assert (clock.now, clock.closed) == (5, ["work"])


def test_reports_come_at_intervals_in_place_of_the_work_s_own(clock):
    def reported():
        return reporting(clock.ticking(9), lambda spent: Progress(f"{spent}"), first=2, every=3)

    assert [news.words for news in reported() if news] == ["2", "5", "8"]
    assert run(reported()) == 9


@pytest.mark.parametrize("cost", [1e-7, 1e-6, 1e-5])
def test_slices_come_to_fill_a_step_and_end_close_to_the_deadline(clock, cost):
    lengths = []

    def advance(size):
        lengths.append(size * cost)
        clock.now += size * cost
        return False

    run(in_slices(advance, 1))
    assert max(lengths) == pytest.approx(steps.STEP_SECONDS, rel=0.01)
    assert 1 <= clock.now < 1.001


def test_closing_work_that_runs_side_by_side_closes_each_part(clock):
    both = side_by_side([clock.ticking(10**9, "a"), clock.ticking(10**9, "b")])
    next(both)
    both.close()
    assert sorted(clock.closed) == ["a", "b"]


def test_a_failure_in_one_part_ends_the_others(clock):
    with pytest.raises(ZeroDivisionError):
        run(side_by_side([clock.ticking(10**9), (1 / n for n in count())]))
    assert clock.closed == ["work"]


def test_without_threads_the_event_loop_steps_each_piece_of_work_in_turn(monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(steps, "HAS_THREADS", False)
    log = []

    def work(name):
        for _ in range(3):
            yield log.append((name, threading.get_ident()))

    async def main():
        for name in "ab":
            steps.run_in_background(work(name), name)
        assert not log
        while len(log) < 6:
            await asyncio.sleep(0)

    asyncio.run(main())
    assert log == [(name, threading.get_ident()) for name in "ababab"]
