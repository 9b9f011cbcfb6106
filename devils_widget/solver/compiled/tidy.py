"""Shortening a line before anyone watches it. The work goes in slices, so it can stop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .data import (
    CARDS_OUT,
    DRAW,
    HOME,
    MOST_MOVES,
    NO_MOVE,
    REDEAL,
    REDEALS,
    STOCK,
    TABLEAU,
    Cell,
    Cells,
    Tables,
)
from .encode import Problem
from .jit import entry, helper, routine
from .keys import key_of
from .moves import home_for, list_moves, make_move, may_lay, may_lift, packed, unpacked
from .piles import beneath, copy_state
from .records import Ints, room_for

_FIRST_CELLS = 30_000
# A slice is about this many moves tried, which is a few milliseconds in the largest games.
_SLICE = 2_000


class Desk(NamedTuple):
    """All that tidying works in, besides its cells."""

    states: Ints  # one for each step of the line
    keys: Ints  # the key of each
    pile_bits: Ints  # a sketch of each: see _pile_bits
    slots: Ints  # a transposition table, from a key to its step
    here: Ints  # the state that a walk along the line has reached
    near: Ints  # one move on from it
    far: Ints  # two moves on
    first_moves: Ints
    second_moves: Ints


def tidied(problem: Problem, moves: list[int], should_stop: Callable[[], bool]) -> list[int]:
    """The line with its detours removed, until neither way of finding one finds any.

    ``should_stop`` is asked between slices. The line is then as short as it had got.
    """
    t, cells = problem.tables, room_for(Cell, _FIRST_CELLS)
    desk = _new_desk(len(moves) + 1, problem.columns)
    line = np.array(moves, np.int64)
    while True:
        desk.states[0] = problem.start_in(cells)
        merged = _merged(t, cells, desk, line, should_stop)
        shorter = _with_skips(t, cells, desk, merged, should_stop)
        if t.out_of_cells:
            cells = room_for(Cell, 4 * len(cells))
        elif len(shorter) == len(merged):
            return [*shorter.tolist()]
        else:
            line = shorter


def states_along(problem: Problem, cells: Cells, moves: list[int]) -> Ints:
    """The state after each move. This empties the cells."""
    desk = _new_desk(len(moves) + 1, problem.columns)
    desk.states[0] = problem.start_in(cells)
    lay_out(problem.tables, cells, desk, np.array(moves, np.int64))
    return desk.states[1:]


def _new_desk(steps: int, columns: int) -> Desk:
    return Desk(
        states=np.empty((steps, columns), np.int32),
        keys=np.empty((steps, 2), np.int64),
        pile_bits=np.empty(steps, np.int64),
        slots=np.empty(4 << steps.bit_length(), np.int64),
        here=np.empty(columns, np.int32),
        near=np.empty(columns, np.int32),
        far=np.empty(columns, np.int32),
        first_moves=np.empty(MOST_MOVES, np.int64),
        second_moves=np.empty(MOST_MOVES, np.int64),
    )


def _merged(
    t: Tables, cells: Cells, desk: Desk, line: Ints, should_stop: Callable[[], bool]
) -> Ints:
    while not should_stop():
        trial, left = line.copy(), len(line)
        lay_out(t, cells, desk, trial)
        while left and not should_stop():
            left = merge_moves(t, cells, desk, trial, left)
        if trial.all():
            break
        line = trial[trial != NO_MOVE]
    return line


def _with_skips(
    t: Tables, cells: Cells, desk: Desk, line: Ints, should_stop: Callable[[], bool]
) -> Ints:
    """A walk that is stopped part of the way gains nothing: its piles may be in another order."""
    if should_stop():
        return line
    lay_out(t, cells, desk, line)
    desk.here[:] = desk.states[0]
    shorter, kept = np.empty_like(line), 0
    while not should_stop():
        kept, has_ended = skip_ahead(t, cells, desk, line, shorter, kept)
        if has_ended:
            return shorter[:kept]
    return line


@entry
def lay_out(t: Tables, cells: Cells, desk: Desk, line: Ints) -> None:
    """Work out the state at each step of the line, from the first, and index them."""
    keys, slots = desk.keys, desk.slots
    _replay(t, cells, line, desk.states, 0, len(line))
    slots[:] = -1
    for step in range(len(line), -1, -1):
        keys[step, 0], keys[step, 1] = key_of(t, cells, desk.states[step])
        desk.pile_bits[step] = _pile_bits(t, cells, desk.states[step])
        slot = keys[step, 0] & (len(slots) - 1)
        while slots[slot] >= 0:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = step


@routine
def _is_legal(t: Tables, cells: Cells, state: Ints, move: int, options: Ints) -> bool:
    if move in (DRAW, REDEAL):
        # The tableau's moves matter to the stock's only under a strict draw.
        count = list_moves(t, cells, state, options, False, not t.strict_draw)
        return bool(count > 0 and options[count - 1] == move)
    source, target, size = unpacked(move)
    if source == target or not may_lift(t, cells, state[source], size):
        return False
    card = cells[beneath(cells, state[source], size - 1)].card
    if target == HOME:
        return size == 1 and home_for(t, state, card) > 0
    return (size == 1 or target < t.free_cells) and may_lay(t, cells, card, state[target])


@routine
def _replay(t: Tables, cells: Cells, line: Ints, states: Ints, first: int, last: int) -> None:
    for step in range(first, last):
        copy_state(states[step], states[step + 1])
        if line[step]:
            make_move(t, cells, states[step + 1], line[step])


@routine
def _still_arrives(t: Tables, cells: Cells, desk: Desk, line: Ints, first: int, last: int) -> bool:
    """Whether the moves from ``first`` to ``last`` are legal, and end where they used to."""
    states, state, options = desk.states, desk.here, desk.first_moves
    copy_state(states[first], state)
    for step in range(first, last + 1):
        if line[step]:
            if not _is_legal(t, cells, state, line[step], options):
                return False
            make_move(t, cells, state, line[step])
    same = True
    for column in range(STOCK, t.homes):
        same &= state[column] == states[last + 1, column]
    return same


@entry
def merge_moves(t: Tables, cells: Cells, desk: Desk, line: Ints, left: int) -> int:
    """Where cards are moved twice, however far apart, try moving them once, early or late.

    It works back from step ``left`` for a slice, and returns how many steps are left then. A move
    that is saved becomes NO_MOVE.
    """
    states, work = desk.states, 0
    for first in range(left - 1, -1, -1):
        if work > _SLICE:
            return first + 1
        while line[first] >> 8 & 255 >= TABLEAU and not t.out_of_cells:
            there = line[first]
            source, stopover, size = unpacked(there)
            landed_on = cells[states[first, stopover]].height
            last = first + 1
            while last < len(line) and cells[states[last + 1, stopover]].height >= landed_on + size:
                last += 1
            work += last - first
            if last == len(line):  # the cards stay there, in a line that does not win
                break
            onward = line[last]
            target = onward >> 8 & 255
            direct = NO_MOVE if target == source else packed(source, target, size)
            merged = False
            for early in (True, False):
                line[first], line[last] = (direct, NO_MOVE) if early else (NO_MOVE, direct)
                if _still_arrives(t, cells, desk, line, first, last):
                    merged = True
                    break
            if not merged:
                line[first], line[last] = there, onward
                break
            _replay(t, cells, line, states, first, last)
    return 0


@helper
def _step_reached(t: Tables, cells: Cells, desk: Desk, state: Ints) -> int:
    """The latest step of the line at which the cards lie as here, or -1."""
    states, keys, slots = desk.states, desk.keys, desk.slots
    first, second = key_of(t, cells, state)
    slot = first & (len(slots) - 1)
    while slots[slot] >= 0:
        step = slots[slot]
        same_cards = keys[step, 0] == first and keys[step, 1] == second
        if same_cards and state[REDEALS] >= states[step, REDEALS]:
            return int(step)
        slot = (slot + 1) & (len(slots) - 1)
    return -1


@helper
def _pile_bits(t: Tables, cells: Cells, state: Ints) -> int:
    """A bit for each pile. A bit that another state lacks is a pile that it lacks."""
    bits = 0
    for column in range(STOCK, t.homes):
        bits |= 1 << (cells[state[column]].key[1] & 63)
    return bits


@helper
def _is_near_line(t: Tables, cells: Cells, state: Ints, later: Ints, sketches: Ints) -> bool:
    """False if no one move can reach any of the later states, which saves trying them all."""
    bits = _pile_bits(t, cells, state)
    for step in range(len(later)):
        gone_home = state[CARDS_OUT] - later[step, CARDS_OUT]
        if gone_home > 1:
            break
        lost, gained = bits & ~sketches[step], sketches[step] & ~bits
        for _ in range(2 - gone_home + t.reserve_fills):  # the piles that a move changes
            lost, gained = lost & (lost - 1), gained & (gained - 1)
        if gone_home >= 0 and lost == 0 and gained == 0:
            return True
    return False


@entry
def skip_ahead(
    t: Tables, cells: Cells, desk: Desk, line: Ints, shorter: Ints, kept: int
) -> tuple[int, bool]:
    """Walk the line for a slice, skipping ahead wherever one or two moves reach a later step.

    The moves go to ``shorter``, which has ``kept`` already. Returns their number, and whether the
    walk has ended. Piles of one kind may change places on the way, so each move is chosen afresh.
    """
    here, near, far = desk.here, desk.near, desk.far
    firsts, seconds, work = desk.first_moves, desk.second_moves, 0
    while work < _SLICE:
        step = _step_reached(t, cells, desk, here)
        if step == len(line) or t.out_of_cells:
            return kept, True
        later, sketches = desk.states[step + 3 : len(line) + 1], desk.pile_bits[step + 3 :]
        best_gain, best_first, best_second = -1, NO_MOVE, NO_MOVE
        for first in firsts[: list_moves(t, cells, here, firsts, False, False)]:
            work += 1
            copy_state(here, near)
            make_move(t, cells, near, first)
            gain = _step_reached(t, cells, desk, near) - step - 1
            is_as_it_was = kept == step and first == line[step]
            if gain > best_gain or (gain == best_gain and (best_second or is_as_it_was)):
                best_gain, best_first, best_second = gain, first, NO_MOVE
            if not _is_near_line(t, cells, near, later, sketches):
                continue
            for second in seconds[: list_moves(t, cells, near, seconds, False, False)]:
                work += 1
                copy_state(near, far)
                make_move(t, cells, far, second)
                gain = _step_reached(t, cells, desk, far) - step - 2
                if gain > max(best_gain, 0):
                    best_gain, best_first, best_second = gain, first, second
        if best_first == NO_MOVE:
            return kept, True  # the line is broken, which the engine's replay will report
        for move in (best_first, best_second):
            if move:
                make_move(t, cells, here, move)
                shorter[kept] = move
                kept += 1
    return kept, False
