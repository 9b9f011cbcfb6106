"""The states of one stage: a pool, a table of those seen, and a queue of the best."""

import math

import numpy as np

from .data import CARDS_OUT, REDEALS, STOCK, TABLEAU, WASTE, Cells, Ints, Run, Tables
from .jit import helper, routine
from .piles import key_of, mixed
from .score import state_score

_FIRST_SLOTS = 4096
_INDEX_BITS, _COUNT_BITS = 32, 12

RUN = np.dtype(
    [
        (name, np.int64)
        for name in (
            "width",
            "nodes",  # work done: states expanded, and steps of the waste test
            "debt",  # work that has yet to be counted
            "expanded",
            "effort",  # what is left of this stage's
            "seeds",
            "admitted",  # how many of the seeds have entered the pool
            "pooled",
            "earlier",  # states pooled by earlier stages: `slots` up to this one are free again
            "slots",  # how many of them are in use
            "queued",
            "redealt",
            "cut_short",  # a state was left out, so the run proves nothing
            "out_of_room",
            "is_proof",  # the run ends once it is cut short
        )
    ]
)


def room_for(states: int, columns: int) -> tuple[Ints, Ints, Ints, Ints]:
    """The pool, its keys, the table and the queue. The keys' third column counts crowds."""
    return (
        np.empty((states, columns), np.int32),
        np.zeros((states, 3), np.int64),
        np.zeros(2 << states.bit_length(), np.int64),
        np.empty(states, np.int64),
    )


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


@helper
def full_key(t: Tables, cells: Cells, state: Ints) -> tuple[int, int]:
    first, second = key_of(t, cells, state)
    return first + mixed(-2 - state[REDEALS]), second


@helper
def _join_crowd(t: Tables, cells: Cells, run: Run, state: Ints, keys: Ints) -> int:
    """Count this stage's states that differ from this one only in how their runs are arranged.

    Left alone, such states would fill the stage. A miscount only changes the order of the search.
    """
    crowd = cells[state[WASTE]].key[0] + state[CARDS_OUT] * 7919
    for column in range(TABLEAU, t.homes):
        crowd += cells[cells[state[column]].rooted].key[0]
    row = (crowd & 0xFFFFFFFF) * len(keys) >> 32
    stamp = run.earlier << _COUNT_BITS
    keys[row, 2] = min(max(keys[row, 2], stamp) + 1, stamp + (1 << _COUNT_BITS) - 1)
    return int(keys[row, 2] - stamp)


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
def admit(
    t: Tables, cells: Cells, run: Run, state: Ints, keys: Ints, slots: Ints, queue: Ints
) -> None:
    """Keep the state just past the end of the pool, unless this stage has seen it."""
    first, second = full_key(t, cells, state)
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
        return
    keys[run.pooled, 0], keys[run.pooled, 1] = first, second
    # A proof expands all of a stage, so order matters only where a win could end it early.
    in_any_order = run.is_proof and state[REDEALS] == 0 and cells[state[STOCK]].height
    score = 0 if in_any_order else state_score(t, cells, state)
    if t.crowding:
        score -= int(t.crowding * math.log2(_join_crowd(t, cells, run, state, keys)))
    _enqueue(run, queue, (score << _INDEX_BITS) - run.pooled)
    run.pooled += 1
    slots[slot] = run.earlier + run.pooled
