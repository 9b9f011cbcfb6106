"""The search for a shorter win: ever wider runs, each guided by the best line so far."""

from time import perf_counter

from ..base.steps import Steps, in_slices
from ..engine.moves import REDEAL, Move
from ..engine.position import Position
from .packing import Problem, listed
from .search import CoreJob, Outcome

_FIRST_WIDTH, _WIDENING, _WIDEST = 10, 3, 10_000
_SAFETY = 0.8  # a run that the clock stops has gained nothing


class Shortener:
    """It prefers fewer redeals to fewer moves, but keeps no win that is longer than the first."""

    def __init__(self, position: Position, moves: list[Move], seconds: float) -> None:
        self._deadline = perf_counter() + seconds
        self._problem = Problem(position)
        self._core = self._problem.in_core()
        self._moves, self._first_length = moves, len(moves)

    def best_win(self) -> Steps[list[Move]]:
        """Search until a wider run would gain nothing, or would not end by the deadline."""
        width = _FIRST_WIDTH
        while True:
            began = perf_counter()
            was_complete = yield from self._try_width(width)
            now = perf_counter()
            affordable = _SAFETY * width * (self._deadline - now) / max(now - began, 1e-6)
            wider = int(min(_WIDENING * width, affordable, _WIDEST))
            if was_complete or wider <= width:
                return self._moves
            width = wider

    def _try_width(self, width: int) -> Steps[bool]:
        """Try for fewer moves, and then for fewer redeals. True if nothing was left out."""
        was_complete = yield from self._run(width, len(self._moves), self._moves.count(REDEAL))
        while redeals := self._moves.count(REDEAL):
            was_complete &= yield from self._run(width, self._first_length, redeals - 1)
            if self._moves.count(REDEAL) == redeals:
                break
        return was_complete

    def _run(self, width: int, moves: int, redeals: int) -> Steps[bool]:
        if perf_counter() >= self._deadline:
            return False
        known_win = listed(self._problem.encoded(self._moves))
        job = CoreJob(self._core, "start_shortening", [*known_win, width, moves, redeals])
        yield from in_slices(job.advance, self._deadline - perf_counter())
        reply = job.report()
        has_left_out = reply.word()
        if job.outcome == Outcome.WON:
            # A run does not count the second way home of a card that it takes back.
            found = self._problem.decoded(reply.list())
            self._moves = found if len(found) <= moves else self._moves
        yield None
        return job.outcome != Outcome.OPEN and not has_left_out
