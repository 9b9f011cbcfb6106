"""One run's memory, and its outcome."""

from typing import NamedTuple

import numpy as np

from ...engine.moves import Move
from ...engine.position import Position
from ..shortcuts import WASTE_TEST
from . import stages
from .data import MOST_MOVES, Cell, Run
from .encode import Problem
from .frontier import new_frontier
from .line import cells_for, chosen_moves, whole_line
from .moment import Moment, moment_for
from .recording import RunRecorder
from .records import dtype_of, new_record, room_for
from .tidy import tidied

LEAST_MEMORY = 2**20
_POOL_PER_WIDTH = 64
_SEEDS_A_STATE = 4  # where a step may play any card that the stock can turn up
# A narrow run does better to keep several arrangements of its few best states.
_CROWDING, _CROWDED_FROM = 700, 50
_MOST_ROWS = 2**31 - 1
# Shares of a run's memory.
_CELLS, _TRAIL, _PASSES, _STATES = 0.12, 0.2, 0.05, 0.6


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


class StagedRun:
    """A run at one beam width. A proof gives up as soon as it has to leave a state out."""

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
        if memory < LEAST_MEMORY:  # compiled code checks no bounds
            raise ValueError(f"A search needs {LEAST_MEMORY} bytes, not {memory}.")
        self.has_ended = self.has_won = False
        self.nodes = 0
        self.problem = problem
        tests_waste &= WASTE_TEST in problem.shortcuts
        problem.tables.crowding = _CROWDING * (beam_width >= _CROWDED_FROM and not is_proof)
        # A state has a row in the pool, a key, a count of a crowd, a place in the queue, up to four
        # slots in the transposition table, and a row in the seeds (half of one, in a hunt).
        state_bytes = (8 if is_proof else 6) * problem.columns + 16 + 8 + 8 + 32
        turns_to_play = bool(problem.tables.turns_to_play)
        is_endless = problem.position.redeals_left is None and is_proof and not turns_to_play
        for_passes = _PASSES + _STATES / 2 * is_endless
        most_states = min(int(memory * (_STATES + _PASSES - for_passes)) // state_bytes, _MOST_ROWS)
        self.is_widest = beam_width >= most_states
        states = min(_POOL_PER_WIDTH * beam_width + 1000, most_states)
        passes = min(32 * beam_width, int(memory * for_passes) // 32)
        passes = 1 if problem.position.redeals_left == 0 or turns_to_play else passes

        # Untouched pages cost nothing, so these can have their full size from the start.
        cells = int(memory * _CELLS) // dtype_of(Cell).itemsize
        self._cells = room_for(Cell, min(cells, _MOST_ROWS))
        seeds = min(
            beam_width * (_SEEDS_A_STATE if turns_to_play else 1) + 1, states // (2 - is_proof)
        )
        self._room = stages.Room(
            frontier=new_frontier(states, problem.columns),
            seeds=np.empty((seeds, problem.columns), np.int32),
            passes=np.zeros((1 << passes.bit_length(), 2), np.int64),
            trail=np.empty((min(int(memory * _TRAIL) // 8, _MOST_ROWS), 2), np.int32),
            moves=np.empty(MOST_MOVES, np.int64),
            moment=moment_for(problem) if tests_waste else new_record(Moment),
        )
        self._room.seeds[0] = problem.start_in(self._cells)
        self._run = run = new_record(Run)
        run.beam_width, run.is_proof, run.phase, run.seeds = beam_width, is_proof, stages.SEEDING, 1
        run.tests_waste = tests_waste
        run.merges_states = problem.tables.splits_to_go_home or turns_to_play
        self._recorder, run.pauses = recorder, recorder is not None

    @property
    def proved_a_loss(self) -> bool:
        return self.has_ended and not (self.has_won or self._run.cut_short)

    @property
    def ran_out_of_room(self) -> bool:
        return bool(self._run.out_of_room)

    def advance(self, steps: int, node_limit: int) -> None:
        work = self.problem.tables, self._cells, self._run, self._room
        while steps := stages.advance(*work, steps, node_limit):
            self.record_stage()
        self.nodes, phase = int(self._run.nodes), int(self._run.phase)
        self.has_ended = phase in (stages.WON, stages.ENDED)
        self.has_won = phase == stages.WON

    def record_stage(self) -> None:
        """If the run is traced, note its present stage as it stands."""
        if self._recorder:
            self._recorder.note(self.problem.tables, self._cells, self._run, self._room)

    def winning_line(self) -> list[int]:
        chosen = chosen_moves(self._room.trail, self._run.expanded - 1)
        return whole_line(self.problem, self._cells, chosen, 0)

    def furthest(self, rival: Attempt | None = None) -> Attempt | None:
        """The line that has got furthest, unless the rival has as many cards home."""
        out = int(self._run.furthest_out)  # 0 until a state has been expanded
        if out == 0 or (rival and rival.cards_out <= out):
            return rival
        chosen = chosen_moves(self._room.trail, self._run.furthest)
        return Attempt(self.problem.position, chosen, out, bool(self._run.tests_waste))
