"""Work on a thread of its own. A job knows nothing of tables: it works on values, and posts."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from ..base.turns import afterwards, turn

Answer = TypeVar("Answer")
Watcher = Callable[[], None]
THREAD_NAME = "devils-widget solver"

_under_way: dict[Hashable, "Job[Any]"] = {}


class Job(Generic[Answer]):
    """Watchers are called, within a turn, whenever there is news. The last to leave cancels it."""

    def __init__(self, work: "Callable[[Job[Answer]], Answer]", key: Hashable) -> None:
        self.is_running = True
        self.is_complete = False
        self.progress = ""
        self.answer: Answer | None = None
        self.failure: str | None = None
        self._work, self._key = work, key
        self._watchers: list[Watcher] = []
        self._cancelled = threading.Event()

    @classmethod
    def join(
        cls, work: "Callable[[Job[Answer]], Answer]", key: Hashable, watcher: Watcher
    ) -> "Job[Answer]":
        """Watch the job that has this key, which is started if there is none."""
        with turn():
            if key not in _under_way:
                _under_way[key] = cls(work, key)
                afterwards(_under_way[key].start)
            job = _under_way[key]
            job.watch(watcher)
            return job

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def leave(self, watcher: Watcher) -> None:
        with turn():
            if watcher in self._watchers:
                self._watchers.remove(watcher)
            if self.is_running and not self._watchers:
                self._cancelled.set()
                self._end()

    def start(self) -> None:
        if not in_background(self._run, THREAD_NAME):
            self._run()

    # For the work itself

    def is_cancelled(self, within_seconds: float = 0) -> bool:
        return self._cancelled.wait(within_seconds)

    def report(self, text: str) -> None:
        with turn():
            self.progress = text.strip()
            self._tell()

    def post_each(self, answers: Iterable[Answer]) -> Answer | None:
        """Pass on answers that get better, and return the last."""
        for answer in answers:
            with turn():
                if not self.is_running:
                    break
                self.answer, self.progress = answer, ""
                self._tell()
        return self.answer

    def _run(self) -> None:
        answer = failure = None
        try:
            answer = self._work(self)
        except (ImportError, TimeoutError) as error:
            failure = str(error)
        except Exception as error:  # on a thread, nobody would see it
            failure = f"The solver failed with {type(error).__name__}: {error}"
        with turn():
            if self.is_running:
                self.answer, self.failure, self.is_complete = answer, failure, not failure
                self._end()
                self._tell()
                self._watchers.clear()

    def _end(self) -> None:
        self.is_running = False
        del _under_way[self._key]

    def _tell(self) -> None:
        for watcher in tuple(self._watchers):
            watcher()


def in_background(task: Callable[[], None], name: str, *, daemon: bool = True) -> bool:
    """Start a thread. False if there are none to be had, as in Pyodide."""

    def logged() -> None:
        try:
            task()
        except Exception:
            logging.getLogger(__name__).exception("%s failed", name)

    try:
        threading.Thread(target=logged, name=name, daemon=daemon).start()
    except RuntimeError:
        return False
    return True
