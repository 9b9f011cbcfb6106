"""Shortening a winning line before anyone watches it."""

import numpy as np

from .data import (
    CARDS_OUT,
    CELL,
    DRAW,
    HOME,
    MOST_MOVES,
    NO_MOVE,
    REDEAL,
    REDEALS,
    STOCK,
    TABLEAU,
    Cells,
    Ints,
    Tables,
)
from .encode import Problem
from .jit import entry, helper, routine
from .moves import home_for, list_moves, make_move, may_lay, may_lift, packed, unpacked
from .piles import beneath, copy_state, key_of

_FIRST_CELLS = 30_000


def tidied(problem: Problem, moves: list[int]) -> list[int]:
    """The line with its detours removed, until neither way of finding one finds any."""
    t = problem.tables
    cells = np.empty(_FIRST_CELLS, CELL)
    states = np.empty((len(moves) + 1, problem.columns), np.int32)
    scratch = np.empty((3, problem.columns), np.int32)
    options = np.empty((2, MOST_MOVES), np.int64)
    keys = np.empty((len(states), 3), np.int64)
    slots = np.empty(4 << len(states).bit_length(), np.int64)
    while True:
        line = np.array(moves, np.int64)
        states[0] = problem.start_in(cells)
        merged, before = len(line), len(line) + 1
        while merged < before:
            before = merged
            merged = merge_moves(t, cells, line[:merged], states, scratch[0], options[0])
        length = take_shortcuts(t, cells, line[:merged], states, keys, slots, scratch, options)
        if t["out_of_cells"]:
            cells = np.empty(4 * len(cells), CELL)
            continue
        moves = [*line[:length].tolist()]
        if length == merged:
            return moves


@routine
def _is_legal(t: Tables, cells: Cells, state: Ints, move: int, options: Ints) -> bool:
    if move in (DRAW, REDEAL):
        count = list_moves(t, cells, state, options, False, False)
        return bool(count > 0 and options[count - 1] == move)
    source, target, size = unpacked(move)
    if source == target or not may_lift(t, cells, state[source], size):
        return False
    card = cells[beneath(cells, state[source], size - 1)].card
    if target == HOME:
        return size == 1 and home_for(t, state, card) > 0
    return may_lay(t, cells, card, state[target])


@routine
def _replay(t: Tables, cells: Cells, line: Ints, states: Ints, first: int, last: int) -> None:
    for step in range(first, last):
        copy_state(states[step], states[step + 1])
        if line[step]:
            make_move(t, cells, states[step + 1], line[step])


@routine
def _still_arrives(
    t: Tables,
    cells: Cells,
    line: Ints,
    states: Ints,
    first: int,
    last: int,
    state: Ints,
    options: Ints,
) -> bool:
    """Whether the moves from ``first`` to ``last`` are legal, and end where they used to."""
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
def merge_moves(
    t: Tables, cells: Cells, line: Ints, states: Ints, state: Ints, options: Ints
) -> int:
    """Where cards are moved twice, however far apart, try moving them once, early or late."""
    length = len(line)
    _replay(t, cells, line, states, 0, length)
    for first in range(length - 1, -1, -1):
        while line[first] >> 8 & 255 >= TABLEAU and not t.out_of_cells:
            there = line[first]
            source, stopover, size = unpacked(there)
            landed_on = cells[states[first, stopover]].height
            last = first + 1
            while cells[states[last + 1, stopover]].height >= landed_on + size:
                last += 1
            onward = line[last]
            target = onward >> 8 & 255
            direct = NO_MOVE if target == source else packed(source, target, size)
            merged = False
            for early in (True, False):
                line[first], line[last] = (direct, NO_MOVE) if early else (NO_MOVE, direct)
                if _still_arrives(t, cells, line, states, first, last, state, options):
                    merged = True
                    break
            if not merged:
                line[first], line[last] = there, onward
                break
            _replay(t, cells, line, states, first, last)

    kept = 0
    for step in range(length):
        if line[step]:
            line[kept] = line[step]
            kept += 1
    _replay(t, cells, line, states, 0, kept)
    return kept


@routine
def _step_reached(
    t: Tables, cells: Cells, state: Ints, states: Ints, keys: Ints, slots: Ints
) -> int:
    """The latest step of the line at which the cards lie as here, or -1."""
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
def _is_near_line(t: Tables, cells: Cells, state: Ints, later: Ints, keys: Ints) -> bool:
    """False if no one move can reach any of the later states, which saves trying them all."""
    bits = _pile_bits(t, cells, state)
    for step in range(len(later)):
        gone_home = state[CARDS_OUT] - later[step, CARDS_OUT]
        if gone_home > 1:
            break
        lost, gained = bits & ~keys[step, 2], keys[step, 2] & ~bits
        for _ in range(2 - gone_home + t.reserve_fills):  # the piles that a move changes
            lost, gained = lost & (lost - 1), gained & (gained - 1)
        if gone_home >= 0 and lost == 0 and gained == 0:
            return True
    return False


@entry
def take_shortcuts(
    t: Tables,
    cells: Cells,
    line: Ints,
    states: Ints,
    keys: Ints,
    slots: Ints,
    scratch: Ints,
    options: Ints,
) -> int:
    """Walk the line again, skipping ahead wherever one or two moves reach a later step.

    Piles of one kind may change places on the way, so each move is chosen afresh.
    """
    length = len(line)
    slots[:] = -1
    for step in range(length, -1, -1):
        keys[step, 0], keys[step, 1] = key_of(t, cells, states[step])
        keys[step, 2] = _pile_bits(t, cells, states[step])
        slot = keys[step, 0] & (len(slots) - 1)
        while slots[slot] >= 0:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = step

    here, near, far = scratch[0], scratch[1], scratch[2]
    copy_state(states[0], here)
    kept = 0
    while True:
        step = _step_reached(t, cells, here, states, keys, slots)
        if step == length or t.out_of_cells:
            return kept
        best_gain, best_first, best_second = -1, NO_MOVE, NO_MOVE
        for first in options[0, : list_moves(t, cells, here, options[0], False, False)]:
            copy_state(here, near)
            make_move(t, cells, near, first)
            gain = _step_reached(t, cells, near, states, keys, slots) - step - 1
            is_as_it_was = kept == step and first == line[step]
            if gain > best_gain or (gain == best_gain and (best_second or is_as_it_was)):
                best_gain, best_first, best_second = gain, first, NO_MOVE
            if not _is_near_line(t, cells, near, states[step + 3 : length + 1], keys[step + 3 :]):
                continue
            for second in options[1, : list_moves(t, cells, near, options[1], False, False)]:
                copy_state(near, far)
                make_move(t, cells, far, second)
                gain = _step_reached(t, cells, far, states, keys, slots) - step - 2
                if gain > max(best_gain, 0):
                    best_gain, best_first, best_second = gain, first, second
        if best_first == NO_MOVE:
            return kept  # the line is broken, which the engine's replay will report
        for move in (best_first, best_second):
            if move:
                make_move(t, cells, here, move)
                line[kept] = move
                kept += 1
