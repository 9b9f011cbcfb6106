"""The search for a shorter win: ever wider runs, each guided by the best line so far."""

import time
from collections.abc import Callable

from ...engine.moves import Move
from ...engine.position import Position
from .data import REDEAL
from .encode import Problem
from .shortening_run import ShorteningRun

_FIRST_WIDTH, _WIDENING, _WIDEST = 10, 3, 10_000
_SAFETY = 0.8  # a run that the clock stops has gained nothing
_SLICE = 1_000  # steps, which take a few milliseconds
# What the score charges for each, in units of the solver's weight for a card in the waste.
_WASTE_CARD, _DRAW_TO_COME, _CROWDING = 1.5, 1, 0.5


class Shortener:
    """It prefers fewer redeals to fewer moves, but keeps no win that is longer than the first."""

    def __init__(
        self,
        position: Position,
        moves: list[Move],
        deadline: float,
        is_cancelled: Callable[[], bool],
    ) -> None:
        self._deadline, self._is_cancelled = deadline, is_cancelled
        self._problem = problem = Problem(position)
        self._line = list(map(problem.encoded, moves))
        self._first_length = len(moves)
        t, unit = problem.tables, int(problem.tables.waste_card)
        t.waste_card, t.move_toll, t.crowding = (
            int(unit * each) for each in (_WASTE_CARD, _DRAW_TO_COME, _CROWDING)
        )

    def best_win(self) -> list[Move]:
        """Search until a wider run would gain nothing, or would not end by the deadline."""
        width = _FIRST_WIDTH
        while True:
            began = time.perf_counter()
            was_complete = self._try_width(width)
            now = time.perf_counter()
            affordable = _SAFETY * width * (self._deadline - now) / max(now - began, 1e-6)
            wider = int(min(_WIDENING * width, affordable, _WIDEST))
            if was_complete or wider <= width or self._should_stop():
                return self._problem.decoded(self._line)
            width = wider

    def _try_width(self, width: int) -> bool:
        """Try for fewer moves, and then for fewer redeals. True if nothing was left out."""

        was_complete = self._run(width, len(self._line), self._line.count(REDEAL))
        while redeals := self._line.count(REDEAL):
            was_complete &= self._run(width, self._first_length, redeals - 1)
            if self._line.count(REDEAL) == redeals:
                break
        return was_complete

    def _run(self, width: int, moves: int, redeals: int) -> bool:
        if self._should_stop():
            return False
        run = ShorteningRun(self._problem, self._line, width, moves=moves, redeals=redeals)
        while not (run.has_ended or self._should_stop()):
            run.advance(_SLICE)
        self._line = run.winning_line() or self._line
        return run.was_complete

    def _should_stop(self) -> bool:
        return time.perf_counter() >= self._deadline or self._is_cancelled()
