"""A seat for a browser's Python, which can start no process and no thread.

With nothing else to keep the time, the player's own code looks at the clock as it runs.
"""

import math
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from .fixture import Account, Fixture, Sitting
from .places import is_players_file
from .referee import Stall

_TOOL = 4  # one of the two ids that sys.monitoring does not set aside for debuggers and the like


class SeatHere:
    def __init__(self) -> None:
        self._seconds = self._deadline = math.inf
        self._sitting: Sitting | None = None

    def play(self, fixture: Fixture, *, is_fresh: bool = True) -> Account:
        """As for ``Seat``."""
        if is_fresh or self._sitting is None:
            self._sitting = Sitting(fixture, self._clock)
        account = Account()
        with self._watching():
            self._sitting.play(account.hear)
        return account

    def close(self) -> None:
        """There is nothing to stop."""

    @contextmanager
    def _clock(self, seconds: float) -> Iterator[None]:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        try:
            yield
            self._look()  # the time may have gone in code that is not watched
        finally:
            self._deadline = math.inf

    def _look(self) -> None:
        if time.monotonic() > self._deadline:
            raise Stall(self._seconds)

    if sys.version_info >= (3, 12):

        @contextmanager
        def _watching(self) -> Iterator[None]:
            def on_event(code: CodeType, *_: int) -> object:
                if not is_players_file(code.co_filename):
                    return sys.monitoring.DISABLE
                self._look()
                return None

            call, loop = sys.monitoring.events.PY_START, sys.monitoring.events.JUMP
            sys.monitoring.use_tool_id(_TOOL, "devils-widget")
            try:
                for event in call, loop:
                    sys.monitoring.register_callback(_TOOL, event, on_event)
                sys.monitoring.set_events(_TOOL, call | loop)
                yield
            finally:
                sys.monitoring.set_events(_TOOL, 0)
                sys.monitoring.free_tool_id(_TOOL)

    else:

        @contextmanager
        def _watching(self) -> Iterator[None]:
            """By tracing, which makes a player several times slower."""

            def on_event(frame: FrameType, event: str, argument: object) -> Any:
                if event == "line" and time.monotonic() > self._deadline:
                    raise stall_for(frame)
                return on_event if is_players_file(frame.f_code.co_filename) else None

            def stall_for(frame: FrameType) -> Stall:
                # Raising it ends the tracing, which must resume if a bare ``except`` drops it.
                weakref.finalize(stall := Stall(self._seconds), resume, frame)
                return stall

            def resume(frame: FrameType) -> None:
                if self._deadline < math.inf:
                    frame.f_trace = on_event
                    sys.settrace(on_event)

            debugger = sys.gettrace()
            sys.settrace(on_event)
            try:
                yield
            finally:
                sys.settrace(debugger)
