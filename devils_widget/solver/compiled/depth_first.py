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
from .key_table import adds, expect, forget, grow_if_full
from .keys import search_key
from .moment import Moment
from .moves import unpacked
from .piles import copy_state, mixed
from .records import Ints
from .safe_cards import play_cards_made_safe, play_safe_cards
from .stages import ENDED, EXPANDING, SEEDING, WON, ends_stage, is_furthest_yet, pay_debt
from .steps import list_steps, take_step
from .waste_bound import is_dead

# A tall stack is more work to build again, so it is given longer.
_NODES_A_RESTART, _NODES_A_ROW = 20_000, 8


class Stack(NamedTuple):
    """All that a depth-first run works in, besides its cells."""

    states: Ints
    frames: Ints  # for each below the present one: where its queue has got to, and where it ends
    turns: Ints  # for each state: the draws and redeals that led to it
    tally: Ints  # for a trace, by those turns: the states expanded, and those dropped
    seen: Ints  # see key_table.py
    trail: Ints  # as in stages.py, but of one line only: the furthest, or the win
    moves: Ints  # those of the state being expanded
    keys: Ints  # and the keys of its children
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
    """What is on the stack is unfinished, so it must not be taken for seen.

    It has to be met again, which is not sure where states that share a key differ in their steps.
    """
    run.next_restart = run.nodes + _NODES_A_RESTART + _NODES_A_ROW * run.pooled
    if not run.merges_states:
        for row in range(1, run.pooled):
            _write_key(t, cells, run, stack.states[row], stack.keys[0])
            forget(run, stack.seen, stack.keys[0])
        run.frame, run.queued, run.pooled = 0, 0, 1
    grow_if_full(run, stack.seen)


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
    steps = stack.moves[:count]
    for_good = _shuffle(cells, run, here, steps)
    children = stack.states[run.pooled : run.pooled + count]
    for index in range(count):
        child = children[index]
        copy_state(here, child)
        child[PARENT], child[MOVE] = row, steps[index]
        take_step(t, cells, child, steps[index])
        play_cards_made_safe(t, cells, here, child)
        _write_key(t, cells, run, child, stack.keys[index])
        expect(run, stack.seen, stack.keys[index])

    end = run.pooled
    for index in range(count):
        is_turn = ends_stage(t, steps[index])
        if _is_worth_keeping(t, cells, run, stack, children[index], stack.keys[index]):
            copy_state(children[index], stack.states[run.pooled])
            stack.turns[run.pooled] = turns + is_turn
            run.pooled += 1
            end += index < for_good
        else:
            stack.tally[turns, 1] += is_turn
    if run.pooled > end:
        stack.frames[run.frame, 0], stack.frames[run.frame, 1] = run.queued, end
        run.frame += 1
        run.queued = end


@helper
def _shuffle(cells: Cells, run: Run, state: Ints, steps: Ints) -> int:
    """The steps that are for good go last. Returns where they begin."""
    luck, for_good = run.nodes, len(steps)
    for last in range(len(steps) - 1, -1, -1):
        luck = mixed(luck) & 0x7FFFFFFF
        other = luck * (last + 1) >> 31
        steps[last], steps[other] = steps[other], steps[last]
        if _is_for_good(cells, state, steps[last]):
            for_good -= 1
            steps[last], steps[for_good] = steps[for_good], steps[last]
    return for_good


@helper
def _is_for_good(cells: Cells, state: Ints, step: int) -> bool:
    """A wrong guess would only change the order of the search."""
    source, target, size = unpacked(step)
    pile = cells[state[source]]
    return bool(source < TABLEAU or target == HOME or (size >= pile.run and pile.run < pile.height))


@helper
def _is_worth_keeping(
    t: Tables, cells: Cells, run: Run, stack: Stack, state: Ints, key: Ints
) -> bool:
    if t.out_of_cells or (state[MOVE] == DRAW and is_dead(stack.moment, cells, run, state)):
        return False
    if state[MOVE] == DRAW and _is_restricted(t, state):
        return True  # only its parent leads to it
    return adds(run, stack.seen, key, run.frame)


@helper
def _is_restricted(t: Tables, state: Ints) -> bool:
    """To the waste's moves: any other card move could have come before the turn of the stock."""
    return bool(t.draws_come_last and state[JUST_TURNED])


@helper
def _write_key(t: Tables, cells: Cells, run: Run, state: Ints, key: Ints) -> None:
    key[0], key[1] = search_key(t, cells, run, state)
    key[0] += _is_restricted(t, state)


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
