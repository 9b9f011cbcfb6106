"""Hands deals to an executor, a bounded number at a time, and passes the results on."""

import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from queue import Empty, SimpleQueue

from ..base.arguments import core_count
from ..engine.deals import deal
from ..engine.rules import Rules
from ..solver.solve import SOLVER_VERSION, solve
from .deal_result import Result

# Quick deals go in batches, which hides the executor's cost for each task.
_BATCH_SECONDS, _LARGEST_BATCH = 0.04, 64
_TASKS_A_WORKER, _TASKS_ON_ANOTHER_EXECUTOR = 4, 1024
_RESTARTS = 3

_Batch = tuple[list[Result], float]


class WorkerError(Exception):
    """The executor failed. What it had finished has been passed on."""


def solve_batch(rules: Rules, numbers: list[int], nodes: int, memory: int) -> _Batch:
    results, seconds = [], 0.0
    for number in numbers:
        began = time.perf_counter()
        found = solve(deal(rules, number), nodes=nodes, memory=memory, progress=False)
        moves = len(found.moves) if found.verdict == "winnable" else None
        result = Result(number, found.verdict, found.nodes, nodes, moves)
        results.append(result.with_details(memory, SOLVER_VERSION))
        seconds += min(time.perf_counter() - began, found.seconds + 0.001)  # less any loading
    return results, seconds


class Dispatcher:
    def __init__(
        self, rules: Rules, nodes: int, memory: int, take: Callable[[list[Result]], None]
    ) -> None:
        self._rules, self._nodes, self._memory, self._take = rules, nodes, memory, take
        self._pending: dict[Future[_Batch], list[int]] = {}
        self._deals, self._seconds = 0, _BATCH_SECONDS

    def run(self, numbers: Iterator[int], executor: Executor | None) -> None:
        """With no executor, use a process a core, and replace them if one dies."""
        if executor is not None:
            try:
                self._feed(numbers, executor, _TASKS_ON_ANOTHER_EXECUTOR)
            finally:
                for future in self._pending:
                    future.cancel()
            return
        import loky  # unlike multiprocessing, it is safe in a notebook and in an unguarded script

        for restarts_left in range(_RESTARTS, -1, -1):
            pool = loky.get_reusable_executor(
                core_count(), timeout=60, initializer=_ignore_interrupts
            )
            try:
                self._feed(numbers, pool, _TASKS_A_WORKER * core_count())
                return
            except BaseException as error:
                pool.shutdown(wait=False, kill_workers=True)
                if not (restarts_left and isinstance(error.__cause__, BrokenExecutor)):
                    raise
                numbers = chain(*self._pending.values(), numbers)
                self._pending = {}

    def _feed(self, numbers: Iterator[int], executor: Executor, window: int) -> None:
        finished: SimpleQueue[Future[_Batch]] = SimpleQueue()
        try:
            while True:
                while len(self._pending) < window and (batch := list(islice(numbers, self._size))):
                    self._submit(executor, batch).add_done_callback(finished.put)
                    while not finished.empty():
                        self._collect(finished.get())
                if not self._pending:
                    return
                try:
                    self._collect(finished.get(timeout=0.2))  # an endless wait may miss Ctrl+C
                except Empty:
                    continue
        finally:
            for future in list(self._pending):
                if future.done() and not future.cancelled() and future.exception() is None:
                    self._collect(future)

    @property
    def _size(self) -> int:
        return max(1, min(int(_BATCH_SECONDS * self._deals / self._seconds), _LARGEST_BATCH))

    def _submit(self, executor: Executor, batch: list[int]) -> Future[_Batch]:
        try:
            future = executor.submit(solve_batch, self._rules, batch, self._nodes, self._memory)
        except Exception as error:  # it is broken or shut down, which each kind says its own way
            future = Future()
            future.set_exception(error)
        self._pending[future] = batch
        return future

    def _collect(self, future: Future[_Batch]) -> None:
        try:
            results, seconds = future.result()
        except Exception as error:
            raise WorkerError(f"{type(error).__name__}: {error}") from error
        del self._pending[future]
        self._deals += len(results)
        self._seconds += seconds
        self._take(results)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
