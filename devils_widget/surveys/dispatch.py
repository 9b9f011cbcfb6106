"""Hands deals to an executor, a bounded number at a time, and passes the results on."""

import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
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
_SILENT_SECONDS = 2

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
Batch = tuple[list[Outcome], float]
"""An outcome for each task, and the seconds that they took."""


class _WorkerError(Exception):
    """The executor failed. What it had finished has been passed on."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"{type(cause).__name__}: {cause}".removesuffix(": "))
        self.__cause__ = cause


def is_in_a_browser() -> bool:
    """Pyodide can start no thread and no process."""
    return sys.platform == "emscripten"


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
        batch_seconds: float = _BATCH_SECONDS,
    ) -> None:
        self._work, self._rules, self._settings, self._take = work, rules, settings, take
        self._pending: dict[Future[Batch[Outcome]], list[Task]] = {}
        self._deals, self._seconds, self._batch_seconds = 0, batch_seconds, batch_seconds

    def run(self, tasks: Iterator[Task], executor: Executor | None) -> None:
        """With no executor, use a process a core, or in a browser the one thread that there is."""
        if executor is not None:
            self._run_on(tasks, executor)
        elif is_in_a_browser():
            for task in tasks:
                self._take(self._work(self._rules, [task], *self._settings)[0])
        else:
            self._run_on_each_core(tasks)

    def _run_on(self, tasks: Iterator[Task], executor: Executor) -> None:
        try:
            self._feed(tasks, executor, _TASKS_ON_ANOTHER_EXECUTOR)
        finally:
            # A Dask client that is closing drops its tasks, and logs an error for each cancel.
            is_closing = any(future.cancelled() for future in self._pending)
            if self._pending and not is_closing and not self._why_closed(executor):
                for future in reversed(self._pending):
                    future.cancel()

    def _run_on_each_core(self, tasks: Iterator[Task]) -> None:
        """The processes are replaced if one dies."""
        import loky  # unlike multiprocessing, it is safe in a notebook and in an unguarded script

        for restarts_left in range(_RESTARTS, -1, -1):
            pool = loky.get_reusable_executor(
                core_count(), timeout=60, initializer=_ignore_interrupts
            )
            try:
                # loky cannot stop a pool that is half started, and no interrupt lands on a thread.
                with ThreadPoolExecutor(1) as starter:
                    starter.submit(self._start_workers, pool).result()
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
                self._collect(self._next_of(finished, executor))
        finally:
            for future in list(self._pending):
                if future.done() and not future.cancelled() and future.exception() is None:
                    self._collect(future)

    def _next_of(
        self, finished: SimpleQueue[Future[Batch[Outcome]]], executor: Executor
    ) -> Future[Batch[Outcome]]:
        """The futures of a Dask client that has closed may never finish, so silence is probed."""
        while True:
            until = time.monotonic() + _SILENT_SECONDS
            while time.monotonic() < until:
                with suppress(Empty):
                    return finished.get(timeout=0.2)  # an endless wait may miss Ctrl+C
            if error := self._why_closed(executor):
                raise _WorkerError(error)

    def _why_closed(self, executor: Executor) -> Exception | None:
        """An executor has no way to tell but by refusing a task, so it is given an empty batch."""
        try:
            executor.submit(self._work, self._rules, [], *self._settings)
        except Exception as error:
            return error
        return None

    def _start_workers(self, pool: Executor) -> None:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            # They inherit the mask, so Ctrl+C cannot reach them as they load. The tracker would
            # start with the first of them, and lift it.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self._why_closed(pool)  # its first task starts them

    @property
    def _size(self) -> int:
        return max(1, min(int(self._batch_seconds * self._deals / self._seconds), _LARGEST_BATCH))

    def _submit(self, executor: Executor, batch: list[Task]) -> Future[Batch[Outcome]]:
        try:
            future = executor.submit(self._work, self._rules, batch, *self._settings)
        except Exception as error:  # it is broken or shut down, which each kind says its own way
            future = Future()
            future.set_exception(error)
        self._pending[future] = batch
        return future

    def _collect(self, future: Future[Batch[Outcome]]) -> None:
        if error := CancelledError() if future.cancelled() else future.exception():
            raise _WorkerError(error)
        results, seconds = future.result()
        del self._pending[future]
        self._deals += len(results)
        self._seconds += seconds
        self._take(results)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
