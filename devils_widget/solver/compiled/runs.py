"""One run's memory, and its outcome."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ...engine.moves import Move
from ...engine.position import Position
from ..shortcuts import WASTE_TEST
from . import depth_first, stages
from .data import MOST_MOVES, Cell, Cells, Run
from .encode import Problem
from .frontier import new_frontier
from .key_table import BUCKET_BYTES, new_key_table
from .line import cells_for, chosen_moves, whole_line
from .moment import Moment, moment_for
from .recording import MOST_DRAWS, RunRecorder
from .records import dtype_of, new_record, room_for
from .tidy import tidied

LEAST_MEMORY = 2**20
_POOL_PER_WIDTH = 64
_SEEDS_A_STATE = 4  # where a step may play any card that the stock can turn up
# A narrow run does better to keep several arrangements of its few best states.
_CROWDING, _CROWDED_FROM = 700, 50
_MOST_ROWS = 2**31 - 1
# Shares of the memory of a staged run, and of a depth-first one.
_CELLS, _TRAIL, _PASSES, _STATES = 0.12, 0.2, 0.05, 0.6
_DEEP_CELLS, _STACK, _KEYS = 0.3, 0.15, 0.52


class Attempt(NamedTuple):
    """The line of a run that got furthest, kept as it lay in the trail until someone asks."""

    start: Position
    chosen: list[int]
    cards_out: int
    tested_waste: bool
    """Whether the run ended the lines that failed the waste test."""

    def moves(self) -> list[Move]:
        problem = Problem(self.start)
        cells = cells_for(problem, self.chosen)
        line = whole_line(problem, cells, self.chosen, self.cards_out)
        return problem.decoded(tidied(problem, line, lambda: False))


class BaseRun(ABC):
    """What the two kinds of run have in common."""

    _cells: Cells
    _room: stages.Room | depth_first.Stack

    def __init__(
        self, problem: Problem, memory: int, tests_waste: bool, recorder: RunRecorder | None
    ) -> None:
        if memory < LEAST_MEMORY:  # compiled code checks no bounds
            raise ValueError(f"A search needs {LEAST_MEMORY} bytes, not {memory}.")
        self.problem, self._recorder = problem, recorder
        self._run = run = new_record(Run)
        run.phase = stages.SEEDING
        run.tests_waste = tests_waste and WASTE_TEST in problem.shortcuts
        run.merges_states = problem.tables.splits_to_go_home or problem.tables.turns_to_play
        self._moment = moment_for(problem) if run.tests_waste else new_record(Moment)

    @abstractmethod
    def advance(self, steps: int, node_limit: int) -> None: ...

    @abstractmethod
    def record_stage(self) -> None:
        """If the run is traced, note its present stage as it stands, or else all its work."""

    @property
    def nodes(self) -> int:
        return int(self._run.nodes)

    @property
    def has_ended(self) -> bool:
        return self._run.phase in (stages.WON, stages.ENDED)

    @property
    def has_won(self) -> bool:
        return bool(self._run.phase == stages.WON)

    @property
    def proved_a_loss(self) -> bool:
        return self.has_ended and not (self.has_won or self._run.cut_short)

    @property
    def tests_waste(self) -> bool:
        return bool(self._run.tests_waste)

    @property
    def ran_out_of_room(self) -> bool:
        return bool(self._run.out_of_room)

    def winning_line(self) -> list[int]:
        chosen = chosen_moves(self._room.trail, self._run.expanded - 1)
        return whole_line(self.problem, self._cells, chosen, 0)

    def furthest(self, rival: Attempt | None = None) -> Attempt | None:
        """The line that has got furthest, unless the rival has as many cards home."""
        out = int(self._run.furthest_out)  # 0 until a state has been expanded
        if out == 0 or (rival and rival.cards_out <= out):
            return rival
        chosen = chosen_moves(self._room.trail, self._run.furthest)
        return Attempt(self.problem.position, chosen, out, self.tests_waste)


class StagedRun(BaseRun):
    """A run at one beam width. A proof gives up as soon as it has to leave a state out."""

    _room: stages.Room

    def __init__(
        self,
        problem: Problem,
        memory: int,
        beam_width: int,
        *,
        tests_waste: bool = False,
        is_proof: bool = False,
        recorder: RunRecorder | None = None,
    ) -> None:
        super().__init__(problem, memory, tests_waste, recorder)
        problem.tables.crowding = _CROWDING * (beam_width >= _CROWDED_FROM and not is_proof)
        # A state has a row in the pool, a key, a count of a crowd, a place in the queue, up to four
        # slots in the transposition table, and a row in the seeds (half of one, in a hunt).
        state_bytes = (8 if is_proof else 6) * problem.columns + 16 + 8 + 8 + 32
        turns_to_play = bool(problem.tables.turns_to_play)
        is_endless = problem.position.redeals_left is None and is_proof and not turns_to_play
        for_passes = _PASSES + _STATES / 2 * is_endless
        most_states = _rows(memory * (_STATES + _PASSES - for_passes), state_bytes)
        self.is_widest = beam_width >= most_states
        states = min(_POOL_PER_WIDTH * beam_width + 1000, most_states)
        passes = min(32 * beam_width, int(memory * for_passes) // 32)
        passes = 1 if problem.position.redeals_left == 0 or turns_to_play else passes

        # Untouched pages cost nothing, so these can have their full size from the start.
        self._cells = room_for(Cell, _rows(memory * _CELLS, dtype_of(Cell).itemsize))
        seeds = min(
            beam_width * (_SEEDS_A_STATE if turns_to_play else 1) + 1, states // (2 - is_proof)
        )
        self._room = stages.Room(
            frontier=new_frontier(states, problem.columns),
            seeds=np.empty((seeds, problem.columns), np.int32),
            passes=np.zeros((1 << passes.bit_length(), 2), np.int64),
            trail=np.empty((_rows(memory * _TRAIL, 8), 2), np.int32),
            moves=np.empty(MOST_MOVES, np.int64),
            moment=self._moment,
        )
        self._room.seeds[0] = problem.start_in(self._cells)
        run = self._run
        run.beam_width, run.is_proof, run.seeds = beam_width, is_proof, 1
        run.pauses = recorder is not None

    def advance(self, steps: int, node_limit: int) -> None:
        work = self.problem.tables, self._cells, self._run, self._room
        while steps := stages.advance(*work, steps, node_limit):
            self.record_stage()

    def record_stage(self) -> None:
        if self._recorder:
            self._recorder.note(self.problem.tables, self._cells, self._run, self._room)


class DepthFirstRun(BaseRun):
    """A proof that holds few states at once."""

    _room: depth_first.Stack

    def __init__(self, problem: Problem, memory: int, recorder: RunRecorder | None = None) -> None:
        super().__init__(problem, memory, True, recorder)
        states = _rows(memory * _STACK, 4 * problem.columns + 20)
        buckets = _rows(memory * _KEYS, BUCKET_BYTES)
        self._cells = room_for(Cell, _rows(memory * _DEEP_CELLS, dtype_of(Cell).itemsize))
        self._room = depth_first.Stack(
            states=np.empty((states, problem.columns), np.int32),
            frames=np.empty((states, 2), np.int32),
            turns=np.zeros(states, np.int32),
            tally=np.zeros((MOST_DRAWS, 2), np.int64),
            seen=new_key_table(buckets),
            trail=np.empty((states, 2), np.int32),
            keys=np.empty((MOST_MOVES, 2), np.int64),
            moves=np.empty(MOST_MOVES, np.int64),
            moment=self._moment,
        )
        self._room.states[0] = problem.start_in(self._cells)

    def advance(self, steps: int, node_limit: int) -> None:
        work = self.problem.tables, self._cells, self._run, self._room
        depth_first.advance(*work, steps, node_limit)

    def record_stage(self) -> None:
        if self._recorder:
            self._recorder.note_counts(self._room.tally)


def _rows(memory: float, bytes_a_row: int) -> int:
    return min(int(memory) // bytes_a_row, _MOST_ROWS)
