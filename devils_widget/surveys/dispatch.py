"""Hands deals to an executor, a bounded number at a time, and passes the results on."""

import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from itertools import chain, islice
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from ..base.arguments import core_count
from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..engine.deals import DealNumber, checked_number
from ..engine.rules import Rules

# Quick deals go in batches, which hides the executor's cost for each task.
_BATCH_SECONDS, _LARGEST_BATCH = 0.04, 64
_TASKS_A_WORKER, _TASKS_ON_ANOTHER_EXECUTOR = 4, 1024
_RESTARTS = 3

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
Batch = tuple[list[Outcome], float]
"""An outcome for each task, and the seconds that they took."""


class _WorkerError(Exception):
    """The executor failed. What it had finished has been passed on."""


def require_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "For Dask, pass client.get_executor()."
        )


def distinct_deals(numbers: Iterable[DealNumber]) -> Sequence[DealNumber]:
    if isinstance(numbers, range):
        for end in (*numbers[:1], *numbers[-1:]):
            checked_number(end)
        return numbers
    if isinstance(numbers, str | bytes) or not isinstance(numbers, Iterable):
        raise InputError(f"numbers must list deals, as range(1, 101) does, not {quoted(numbers)}.")
    return list(dict.fromkeys(map(checked_number, numbers)))


def deal_count(deals: Sequence[DealNumber]) -> int:
    """``len`` refuses a very long range."""
    if isinstance(deals, range) and deals:
        return (deals[-1] - deals[0]) // deals.step + 1
    return len(deals)


@contextmanager
def stoppable(what: str, progress: bool, total: int) -> Iterator[ProgressBar]:
    """A block with a bar, which an interrupt or a failing executor merely ends."""
    try:
        with suppress(KeyboardInterrupt), ProgressBar(progress, total) as bar:
            yield bar
    except _WorkerError as error:
        words = f"The {what} stopped early, since a worker failed or was shut down. {error}"
        warnings.warn(words, stacklevel=5)


class Dispatcher(Generic[Task, Outcome]):
    """Workers call ``work(rules, tasks, *settings)``, and ``take`` is given the outcomes here."""

    def __init__(
        self,
        work: Callable[..., Batch[Outcome]],
        rules: Rules,
        settings: tuple[Any, ...],
        take: Callable[[list[Outcome]], None],
    ) -> None:
        self._work, self._rules, self._settings, self._take = work, rules, settings, take
        self._pending: dict[Future[Batch[Outcome]], list[Task]] = {}
        self._deals, self._seconds = 0, _BATCH_SECONDS

    def run(self, tasks: Iterator[Task], executor: Executor | None) -> None:
        """With no executor, use a process a core, and replace them if one dies."""
        if executor is not None:
            try:
                self._feed(tasks, executor, _TASKS_ON_ANOTHER_EXECUTOR)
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
                self._feed(tasks, pool, _TASKS_A_WORKER * core_count())
                return
            except BaseException as error:
                pool.shutdown(wait=False, kill_workers=True)
                if not (restarts_left and isinstance(error.__cause__, BrokenExecutor)):
                    raise
                tasks = chain(*self._pending.values(), tasks)
                self._pending = {}

    def _feed(self, tasks: Iterator[Task], executor: Executor, window: int) -> None:
        finished: SimpleQueue[Future[Batch[Outcome]]] = SimpleQueue()
        try:
            while True:
                while len(self._pending) < window and (batch := list(islice(tasks, self._size))):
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

    def _submit(self, executor: Executor, batch: list[Task]) -> Future[Batch[Outcome]]:
        try:
            future = executor.submit(self._work, self._rules, batch, *self._settings)
        except Exception as error:  # it is broken or shut down, which each kind says its own way
            future = Future()
            future.set_exception(error)
        self._pending[future] = batch
        return future

    def _collect(self, future: Future[Batch[Outcome]]) -> None:
        try:
            results, seconds = future.result()
        except Exception as error:
            raise _WorkerError(f"{type(error).__name__}: {error}") from error
        del self._pending[future]
        self._deals += len(results)
        self._seconds += seconds
        self._take(results)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
