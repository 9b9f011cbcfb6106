"""Threads take turns to change games and tables.

A click, a running cell and a finished search may each be on a thread of their own. A turn is
short: whatever may take long, or belongs to the user, is put off until the turn has ended.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# One lock serves all games and tables. With several, linked boards could deadlock.
_lock = threading.RLock()


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.depth = 0
        self.put_off: deque[Callable[[], object]] = deque()


_mine = _ThisThread()


@contextmanager
def turn() -> Iterator[None]:
    """Keep other threads out. A turn inside a turn is part of it."""
    waiting = len(_mine.put_off)
    try:
        with _lock:
            _mine.depth += 1
            try:
                yield
            finally:
                _mine.depth -= 1
    finally:
        # A turn that only reads runs nothing, so it is safe anywhere.
        if not _mine.depth and len(_mine.put_off) > waiting:
            _catch_up()


def afterwards(task: Callable[[], object]) -> None:
    """Run a task on this thread, in order, once its turn has ended; at once if it has none."""
    with turn():
        _mine.put_off.append(task)


def _catch_up() -> None:
    errors = []
    while _mine.put_off:
        try:
            _mine.put_off.popleft()()
        except Exception as error:  # one board's failing observer must not freeze another
            errors.append(error)
    if errors:
        raise errors[0]
