"""A complete search in bounded memory, for when a stage of the proof is too large to hold.

It keeps only the states on and beside the present line, on a stack. Of the others it keeps the
keys, and once those fill their table it forgets some, which costs time and nothing else.

Moves that can be taken back would let it wander, so it goes in *frames*. The states that such moves
reach are queued in one frame, and each move that cannot be taken back begins a frame above it.
"""

from typing import NamedTuple

from .data import (
    CARDS_OUT,
    DRAW,
    HOME,
    JUST_TURNED,
    MOVE,
    PARENT,
    TABLEAU,
    Cells,
    Run,
    Tables,
)
from .jit import entry, helper, inlined, routine
from .keys import search_key
from .moment import Moment
from .moves import unpacked
from .piles import copy_state
from .records import Ints
from .safe_cards import play_cards_made_safe, play_safe_cards
from .stages import ENDED, EXPANDING, SEEDING, WON, is_furthest_yet, pay_debt
from .steps import list_steps, take_step
from .waste_bound import is_dead

KEYS_A_BUCKET = 4
_FIRST_BUCKETS, _GROWTH = 2**16, 16
# A key's lowest bits give way to the number of its frame.
_FRAME_MASK = 255


class Stack(NamedTuple):
    """All that a depth-first run works in, besides its cells."""

    states: Ints
    frames: Ints  # for each below the present one: where its queue has got to, and where it ends
    seen: Ints  # buckets of keys
    trail: Ints  # as in stages.py, but of one line only: the furthest, or the win
    moves: Ints  # those of the state being expanded
    moment: Moment  # for the waste test


@entry
def advance(t: Tables, cells: Cells, run: Run, stack: Stack, steps: int, node_limit: int) -> None:
    """Carry a run on for so many steps. The stack ends at ``run.pooled``."""
    if run.phase == SEEDING:
        play_safe_cards(t, cells, stack.states[0])
        run.pooled, run.phase = 1, EXPANDING
    while steps > 0 and run.phase == EXPANDING:
        steps -= 1
        if t.out_of_cells or run.out_of_room:
            run.cut_short = run.out_of_room = True
            run.phase = ENDED
        elif run.queued == run.pooled and run.debt == 0:
            _end_frame(run, stack)
        elif run.nodes == node_limit:
            return
        elif run.debt:
            steps -= pay_debt(run, steps + 1, node_limit) - 1
        else:
            _expand_next(t, cells, run, stack)


@inlined
def _end_frame(run: Run, stack: Stack) -> None:
    if run.frame:
        run.frame -= 1
        run.queued, run.pooled = stack.frames[run.frame, 0], stack.frames[run.frame, 1]
    else:
        run.phase = ENDED


@inlined
def _expand_next(t: Tables, cells: Cells, run: Run, stack: Stack) -> None:
    row, here = run.queued, stack.states[run.queued]
    run.queued += 1
    run.nodes += 1
    if is_furthest_yet(cells, run, here):
        run.furthest = _write_trail(stack, row)
        run.expanded = run.furthest + 1
    if here[CARDS_OUT] == 0:
        run.phase = WON
        return

    count = list_steps(t, cells, here, stack.moves, t.draws_come_last and here[JUST_TURNED] != 0)
    if run.pooled + count > len(stack.states):
        run.out_of_room = True
        return
    for wanted in (False, True):
        end = run.pooled
        for step in stack.moves[:count]:
            if _is_for_good(cells, here, step) == wanted:
                child = stack.states[run.pooled]
                copy_state(here, child)
                child[PARENT], child[MOVE] = row, step
                take_step(t, cells, child, step)
                play_cards_made_safe(t, cells, here, child)
                run.pooled += _is_worth_keeping(t, cells, run, stack, child)
    if run.pooled > end:
        stack.frames[run.frame, 0], stack.frames[run.frame, 1] = run.queued, end
        run.frame += 1
        run.queued = end


@helper
def _is_for_good(cells: Cells, state: Ints, step: int) -> bool:
    """A wrong guess would only change the order of the search."""
    source, target, size = unpacked(step)
    pile = cells[state[source]]
    return bool(source < TABLEAU or target == HOME or (size >= pile.run and pile.run < pile.height))


@helper
def _is_worth_keeping(t: Tables, cells: Cells, run: Run, stack: Stack, state: Ints) -> bool:
    is_restricted = t.draws_come_last and state[JUST_TURNED] != 0
    if t.out_of_cells or (state[MOVE] == DRAW and is_dead(stack.moment, cells, run, state)):
        return False
    if is_restricted and state[MOVE] == DRAW:
        return True  # only its parent leads to it
    first, second = search_key(t, cells, run, state)
    # Only as much of the table is used as is needed. As it grows, most of what it held is lost.
    if run.nodes > KEYS_A_BUCKET * run.slots:
        run.slots = min(max(_GROWTH * run.slots, _FIRST_BUCKETS), len(stack.seen))
    bucket = stack.seen[(first >> 32 & 0x7FFFFFFF) * run.slots >> 31]
    frame = min(run.frame + 1, _FRAME_MASK)
    return _is_new(bucket, first + is_restricted, second & ~_FRAME_MASK, frame)


@helper
def _is_new(bucket: Ints, first: int, second: int, frame: int) -> bool:
    """Remember the key. Half of a bucket keeps those of the lowest frames, and half the newest."""
    for slot in range(KEYS_A_BUCKET):
        if bucket[slot, 0] == first and bucket[slot, 1] & ~_FRAME_MASK == second:
            return False
    second |= frame
    for slot in range(KEYS_A_BUCKET):
        held = bucket[slot, 1] & _FRAME_MASK
        if 2 * slot >= KEYS_A_BUCKET or held == 0 or held > second & _FRAME_MASK:
            bucket[slot, 0], first = first, bucket[slot, 0]
            bucket[slot, 1], second = second, bucket[slot, 1]
    return True


@routine
def _write_trail(stack: Stack, row: int) -> int:
    """Returns the trail's last row."""
    length, each = 0, row
    while each:
        length, each = length + 1, stack.states[each, PARENT]
    for step in range(length, 0, -1):
        stack.trail[step, 0], stack.trail[step, 1] = step - 1, stack.states[row, MOVE]
        row = stack.states[row, PARENT]
    return length
