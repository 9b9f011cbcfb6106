"""Long work is a generator, which its caller steps. Closing the generator cancels the work.

So a search knows nothing of threads, bars or buttons, and calls another with ``yield from``.
"""

import asyncio
import math
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

from .progress import ProgressBar

STEP_SECONDS = 0.02
"""About the longest that a step should take, since Cancel has to wait for it."""

HAS_THREADS = sys.platform != "emscripten"
# Pyodide runs what is due within 2 ms ahead of the kernel's messages, which would then starve.
_PAUSE_SECONDS = 0.003
_FIRST_SLICE, _LEAST_SLICE = 500, 50


@dataclass(frozen=True)
class Progress:
    """How the work stands. Most steps have nothing to tell, and yield None."""

    words: str = ""
    share: float = 0
    """Of the budget, from 0 to 1."""
    draft: Any = None
    """The answer as it stands, for work whose answer gets better with time."""


Answer = TypeVar("Answer")
Steps = Generator[Progress | None, None, Answer]


class Stepping(AbstractContextManager["Stepping[Answer]"], Generic[Answer]):
    """For a loop over the steps, which alone would lose the answer. Leaving it cancels the work."""

    answer: Answer

    def __init__(self, work: Steps[Answer]) -> None:
        self._work = work

    def __iter__(self) -> Iterator[Progress | None]:
        self.answer = yield from self._work

    def __exit__(self, *_: object) -> None:
        self._work.close()


def run(work: Steps[Answer], *, progress: bool = False) -> Answer:
    """Step the work to its end, with a bar if one is wanted. An interrupt cancels it."""
    with ProgressBar(progress) as bar, Stepping(work) as steps:
        for news in steps:
            if news and news.words:
                bar.show(news.share, news.words)
    return steps.answer


def run_in_background(work: Steps[None], name: str, after_seconds: float = 0) -> None:
    """Step the work on a thread. A browser has none, so there the event loop steps it."""

    def on_a_thread() -> None:
        time.sleep(after_seconds)
        run(work)

    def from_the_loop() -> None:
        until = perf_counter() + STEP_SECONDS
        for _ in work:
            if perf_counter() >= until:
                loop.call_later(_PAUSE_SECONDS, from_the_loop)
                return

    if HAS_THREADS:
        threading.Thread(target=on_a_thread, name=name, daemon=True).start()
    else:
        loop = asyncio.get_running_loop()
        loop.call_later(after_seconds, from_the_loop)


def within(seconds: float, work: Steps[Any]) -> Steps[None]:
    """The work, which is cancelled at the end of the step in which the time runs out."""
    deadline = perf_counter() + seconds
    with closing(work):
        for news in work:
            if perf_counter() >= deadline:
                return
            yield news


def reporting(
    work: Steps[Answer], report: Callable[[float], Progress], *, first: float, every: float
) -> Steps[Answer]:
    """The work, with a report now and then in place of its own. ``report`` takes the time spent."""
    began = perf_counter()
    due = began + first
    with Stepping(work) as steps:
        for _ in steps:
            if (now := perf_counter()) < due:
                yield None
            else:
                yield report(now - began)
                due = perf_counter() + every
    return steps.answer


def in_slices(advance: Callable[[int], bool], seconds: float = math.inf) -> Steps[None]:
    """Call ``advance`` with as much to do as fills a step, until it returns True or time is up."""
    size, deadline = _FIRST_SLICE, perf_counter() + seconds
    while True:
        before = perf_counter()
        if advance(size) or (now := perf_counter()) >= deadline:
            return
        # Units of work differ in cost, so aim short of the deadline, and never grow abruptly.
        wanted = min(STEP_SECONDS, (deadline - now) / 8)
        size = max(_LEAST_SLICE, min(2 * size, int(size * wanted / max(now - before, 1e-6))))
        yield None


def side_by_side(works: Sequence[Steps[Any]]) -> Steps[None]:
    """Step each on a thread of its own, until all have ended. One alone needs no thread."""
    if len(works) == 1:
        yield from works[0]
        return
    stop = threading.Event()

    def step_on(work: Steps[Any]) -> None:
        with closing(work):
            for _ in work:
                if stop.is_set():
                    return

    with ThreadPoolExecutor(len(works)) as pool:
        try:
            left = {pool.submit(step_on, work) for work in works}
            while left:
                ended, left = wait(left, STEP_SECONDS)
                for each in ended:
                    each.result()  # a failure in one ends them all
                yield None
        finally:
            stop.set()
