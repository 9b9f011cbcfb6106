"""A seat for a browser's Python, which can start no process and no thread."""

import random
import sys
import time
import weakref
from types import FrameType
from typing import Any

from ...engine.moves import Move
from .fixture import Fixture
from .played import Played
from .referee import Stall, is_players_file


class SeatHere:
    def play(self, fixture: Fixture) -> Played:
        moves, users_state = list[Move](), random.getstate()
        try:
            return fixture.played(fixture.play(_Clock, moves.append), moves)
        finally:
            random.setstate(users_state)

    def close(self) -> None:
        """There is nothing to stop."""


class _Clock:
    """With no thread to keep the time, each line of the player's own code looks at the clock."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._debugger, self._is_running = sys.gettrace(), True

    def __enter__(self) -> None:
        sys.settrace(self._on_call)

    def __exit__(self, kind: object, *_: object) -> None:
        self._is_running = False
        sys.settrace(self._debugger)
        if kind is None and time.monotonic() > self._deadline:  # it was in code of others
            raise Stall(self._seconds)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._on_line if is_players_file(frame.f_code.co_filename) else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and time.monotonic() > self._deadline:
            raise self._stall_for(frame)
        return self._on_line

    def _stall_for(self, frame: FrameType) -> Stall:
        """Raising it ends the tracing, which must start again if a bare ``except`` drops it."""
        weakref.finalize(stall := Stall(self._seconds), self._resume, frame)
        return stall

    def _resume(self, frame: FrameType) -> None:
        if self._is_running:
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)
