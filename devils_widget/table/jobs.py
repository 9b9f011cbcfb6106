"""Work in the background. A job knows nothing of tables: it steps a search, and posts."""

import logging
import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic

from ..base.steps import Answer, Progress, Stepping, Steps, run_in_background
from ..base.turns import afterwards, turn

Watcher = Callable[[], None]
THREAD_NAME = "devils-widget solver"

_under_way: dict[Hashable, "Job[Any]"] = {}


class Job(Generic[Answer]):
    """Watchers are called, within a turn, whenever there is news. The last to leave cancels it."""

    def __init__(self, key: Hashable) -> None:
        self.is_running = True
        self.is_complete = False
        self.progress = ""
        self.answer: Answer | None = None
        """Until the job is complete, the latest draft."""
        self.failure: str | None = None
        self._key = key
        self._watchers: list[Watcher] = []

    @classmethod
    def join(
        cls, work: Steps[Answer], key: Hashable, watcher: Watcher, after_seconds: float = 0
    ) -> "Job[Answer]":
        """Watch the job that has this key. If there is none, this work becomes that job."""
        with turn():
            if key not in _under_way:
                job = _under_way[key] = cls(key)
                afterwards(partial(run_in_background, job._step(work), THREAD_NAME, after_seconds))
            _under_way[key].watch(watcher)
            return _under_way[key]

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def leave(self, watcher: Watcher) -> None:
        with turn():
            if watcher in self._watchers:
                self._watchers.remove(watcher)
            if self.is_running and not self._watchers:
                self._end()

    def _step(self, work: Steps[Answer]) -> Steps[None]:
        if not self.is_running:
            return
        try:
            with Stepping(work) as steps:
                for news in steps:
                    if news:
                        self._post(news)
                    yield None
                    if not self.is_running:
                        return
        except TimeoutError as error:
            self._finish(None, str(error))
        except Exception as error:  # in the background, nobody would see it
            self._finish(None, f"The solver failed with {type(error).__name__}: {error}")
        else:
            self._finish(steps.answer, None)

    def _post(self, news: Progress) -> None:
        with turn():
            if self.is_running:
                self.progress, self.answer = news.words, news.draft
                self._tell()

    def _finish(self, answer: Answer | None, failure: str | None) -> None:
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
