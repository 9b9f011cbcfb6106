"""``solve``: budgets, progress and verdicts."""

import math
import time
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from ..base.arguments import core_count, require_seconds, whole_number
from ..base.errors import IllegalMoveError, InputError, quoted
from ..base.steps import HAS_THREADS, Progress, Steps, in_slices, reporting, run, side_by_side
from ..engine.moves import Move, as_move
from ..engine.narration import counted
from ..engine.position import Position, require_position
from ..history.trace import Trace
from .loading import load_solver, shorter_win
from .tracing import trace_of
from .why import Evidence, Why

if TYPE_CHECKING:
    from .compiled.search import Search

Verdict = Literal["winnable", "unwinnable", "unknown"]
Limit = Literal["seconds", "nodes", "memory"]

SOLVER_VERSION = 3
"""Raise it with any change that may alter the verdict for a given budget. Surveys store it."""

DEFAULT_SECONDS = 5
SHORTENING_SECONDS = 2
DEFAULT_MEMORY = 10**9
LEAST_MEMORY = 2**24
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
        to shorten, and is returned as it is. ``progress`` shows a bar during a long run.
        """
        require_seconds(seconds)
        return run(shortening(self, seconds), progress=progress)

    def __repr__(self) -> str:
        detail = {
            "winnable": f" in {counted(len(self.moves), 'move')}" if self.moves else ", and won",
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

    ``nodes`` gives the same answer every time. With neither limit, ``seconds`` is 5. ``memory``
    caps the search's tables, in bytes. ``progress`` shows a bar during a long run. ``workers`` is
    a number of threads, or None for one a core. ``trace`` records the search, for
    ``Solitaire(solution.trace)``. Raises InputError for a bad argument.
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

    steps = solving(
        position,
        seconds=seconds or math.inf,
        nodes=nodes,
        memory=memory,
        workers=workers if HAS_THREADS else 1,
        is_traced=trace,
    )
    return run(steps, progress=progress)


def solving(
    position: Position,
    *,
    seconds: float = math.inf,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    workers: int = 1,
    is_traced: bool = False,
) -> Steps[Solution]:
    """The work of ``solve``."""
    start_search = load_solver()
    began = time.perf_counter()
    searches = [start_search(position, memory // workers, n, workers) for n in range(workers)]
    if is_traced:
        searches[0].record()

    def advance(search: "Search", size: int) -> bool:
        search.advance(size, nodes)
        is_decided = any(each.win or each.is_lost for each in searches)
        return is_decided or search.is_over or search.nodes == nodes

    def report(spent: float) -> Progress:
        searched = sum(search.nodes for search in searches)
        share = max(spent / seconds, searched / (nodes or math.inf))
        return Progress(f"Solving: {spent:.0f} s, {searched:,} positions searched", share)

    kept_back = min(_FINISHING_SECONDS_A_DECK * position.rules.decks, seconds / 20)
    left = began + seconds - kept_back - time.perf_counter()
    work = side_by_side([in_slices(partial(advance, search), left) for search in searches])
    yield from reporting(work, report, first=_REPORT_EVERY_SECONDS, every=_REPORT_EVERY_SECONDS)

    win = next((search.win for search in searches if search.win), None)
    verdict: Verdict = "unwinnable" if any(search.is_lost for search in searches) else "unknown"
    searched = sum(search.nodes for search in searches)
    limit: Limit = "nodes" if searched == nodes else "seconds"
    if all(search.is_over for search in searches):
        limit = "memory"
    evidence = None if win else _evidence_from([s for s in searches if s.is_lost] or searches)
    searches[0].end_recording()
    recording = searches[0].recording
    searches.clear()  # handing back their memory takes time too
    moves = []
    if win:
        tidy_until = began + seconds - _REPLAY_SECONDS_A_MOVE * len(win.line)
        moves = win.moves(lambda: time.perf_counter() >= tidy_until)
        _require_win(position, moves)
        verdict = "winnable"
    spent, stopped_by = time.perf_counter() - began, limit if verdict == "unknown" else None
    trace = trace_of(recording, win.line if win else []) if recording else None
    return Solution(
        position, verdict, moves, searched, spent, stopped_by, trace=trace, _evidence=evidence
    )


def shortening(solution: Solution, seconds: float) -> Steps[Solution]:
    """The work of ``shortened``."""
    if solution.verdict != "winnable":
        return solution
    load_solver()
    began = time.perf_counter()
    # The moves may be the user's own, and compiled code checks nothing.
    end, given = solution.position, list(map(as_move, solution.moves))
    for move in given:
        end = end.play(move)
    if not end.is_won:
        raise InputError("This solution's moves do not win, so they cannot be shortened.")
    for_replaying = 3 * (time.perf_counter() - began)  # just now, and twice as long at the end
    moves = yield from reporting(
        shorter_win(solution.position, given, seconds - for_replaying),
        lambda spent: Progress(f"Shortening a win of {len(given)} moves", spent / seconds),
        first=SHORTENING_SECONDS + _REPORT_EVERY_SECONDS,
        every=_REPORT_EVERY_SECONDS,
    )
    _require_win(solution.position, moves)
    return replace(solution, moves=moves, seconds=solution.seconds + time.perf_counter() - began)


def _evidence_from(searches: "list[Search]") -> Evidence | None:
    attempts = filter(None, (search.furthest() for search in searches))
    best = min(attempts, key=lambda attempt: attempt.cards_out, default=None)
    return best and Evidence(best.start, best.moves, best.tested_waste)


def _require_win(position: Position, moves: list[Move]) -> None:
    end = position
    try:
        for move in moves:
            end = end.play(move)
    except IllegalMoveError as error:
        raise RuntimeError(f"A fault in the solver: {error} It began from\n{position}") from error
    if not end.is_won:
        raise RuntimeError(f"A fault in the solver: its line does not win from\n{position}")
