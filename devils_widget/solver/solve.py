"""``solve``: budgets, progress and verdicts. numba is loaded on first use."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ..base.arguments import core_count, require_seconds, whole_number
from ..base.errors import IllegalMoveError, InputError, quoted
from ..base.progress import ProgressBar
from ..engine.moves import Move, as_move
from ..engine.position import Position, require_position
from ..history.trace import Trace
from .loading import load_solver, never
from .tracing import trace_of
from .why import Evidence, Why

if TYPE_CHECKING:
    from .compiled.search import Search

Verdict = Literal["winnable", "unwinnable", "unknown"]
Limit = Literal["seconds", "nodes", "memory", "cancelled"]

SOLVER_VERSION = 3
"""Raise it with any change that may alter the verdict for a given budget. Surveys store it."""

DEFAULT_SECONDS = 5
SHORTENING_SECONDS = 2
DEFAULT_MEMORY = 10**9
LEAST_MEMORY = 2**24
_SLICE_SECONDS = 0.02
_REPORT_EVERY_SECONDS = 1.0
# Kept back from the time allowed, for tidying and replaying a line that is found at the last.
_FINISHING_SECONDS_A_DECK = 0.002
_REPLAY_SECONDS_A_MOVE = 25e-6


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
    trace: Trace | None = field(default=None, compare=False, kw_only=True)
    """The search itself, if ``solve`` was asked for it."""
    _evidence: Evidence | None = field(default=None, compare=False, kw_only=True)

    @cached_property
    def why(self) -> Why | None:
        """What the proof showed, in words and a picture. None unless the solver proved a loss."""
        return self._evidence.why() if self._evidence and self.verdict == "unwinnable" else None

    @property
    def furthest(self) -> list[Move]:
        """Of a loss or an unknown, the line that got furthest of those searched. Else empty."""
        return self._evidence.furthest(self.verdict == "unwinnable") if self._evidence else []

    def shortened(
        self, seconds: float = SHORTENING_SECONDS, *, progress: bool = True
    ) -> "Solution":
        """This solution with a better win, searched for within ``seconds``.

        The line is never longer, and has no more redeals. A solution that is not a win has no line
        to shorten, and is returned as it is. ``progress`` says when the solver compiles.
        """
        require_seconds(seconds)
        if self.verdict == "winnable":
            load_solver(ProgressBar(progress).announce)
        return run_shortening(self, seconds, never)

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
    workers: int | None = 1,
    trace: bool = False,
) -> Solution:
    """Search for a win, seeing every card, until the position is decided or a limit is reached.

    ``nodes`` gives the same answer every time. With neither limit, ``seconds`` is 5; compiling
    does not count. ``memory`` caps the search's tables, in bytes. ``progress`` says when the
    solver compiles, and shows a bar during a long run. ``workers`` is a number of threads, or
    None for one a core. ``trace`` records the search, for ``Solitaire(solution.trace)``. Raises
    InputError for a bad argument.
    """
    require_position(position, "solve")
    if seconds is None and nodes is None:
        seconds = DEFAULT_SECONDS
    if seconds is not None:
        require_seconds(seconds)
    nodes = None if nodes is None else whole_number("nodes", nodes, 1)
    memory = whole_number("memory (in bytes)", memory, LEAST_MEMORY)
    workers = core_count() if workers is None else whole_number("workers", workers, 1)
    workers = min(workers, memory // LEAST_MEMORY)
    if workers > 1 and nodes is not None:
        raise InputError("nodes needs workers=1: a race between threads is not repeatable.")
    if not isinstance(trace, bool):
        raise InputError(f"trace is True or False, not {quoted(trace)}. See solution.trace for it.")
    if workers > 1 and trace:
        raise InputError("trace needs workers=1: it records the search of one thread.")

    with ProgressBar(progress) as bar:
        load_solver(bar.announce)
        return run_search(
            position, seconds, nodes, memory, lambda _: None, never, workers, bar.show, trace
        )


def run_search(
    position: Position,
    seconds: float | None,
    nodes: int | None,
    memory: int,
    report: Callable[[str], None],
    is_cancelled: Callable[[], bool],
    workers: int = 1,
    show_share_spent: Callable[[float, str], None] = lambda share, words: None,
    is_traced: bool = False,
) -> Solution:
    """The work of ``solve``. Raises CancelledError if cancelled before the solver has loaded."""
    start_search = load_solver(report, is_cancelled)
    began = reported = time.perf_counter()
    end = deadline = began + (seconds or math.inf)
    if seconds:
        deadline -= min(_FINISHING_SECONDS_A_DECK * position.rules.decks, seconds / 20)
    searches = [start_search(position, memory // workers, n, workers) for n in range(workers)]
    if is_traced:
        searches[0].record()
    stop = threading.Event()

    def should_stop() -> bool:
        nonlocal reported
        if (now := time.perf_counter()) - reported >= _REPORT_EVERY_SECONDS:
            reported = now
            searched = sum(search.nodes for search in searches)
            words = f"Solving: {now - began:.0f} s, {searched:,} positions searched"
            share = max((now - began) / (seconds or math.inf), searched / (nodes or math.inf))
            report(words)
            show_share_spent(share, words)
        return stop.is_set() or is_cancelled()

    def work(search: "Search") -> Limit | None:
        limit = _work(search, deadline, nodes, should_stop)
        if limit is None:
            stop.set()
        return limit

    if workers == 1:
        limits = [work(searches[0])]
    else:
        with ThreadPoolExecutor(workers) as pool:  # compiled code lets go of the GIL
            try:
                limits = list(pool.map(work, searches))
            finally:
                stop.set()

    win = next((search.win for search in searches if search.win), None)
    verdict: Verdict = "unwinnable" if any(search.is_lost for search in searches) else "unknown"
    searched = sum(search.nodes for search in searches)
    evidence = None if win else _evidence_from([s for s in searches if s.is_lost] or searches)
    searches[0].end_recording()
    recording = searches[0].recording
    searches.clear()  # handing back their memory takes time too
    moves = []
    if win:
        tidy_until = end - _REPLAY_SECONDS_A_MOVE * len(win.line)
        moves = win.moves(lambda: time.perf_counter() >= tidy_until or is_cancelled())
        _require_win(position, moves)
        verdict = "winnable"
    limit = max(limits, key=lambda each: each != "memory") if verdict == "unknown" else None
    spent = time.perf_counter() - began
    trace = trace_of(recording, win.line if win else []) if recording else None
    return Solution(
        position, verdict, moves, searched, spent, limit, trace=trace, _evidence=evidence
    )


def run_shortening(
    solution: Solution, seconds: float, is_cancelled: Callable[[], bool]
) -> Solution:
    """The work of ``shortened``, once the solver has loaded. If cancelled, it keeps what it has."""
    if solution.verdict != "winnable":
        return solution
    from .compiled.shortening import Shortener

    began = time.perf_counter()
    # The moves may be the user's own, and compiled code checks nothing.
    end, given = solution.position, list(map(as_move, solution.moves))
    for move in given:
        end = end.play(move)
    if not end.is_won:
        raise InputError("This solution's moves do not win, so they cannot be shortened.")
    for_replaying = 2 * (time.perf_counter() - began)
    deadline = began + seconds - for_replaying
    moves = Shortener(solution.position, given, deadline, is_cancelled).best_win()
    _require_win(solution.position, moves)
    return replace(solution, moves=moves, seconds=solution.seconds + time.perf_counter() - began)


def _evidence_from(searches: "list[Search]") -> Evidence | None:
    attempts = filter(None, (search.furthest() for search in searches))
    best = min(attempts, key=lambda attempt: attempt.cards_out, default=None)
    return best and Evidence(best.start, best.moves, best.tested_waste)


def _work(
    search: "Search", deadline: float, nodes: int | None, should_stop: Callable[[], bool]
) -> Limit | None:
    """Search in slices, and return the limit that was reached, if any was."""
    steps, now = 200, time.perf_counter()
    while True:
        before = now
        search.advance(steps, nodes)
        now = time.perf_counter()
        if search.is_over:
            return None if search.is_lost or search.win else "memory"
        if nodes is not None and search.nodes >= nodes:
            return "nodes"
        if now >= deadline:
            return "seconds"
        if should_stop():
            return "cancelled"
        # Steps differ in cost, so aim short of the deadline, and never grow a slice abruptly.
        wanted = min(_SLICE_SECONDS, (deadline - now) / 8)
        steps = max(50, min(2 * steps, int(steps * wanted / max(now - before, 1e-6))))


def _require_win(position: Position, moves: list[Move]) -> None:
    end = position
    try:
        for move in moves:
            end = end.play(move)
    except IllegalMoveError as error:
        raise RuntimeError(f"A fault in the solver: {error} It began from\n{position}") from error
    if not end.is_won:
        raise RuntimeError(f"A fault in the solver: its line does not win from\n{position}")
