"""One run's memory, and its outcome."""

import numpy as np

from ...engine.moves import Move
from . import stages
from .data import CELL, MOST_MOVES
from .encode import Problem, decode_move
from .frontier import RUN, room_for
from .line import winning_line
from .tidy import tidied
from .waste_bound import burial_for

LEAST_MEMORY = 2**20
_POOL_PER_WIDTH = 64
# A narrow run does better to keep several arrangements of its few best states.
_CROWDING, _CROWDED_FROM = 700, 50
_MOST_ROWS = 2**31 - 1
# Shares of a run's memory.
_CELLS, _TRAIL, _PASSES, _STATES = 0.12, 0.2, 0.05, 0.6


class StagedRun:
    """A run at one width. A run for a proof gives up as soon as it has to leave a state out."""

    def __init__(
        self, problem: Problem, memory: int, width: int, *, rounds: int = 0, is_proof: bool = False
    ) -> None:
        if memory < LEAST_MEMORY:  # the kernel checks no bounds
            raise ValueError(f"A search needs {LEAST_MEMORY} bytes, not {memory}.")
        self.has_ended = self.has_won = False
        self._problem = problem
        problem.tables["crowding"] = _CROWDING * (width >= _CROWDED_FROM and not is_proof)
        self._burial = burial_for(problem, rounds)
        # A state has a row in the pool, a key, a place in the queue, up to four slots in the
        # table, and a row in the seeds (half of one, in a hunt).
        state_bytes = (8 if is_proof else 6) * problem.columns + 24 + 8 + 32
        is_endless = problem.position.redeals_left is None and is_proof
        for_passes = _PASSES + _STATES / 2 * is_endless
        most_states = min(int(memory * (_STATES + _PASSES - for_passes)) // state_bytes, _MOST_ROWS)
        self.is_widest = width >= most_states
        states = min(_POOL_PER_WIDTH * width + 1000, most_states)
        passes = min(32 * width, int(memory * for_passes) // 32)
        passes = 1 if problem.position.redeals_left == 0 else passes

        # Untouched pages cost nothing, so these can have their full size from the start.
        self._cells = np.empty(min(int(memory * _CELLS) // CELL.itemsize, _MOST_ROWS), CELL)
        self._trail = np.empty((min(int(memory * _TRAIL) // 8, _MOST_ROWS), 2), np.int32)
        seeds = np.empty((min(width + 1, states // (2 - is_proof)), problem.columns), np.int32)
        seeds[0] = problem.start_in(self._cells)
        self._room = (
            seeds,
            *room_for(states, problem.columns),
            np.zeros((1 << passes.bit_length(), 2), np.int64),
            self._trail,
            np.empty(MOST_MOVES, np.int64),
        )
        self._run = run = np.zeros(1, RUN)[0]
        run["width"], run["seeds"], run["effort"], run["is_proof"] = width, 1, -1, is_proof

    @property
    def nodes(self) -> int:
        return int(self._run["nodes"])

    @property
    def proved_a_loss(self) -> bool:
        return self.has_ended and not (self.has_won or self._run["cut_short"])

    @property
    def ran_out_of_room(self) -> bool:
        return bool(self._run["out_of_room"])

    def advance(self, steps: int, node_limit: int) -> None:
        problem, cells, run = self._problem, self._cells, self._run
        status = stages.advance(
            problem.tables, cells, run, self._burial, *self._room, steps, node_limit
        )
        self.has_ended = status != stages.PAUSED
        self.has_won = status == stages.WON

    def winning_moves(self) -> list[Move]:
        line = winning_line(self._problem, self._cells, self._trail[: self._run["expanded"]])
        return list(map(decode_move, tidied(self._problem, line)))
