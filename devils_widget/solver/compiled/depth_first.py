"""A complete search in bounded memory, for when a stage of the proof is too large to hold.

It keeps only the states on and beside the present line, on a stack. Of the others it keeps the
keys, and once those fill their table it forgets some, which costs time and nothing else.

Moves that can be taken back would let it wander, so it goes in *frames*. The states that such moves
reach are queued in one frame, and each move that cannot be taken back begins a frame above it.

It takes moves in a random order, and now and then begins again from the start. Finished work is not
done again, so the proof loses nothing, and it finds wins that the score would never lead a hunt to.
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
from .piles import copy_state, mixed
from .records import Ints
from .safe_cards import play_cards_made_safe, play_safe_cards
from .stages import ENDED, EXPANDING, SEEDING, WON, ends_stage, is_furthest_yet, pay_debt
from .steps import list_steps, take_step
from .waste_bound import is_dead

KEYS_A_BUCKET = 4
# A tall stack is more work to build again, so it is given longer.
_NODES_A_RESTART, _NODES_A_ROW = 20_000, 8
_FIRST_BUCKETS, _GROWTH = 2**16, 16
# A key's lowest bits give way to the number of its frame.
_FRAME_MASK = 255
_ANY = 2**31 - 1


class Stack(NamedTuple):
    """All that a depth-first run works in, besides its cells."""

    states: Ints
    frames: Ints  # for each below the present one: where its queue has got to, and where it ends
    turns: Ints  # for each state: the draws and redeals that led to it
    tally: Ints  # for a trace, by those turns: the states expanded, and those dropped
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
        elif run.nodes >= run.next_restart:
            _restart(t, cells, run, stack)
        else:
            _expand_next(t, cells, run, stack)


@inlined
def _end_frame(run: Run, stack: Stack) -> None:
    if run.frame:
        run.frame -= 1
        run.queued, run.pooled = stack.frames[run.frame, 0], stack.frames[run.frame, 1]
    else:
        run.phase = ENDED


@routine
def _restart(t: Tables, cells: Cells, run: Run, stack: Stack) -> None:
    """What is on the stack is unfinished, so it must not be taken for seen."""
    for row in range(1, run.pooled):
        bucket, first, second = _place_of(t, cells, run, stack, stack.states[row])
        slot = _slot_of(bucket, first, second)
        if slot >= 0:
            bucket[slot, 0] = bucket[slot, 1] = 0
    run.next_restart = run.nodes + _NODES_A_RESTART + _NODES_A_ROW * run.pooled
    # Only as much of the table is used as is needed. As it grows, most of what it held is lost.
    if run.nodes >= KEYS_A_BUCKET * run.slots:
        run.slots = min(max(_GROWTH * run.slots, _FIRST_BUCKETS), len(stack.seen))
    run.frame, run.queued, run.pooled = 0, 0, 1


@helper
def _shuffle(run: Run, steps: Ints) -> None:
    luck = run.nodes
    for last in range(len(steps) - 1, 0, -1):
        luck = mixed(luck) & _ANY
        other = luck % (last + 1)
        steps[last], steps[other] = steps[other], steps[last]


@inlined
def _expand_next(t: Tables, cells: Cells, run: Run, stack: Stack) -> None:
    row, here = run.queued, stack.states[run.queued]
    run.queued += 1
    run.nodes += 1
    turns = min(stack.turns[row], len(stack.tally) - 1)
    stack.tally[turns, 0] += 1
    if is_furthest_yet(cells, run, here):
        run.furthest = _write_trail(stack, row)
        run.expanded = run.furthest + 1
    if here[CARDS_OUT] == 0:
        run.phase = WON
        return

    count = list_steps(t, cells, here, stack.moves, _is_restricted(t, here))
    if run.pooled + count > len(stack.states):
        run.out_of_room = True
        return
    _shuffle(run, stack.moves[:count])
    for wanted in (False, True):
        end = run.pooled
        for step in stack.moves[:count]:
            if _is_for_good(cells, here, step) == wanted:
                child = stack.states[run.pooled]
                copy_state(here, child)
                child[PARENT], child[MOVE] = row, step
                take_step(t, cells, child, step)
                play_cards_made_safe(t, cells, here, child)
                is_turn = ends_stage(t, step)
                is_kept = _is_worth_keeping(t, cells, run, stack, child)
                stack.turns[run.pooled] = turns + is_turn
                stack.tally[turns, 1] += is_turn and not is_kept
                run.pooled += is_kept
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
    if t.out_of_cells or (state[MOVE] == DRAW and is_dead(stack.moment, cells, run, state)):
        return False
    if state[MOVE] == DRAW and _is_restricted(t, state):
        return True  # only its parent leads to it
    bucket, first, second = _place_of(t, cells, run, stack, state)
    is_new = _slot_of(bucket, first, second) < 0
    if is_new:
        _remember(bucket, first, second | min(run.frame + 1, _FRAME_MASK))
    return is_new


@helper
def _is_restricted(t: Tables, state: Ints) -> bool:
    """To the waste's moves: any other card move could have come before the turn of the stock."""
    return bool(t.draws_come_last and state[JUST_TURNED])


@helper
def _place_of(
    t: Tables, cells: Cells, run: Run, stack: Stack, state: Ints
) -> tuple[Ints, int, int]:
    """A state's bucket and its key."""
    first, second = search_key(t, cells, run, state)
    bucket = stack.seen[(first >> 32 & _ANY) * run.slots >> 31]
    return bucket, first + _is_restricted(t, state), second & ~_FRAME_MASK


@helper
def _slot_of(bucket: Ints, first: int, second: int) -> int:
    for slot in range(KEYS_A_BUCKET):
        if bucket[slot, 0] == first and bucket[slot, 1] & ~_FRAME_MASK == second:
            return slot
    return -1


@helper
def _remember(bucket: Ints, first: int, second: int) -> None:
    """Half of a full bucket keeps the keys of the lowest frames, and half the newest."""
    for slot in range(KEYS_A_BUCKET):
        held = bucket[slot, 1] & _FRAME_MASK
        if 2 * slot >= KEYS_A_BUCKET or held == 0 or held > second & _FRAME_MASK:
            bucket[slot, 0], first = first, bucket[slot, 0]
            bucket[slot, 1], second = second, bucket[slot, 1]
            if held == 0:
                return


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
