"""``solve``: budgets, progress and verdicts."""

import math
import time
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from ..base.arguments import core_count, require_seconds, whole_number
from ..base.errors import InputError, quoted
from ..base.steps import HAS_THREADS, Progress, Steps, in_slices, reporting, run, side_by_side
from ..engine.moves import Move, as_move
from ..engine.narration import counted
from ..engine.position import Position, require_position
from ..engine.replay import wins
from ..history.trace import Trace
from .packing import Problem
from .runtime import prepare
from .search import Attempt, Outcome, Search, Settings, tidying
from .shortening import Shortener
from .tracing import trace_of
from .why import Evidence, Why

Verdict = Literal["winnable", "unwinnable", "unknown"]
Limit = Literal["seconds", "nodes", "memory"]

_VERDICTS: dict[Outcome, Verdict] = {Outcome.WON: "winnable", Outcome.LOST: "unwinnable"}

SOLVER_VERSION = 4
"""Raise it with any change that may alter the verdict for a given budget. Surveys store it."""

DEFAULT_SECONDS = 5
SHORTENING_SECONDS = 2
DEFAULT_MEMORY = 10**9
LEAST_MEMORY = 2**24
_REPORT_EVERY_SECONDS = 1.0
# Kept back from the time allowed, for tidying and replaying a line that is found at the last.
_FINISHING_SECONDS_A_DECK = 0.002
_REPLAY_SECONDS_A_MOVE = 5e-6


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
    prepare()
    began, problem = time.perf_counter(), Problem(position)
    searches = [
        Search(problem, Settings.for_worker(worker, workers, memory, is_traced))
        for worker in range(workers)
    ]

    def advance(search: Search, size: int) -> bool:
        has_ended = search.advance(size if nodes is None else min(size, nodes - search.nodes))
        return (
            has_ended
            or search.nodes == nodes
            or any(each.outcome in _VERDICTS for each in searches)
        )

    def report(spent: float) -> Progress:
        searched = sum(search.nodes for search in searches)
        share = max(spent / seconds, searched / (nodes or math.inf))
        return Progress(f"Solving: {spent:.0f} s, {searched:,} positions searched", share)

    kept_back = min(_FINISHING_SECONDS_A_DECK * position.rules.decks, seconds / 20)
    left = began + seconds - kept_back - time.perf_counter()
    work = side_by_side([in_slices(partial(advance, search), left) for search in searches])
    yield from reporting(work, report, first=_REPORT_EVERY_SECONDS, every=_REPORT_EVERY_SECONDS)

    searched = sum(search.nodes for search in searches)
    decisive = next((search for search in searches if search.outcome in _VERDICTS), None)
    verdict = _VERDICTS[decisive.outcome] if decisive else "unknown"
    limit: Limit = "nodes" if searched == nodes else "seconds"
    if all(search.outcome == Outcome.OUT_OF_MEMORY for search in searches):
        limit = "memory"
    findings = [search.findings() for search in ([decisive] if decisive else searches)]
    searches.clear()  # handing back their memory takes time too
    attempts = [attempt for attempt, _ in findings if attempt]
    best = min(attempts, key=lambda attempt: attempt.cards_out, default=None)
    win = best if verdict == "winnable" else None
    moves = (yield from _winning_moves(win, began + seconds)) if win else []
    spent = time.perf_counter() - began
    return Solution(
        position,
        verdict,
        moves,
        searched,
        spent,
        None if decisive else limit,
        trace=trace_of(problem, findings[0][1], win and win.steps) if is_traced else None,
        _evidence=Evidence(position, best.moves, best.tested_waste) if best and not win else None,
    )


def _winning_moves(win: Attempt, deadline: float) -> Steps[list[Move]]:
    left = deadline - _REPLAY_SECONDS_A_MOVE * len(win.line) - time.perf_counter()
    moves = yield from tidying(win.problem, win.line, left)
    _require_win(win.problem.position, moves)
    return moves


def shortening(solution: Solution, seconds: float) -> Steps[Solution]:
    """The work of ``shortened``."""
    if solution.verdict != "winnable":
        return solution
    prepare()
    began = time.perf_counter()
    # The moves may be the user's own, and the core takes them to be legal.
    end, given = solution.position, list(map(as_move, solution.moves))
    for move in given:
        end = end.play(move)
    if not end.is_won:
        raise InputError("This solution's moves do not win, so they cannot be shortened.")
    for_replaying = 3 * (time.perf_counter() - began)  # just now, and twice as long at the end
    moves = yield from reporting(
        Shortener(solution.position, given, seconds - for_replaying).best_win(),
        lambda spent: Progress(f"Shortening a win of {len(given)} moves", spent / seconds),
        first=SHORTENING_SECONDS + _REPORT_EVERY_SECONDS,
        every=_REPORT_EVERY_SECONDS,
    )
    _require_win(solution.position, moves)
    return replace(solution, moves=moves, seconds=solution.seconds + time.perf_counter() - began)


def _require_win(position: Position, moves: list[Move]) -> None:
    if not wins(position, moves):
        line = " ".join(moves)
        raise RuntimeError(f"A fault in the solver: {line} does not win from\n{position}")
