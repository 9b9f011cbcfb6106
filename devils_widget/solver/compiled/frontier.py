"""The states of one stage: a pool, a transposition table, and a priority queue."""

import math
from typing import NamedTuple

import numpy as np

from .data import CARDS_OUT, REDEALS, STOCK, TABLEAU, WASTE, Cells, Run, Tables
from .jit import helper, routine
from .keys import search_key
from .records import Ints
from .score import state_score

_FIRST_SLOTS = 4096
_INDEX_BITS, _COUNT_BITS = 32, 12


class Frontier(NamedTuple):
    pool: Ints  # the stage's states, in the order that they were met
    keys: Ints  # the 128-bit key of each
    slots: Ints  # the transposition table, which leads from a key to its row of the pool
    queue: Ints  # a heap of the states yet to be expanded, each as its score and its row
    crowds: Ints  # counts of states that are much alike: see _join_crowd


def new_frontier(states: int, columns: int) -> Frontier:
    return Frontier(
        pool=np.empty((states, columns), np.int32),
        keys=np.empty((states, 2), np.int64),
        slots=np.zeros(2 << states.bit_length(), np.int64),
        queue=np.empty(states, np.int64),
        crowds=np.zeros(states, np.int64),
    )


@helper
def empty_frontier(run: Run) -> None:
    """Forget every state. Nothing has to be wiped, since all that is older counts as free."""
    run.earlier += run.pooled
    run.pooled = run.queued = 0


@helper
def _enqueue(run: Run, queue: Ints, item: int) -> None:
    place = run.queued
    run.queued += 1
    while place and queue[(place - 1) >> 1] < item:
        queue[place] = queue[(place - 1) >> 1]
        place = (place - 1) >> 1
    queue[place] = item


@helper
def take_best(run: Run, queue: Ints) -> int:
    best: int = queue[0]
    run.queued -= 1
    item, place = queue[run.queued], 0
    while 2 * place + 1 < run.queued:
        child = 2 * place + 1
        child += child + 1 < run.queued and queue[child + 1] > queue[child]
        if queue[child] <= item:
            break
        queue[place] = queue[child]
        place = child
    queue[place] = item
    return -best & (1 << _INDEX_BITS) - 1


def queued_rows(run: Run, queue: Ints) -> Ints:
    """The rows of the pool that have not been expanded."""
    return -queue[: run.queued] & (1 << _INDEX_BITS) - 1


@helper
def _join_crowd(t: Tables, cells: Cells, run: Run, state: Ints, crowds: Ints) -> int:
    """Count this stage's states that differ from this one only in how their runs are arranged.

    Left alone, such states would fill the stage. A miscount only changes the order of the search.
    """
    crowd = cells[state[WASTE]].key[0] + state[CARDS_OUT] * 7919
    for column in range(TABLEAU, t.homes):
        crowd += cells[cells[state[column]].rooted].key[0]
    row = (crowd & 0xFFFFFFFF) * len(crowds) >> 32
    stamp = run.earlier << _COUNT_BITS
    crowds[row] = min(max(crowds[row], stamp) + 1, stamp + (1 << _COUNT_BITS) - 1)
    return int(crowds[row] - stamp)


@routine
def _grow_table(run: Run, keys: Ints, slots: Ints) -> None:
    """Only as much of the table is used as is needed, which keeps it in the cache."""
    run.slots = min(max(4 * run.slots, _FIRST_SLOTS), len(slots))
    run.earlier += run.pooled
    for index in range(run.pooled):
        slot = keys[index, 0] & (run.slots - 1)
        while slots[slot] > run.earlier:
            slot = (slot + 1) & (run.slots - 1)
        slots[slot] = run.earlier + index + 1


@helper
def admit(t: Tables, cells: Cells, run: Run, frontier: Frontier, state: Ints) -> None:
    """Keep the state just past the end of the pool, unless this stage has seen it."""
    keys, slots = frontier.keys, frontier.slots
    first, second = search_key(t, cells, run, state)
    if 2 * run.pooled >= run.slots:
        _grow_table(run, keys, slots)
    slot = first & (run.slots - 1)
    while slots[slot] > run.earlier:
        index = slots[slot] - run.earlier - 1
        if keys[index, 0] == first and keys[index, 1] == second:
            return
        slot = (slot + 1) & (run.slots - 1)
    if run.pooled + 1 == len(keys):
        run.cut_short = True
        run.refused += 1
        return
    keys[run.pooled, 0], keys[run.pooled, 1] = first, second
    # A proof expands all of a stage, so order matters only where a win could end it early.
    in_any_order = (
        run.is_proof and (state[REDEALS] == 0 or t.turns_to_play) and cells[state[STOCK]].height
    )
    score = 0 if in_any_order else state_score(t, cells, state) - run.toll
    if t.crowding:
        score -= int(t.crowding * math.log2(_join_crowd(t, cells, run, state, frontier.crowds)))
    _enqueue(run, frontier.queue, (score << _INDEX_BITS) - run.pooled)
    run.pooled += 1
    slots[slot] = run.earlier + run.pooled
