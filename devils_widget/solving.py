"""``solve``: budgets, progress and verdicts. numba is loaded on first use."""

import math
import numbers
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from .errors import IllegalMoveError, InputError, quoted
from .moves import Move
from .position import Position, require_position

if TYPE_CHECKING:
    from .solver.search import Search

Verdict = Literal["winnable", "unwinnable", "unknown"]
Limit = Literal["seconds", "nodes", "memory", "cancelled"]

DEFAULT_SECONDS = 5
DEFAULT_MEMORY = 10**9
_LEAST_MEMORY = 2**24
_SLICE_SECONDS = 0.02
_REPORT_EVERY_SECONDS = 1.0
# Kept back from the time allowed, for tidying and replaying a line that is found at the last.
_FINISHING_SECONDS = 0.004

_loading = threading.Lock()
_is_loaded = False


@dataclass(frozen=True, repr=False)
class Solution:
    """What a search found out about a position, with every card known to it."""

    position: Position
    verdict: Verdict
    moves: list[Move]
    """A winning line, replayed by the engine. Empty unless the verdict is ``winnable``."""
    nodes: int
    seconds: float
    stopped_by: Limit | None = None
    """The limit that left the verdict ``unknown``."""

    def __repr__(self) -> str:
        detail = {
            "winnable": f" in {len(self.moves)} moves",
            "unwinnable": "",
            "unknown": f", stopped by {self.stopped_by}",
        }[self.verdict]
        return f"<Solution: {self.verdict}{detail} ({self.nodes:,} nodes, {self.seconds:.3f} s)>"


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: bool = True,
) -> Solution:
    """Search for a win, seeing every card, until the position is decided or a limit is reached.

    ``nodes`` gives the same answer every time. With neither limit, ``seconds`` is 5; compiling
    does not count. ``memory`` caps the search's tables, in bytes. ``progress`` writes to stderr
    while the solver compiles, and each second of a long run. Raises InputError for a bad argument.
    """
    require_position(position, "solve")
    if seconds is None and nodes is None:
        seconds = DEFAULT_SECONDS
    if seconds is not None:
        require_seconds(seconds)
    nodes = None if nodes is None else _whole_number("nodes", nodes, 1)
    memory = _whole_number("memory (in bytes)", memory, _LEAST_MEMORY)

    line = _ProgressLine(progress)
    try:
        return run_search(position, seconds, nodes, memory, line.show, lambda: False)
    finally:
        line.end()


def run_search(
    position: Position,
    seconds: float | None,
    nodes: int | None,
    memory: int,
    report: Callable[[str], None],
    is_cancelled: Callable[[], bool],
) -> Solution:
    start_search = _load_kernel(report)
    began = reported = now = time.perf_counter()
    deadline = began + seconds - min(_FINISHING_SECONDS, seconds / 20) if seconds else math.inf
    search = start_search(position, memory)
    steps = 200
    limit: Limit | None = None
    while limit is None:
        before = now
        search.advance(steps, nodes)
        now = time.perf_counter()
        if search.is_over:
            limit = "memory" if search.is_out_of_memory else None
            break
        if nodes is not None and search.nodes >= nodes:
            limit = "nodes"
        elif now >= deadline:
            limit = "seconds"
        elif is_cancelled():
            limit = "cancelled"
        elif now - reported >= _REPORT_EVERY_SECONDS:
            reported = now
            report(f"Solving: {now - began:.0f} s, {search.nodes:,} positions searched")
        # Steps differ in cost, so aim short of the deadline, and never grow a slice abruptly.
        wanted = min(_SLICE_SECONDS, (deadline - now) / 8)
        steps = max(50, min(2 * steps, int(steps * wanted / max(now - before, 1e-6))))

    verdict: Verdict = "unwinnable" if search.is_lost else "unknown"
    moves, searched = search.moves, search.nodes
    del search  # handing back its memory takes time too
    if moves is not None:
        _require_win(position, moves)
        verdict = "winnable"
    return Solution(position, verdict, moves or [], searched, time.perf_counter() - began, limit)


def _load_kernel(report: Callable[[str], None]) -> "type[Search]":
    global _is_loaded
    with _loading:
        from .solver import search

        if not _is_loaded:
            if not search.is_cached():
                report("Compiling the solver, which takes 10 to 20 seconds the first time.\n")
            search.compile_kernel()
            _is_loaded = True
    return search.Search


def _require_win(position: Position, moves: list[Move]) -> None:
    end = position
    try:
        for move in moves:
            end = end.play(move)
    except IllegalMoveError as error:
        raise RuntimeError(f"A fault in the solver: {error} It began from\n{position}") from error
    if not end.is_won:
        raise RuntimeError(f"A fault in the solver: its line does not win from\n{position}")


def require_seconds(seconds: float) -> None:
    if not (_is_a(seconds, numbers.Real) and seconds > 0):
        raise InputError(f"seconds must be a number above 0, not {quoted(seconds)}.")


def _is_a(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def _whole_number(name: str, value: float, least: int) -> int:
    """Accepts 1e6, as people write it."""
    if not (_is_a(value, numbers.Real) and least <= value < 2**62 and value == int(value)):
        raise InputError(f"{name} must be a whole number from {least:,}, not {quoted(value)}.")
    return int(value)


class _ProgressLine:
    """A line on stderr that rewrites itself. Text that ends its own line stays."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._width = 0

    def show(self, text: str) -> None:
        if self._wanted:
            print("\r" * bool(self._width) + text, end="", file=sys.stderr, flush=True)
            self._width = 0 if text.endswith("\n") else len(text)

    def end(self) -> None:
        if self._width:
            self.show("The search has ended.".ljust(self._width) + "\n")
