"""The search as a whole: ever wider runs, in slices, within a cap on memory."""

import numpy as np

from ..games import GAMES
from ..moves import Move
from ..position import Position
from . import stages
from .encode import Problem, decode_move
from .jit import CACHE_FOLDER
from .line import winning_line
from .shapes import CELL, MOST_MOVES, NO_LIMIT, Ints, Run
from .tidy import tidied

LEAST_MEMORY = 2**24
_FIRST_WIDTH = 6
_WIDENING = 3
_POOL_PER_WIDTH = 64
# Shares of the memory cap.
_CELLS, _TRAIL, _PASSES, _STATES = 0.25, 0.12, 0.05, 0.55


class Search:
    """Call ``advance`` until ``is_over``. The outcome does not depend on the size of the slices."""

    _run: Run
    _room: tuple[Ints, Ints, Ints, Ints, Ints, Ints]

    def __init__(self, position: Position, memory: int) -> None:
        if memory < LEAST_MEMORY:  # the kernel checks no bounds
            raise ValueError(f"A search needs {LEAST_MEMORY} bytes, not {memory}.")
        self.moves: list[Move] | None = None
        self.is_lost = False
        self.is_out_of_memory = False
        self._problem = Problem(position)
        self._memory = memory
        self._earlier_nodes = 0
        # Untouched pages cost nothing, so these can have their full size from the start.
        self._cells = np.empty(min(int(memory * _CELLS) // CELL.itemsize, 2**31 - 1), CELL)
        self._trail = np.empty((min(int(memory * _TRAIL) // 8, 2**31 - 1), 2), np.int32)
        self._options = np.empty(MOST_MOVES, np.int64)
        # A state has a row in the pool, half of one in the seeds, a key, and a place in the
        # queue; the table has up to four slots for it.
        state_bytes = 6 * self._problem.columns + 16 + 8 + 32
        self._most_states = min(int(memory * _STATES) // state_bytes, 2**31 - 1)
        self._redeals = position.redeals_left != 0
        self._start_run(_FIRST_WIDTH)

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + int(self._run["nodes"])

    @property
    def is_over(self) -> bool:
        return self.moves is not None or self.is_lost or self.is_out_of_memory

    def advance(self, steps: int, node_limit: int | None = None) -> None:
        """Work for at most so many steps, and never past the limit on nodes in all."""
        problem, run = self._problem, self._run
        limit = NO_LIMIT if node_limit is None else min(node_limit - self._earlier_nodes, 2**62)
        status = stages.advance(
            problem.tables, self._cells, run, *self._room, self._trail, self._options, steps, limit
        )
        if status == stages.WON:
            line = winning_line(problem, self._cells, self._trail[: run["nodes"]])
            self.moves = list(map(decode_move, tidied(problem, line)))
        elif status == stages.ENDED:
            if not run["cut_short"]:
                self.is_lost = True
            elif run["out_of_room"] or run["width"] >= self._most_states:
                self.is_out_of_memory = True
            else:
                self._earlier_nodes = self.nodes
                del self._room  # let go of the old before taking the new
                self._start_run(int(run["width"]) * _WIDENING)

    def _start_run(self, width: int) -> None:
        states = min(_POOL_PER_WIDTH * width + 1000, self._most_states)
        passes = min(32 * width, int(self._memory * _PASSES) // 32) if self._redeals else 1
        seeds = np.empty((min(width + 1, states // 2), self._problem.columns), np.int32)
        self._room = (
            seeds,
            np.empty((states, self._problem.columns), np.int32),
            np.empty((states, 2), np.int64),
            np.zeros(2 << states.bit_length(), np.int64),
            np.empty(states, np.int64),
            np.zeros((1 << passes.bit_length(), 2), np.int64),
        )
        seeds[0] = self._problem.start_in(self._cells)
        self._run = np.zeros(1, stages.RUN)[0]
        self._run["width"], self._run["seeds"], self._run["effort"] = width, 1, -1


def is_cached() -> bool:
    """Whether the kernel can be loaded, rather than compiled."""
    return CACHE_FOLDER is not None and any(CACHE_FOLDER.glob("*/*take_shortcuts*.nbc"))


def compile_kernel() -> None:
    """Load or compile every part of the kernel, by using it."""
    search = Search(Position.parse(GAMES["forty_devils"], "stock: KH\nf: rest"), LEAST_MEMORY)
    while not search.is_over:
        search.advance(100)
