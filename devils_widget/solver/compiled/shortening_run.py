"""One run of a beam search for a shorter win. docs/search.md says how it works.

Every win takes the same cards home, so only the other moves count. A run has one stage for each of
those, and the first win that it meets is therefore its shortest. The states of a known win are
never left out, so that a run can always fall back on the rest of it.
"""

from typing import NamedTuple

import numpy as np

from .data import (
    CARDS_OUT,
    HOME,
    MOST_MOVES,
    MOVE,
    PARENT,
    REDEALS,
    STOCK,
    Cell,
    Cells,
    Run,
    Tables,
)
from .encode import Problem
from .frontier import Frontier, admit, empty_frontier, new_frontier, take_best
from .jit import entry, helper, inlined, routine
from .keys import key_of
from .line import chosen_moves, whole_line
from .moves import list_moves, make_move, unpacked
from .piles import copy_state
from .records import Ints, new_record, room_for
from .safe_cards import play_safe_cards
from .stages import ENDED, EXPANDING, SEEDING, WON
from .tidy import states_along

_SEEDS_PER_WIDTH = 12
_CELLS, _MOST_ROWS = 1_500_000, 2_000_000
_AHEAD_OF_ALL = 2**29  # more than any score


class Room(NamedTuple):
    """All that a run works in, besides its cells."""

    frontier: Frontier
    seeds: Ints  # the states that will begin the next stage
    trail: Ints  # the parent and the move of each state expanded
    moves: Ints  # those of the state being expanded
    known: Ints  # a set of keys: the states of the known win
    expanded: Ints  # another: the states that have been expanded
    passes: Ints  # by slot of that set: the redeals that its state had left, plus one


class ShorteningRun:
    """A search for a win within so many moves and redeals, guided by ``line``, a known win."""

    def __init__(
        self, problem: Problem, line: list[int], beam_width: int, *, moves: int, redeals: int
    ) -> None:
        self._problem, self._cells = problem, room_for(Cell, _CELLS)
        start = problem.start_in(self._cells)
        self._stages_left = int(moves - start[CARDS_OUT])
        seeds = _SEEDS_PER_WIDTH * beam_width + 1000
        rows = min((self._stages_left + 1) * beam_width, _MOST_ROWS) + 8 * len(line)
        self._room = room = Room(
            frontier=new_frontier(2 * seeds, problem.columns),
            seeds=np.empty((seeds, problem.columns), np.int32),
            trail=np.empty((rows, 2), np.int32),
            moves=np.empty(MOST_MOVES, np.int64),
            known=np.zeros(4 << len(line).bit_length(), np.int64),
            expanded=np.zeros(2 << rows.bit_length(), np.int64),
            passes=np.zeros(2 << rows.bit_length(), np.int32),
        )
        known_states = np.vstack([start, states_along(problem, self._cells, line)])
        add_known(problem.tables, self._cells, known_states, room.known)
        start[REDEALS] = redeals
        room.seeds[0] = start
        self._run = run = new_record(Run)
        run.beam_width, run.phase, run.seeds = beam_width, SEEDING, 1

    @property
    def has_ended(self) -> bool:
        return self._run.phase in (WON, ENDED)

    @property
    def was_complete(self) -> bool:
        """Whether it left nothing out, so that a wider run would do no better."""
        return self.has_ended and not self._run.cut_short

    def advance(self, steps: int) -> None:
        work = self._problem.tables, self._cells, self._run, self._room
        self._stages_left = advance(*work, steps, self._stages_left)

    def winning_line(self) -> list[int] | None:
        if self._run.phase != WON:
            return None
        chosen = chosen_moves(self._room.trail, self._run.expanded - 1)
        return whole_line(self._problem, self._cells, chosen, 0)


@helper
def _slot_for(keys: Ints, key: int) -> int:
    """Where a set has the key, or else a 0. Half a key will do, since a clash only loses a line."""
    slot = key & (len(keys) - 1)
    while keys[slot] and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@entry
def add_known(t: Tables, cells: Cells, states: Ints, known: Ints) -> None:
    for row in range(len(states)):
        play_safe_cards(t, cells, states[row])  # as the run will have done when it gets there
        key = key_of(t, cells, states[row])[0]
        known[_slot_for(known, key)] = key


@entry
def advance(t: Tables, cells: Cells, run: Run, room: Room, steps: int, stages_left: int) -> int:
    """Carry a run on for so many steps, and return how many stages may follow the present one."""
    while steps > 0 and run.phase in (SEEDING, EXPANDING):
        steps -= 1
        next_is_known = run.queued > 0 and room.frontier.queue[0] >> 32 > _AHEAD_OF_ALL // 2
        if t.out_of_cells or run.expanded == len(room.trail):
            run.cut_short = True
            run.phase = ENDED
        elif run.phase == SEEDING:
            copy_state(room.seeds[run.admitted], room.frontier.pool[run.pooled])
            _admit(t, cells, run, room, stages_left)
            run.admitted += 1
            if run.admitted == run.seeds:
                run.seeds = run.admitted = 0
                run.effort, run.phase = run.beam_width, EXPANDING
        elif next_is_known or (run.queued > 0 and run.effort > 0):
            _expand_best(t, cells, run, room, stages_left)
        else:
            run.cut_short |= run.queued > 0
            empty_frontier(run)
            stages_left -= 1
            run.phase = SEEDING if run.seeds else ENDED
    return stages_left


@routine
def _admit(t: Tables, cells: Cells, run: Run, room: Room, stages_left: int) -> None:
    """Keep the state just past the end of the pool, unless it is too late or nothing new."""
    state = room.frontier.pool[run.pooled]
    play_safe_cards(t, cells, state)
    draws = (cells[state[STOCK]].height + t.draw - 1) // t.draw
    key = key_of(t, cells, state)[0]
    is_new = state[REDEALS] >= room.passes[_slot_for(room.expanded, key)]  # or has more redeals
    if is_new and draws <= stages_left:
        is_known = room.known[_slot_for(room.known, key)] != 0
        run.toll = -_AHEAD_OF_ALL if is_known else t.move_toll * draws
        admit(t, cells, run, room.frontier, state)


@inlined
def _expand_best(t: Tables, cells: Cells, run: Run, room: Room, stages_left: int) -> None:
    here = room.frontier.pool[take_best(run, room.frontier.queue)]
    room.trail[run.expanded, 0], room.trail[run.expanded, 1] = here[PARENT], here[MOVE]
    run.expanded += 1
    run.effort -= 1
    if here[CARDS_OUT] == 0:
        run.phase = WON
        return
    key = key_of(t, cells, here)[0]
    slot = _slot_for(room.expanded, key)
    room.expanded[slot], room.passes[slot] = key, here[REDEALS] + 1

    for move in room.moves[: list_moves(t, cells, here, room.moves, False, False)]:
        goes_home = unpacked(move)[1] == HOME
        if not goes_home and run.seeds == len(room.seeds):
            run.cut_short = True
            continue
        child = room.frontier.pool[run.pooled] if goes_home else room.seeds[run.seeds]
        copy_state(here, child)
        child[PARENT], child[MOVE] = run.expanded - 1, move
        make_move(t, cells, child, move)
        if goes_home:
            _admit(t, cells, run, room, stages_left)
        else:
            run.seeds += 1
