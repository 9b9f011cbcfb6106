"""One run of the search, at one width.

Depth-first search drowns in rearrangements of the tableau, so a run goes in stages, one for each
draw. A stage expands its best states, best first, and their draws seed the next stage. A run that
never had to leave a state out is a complete search.
"""

import numpy as np

from .jit import entry, helper, routine
from .piles import copy_state, key_of, mixed
from .play import list_moves, make_move, unpacked
from .pruning import play_safe_cards, top_is_safe
from .score import state_score
from .shapes import (
    CARDS_OUT,
    DRAW,
    HOME,
    MOVE,
    PARENT,
    REDEAL,
    REDEALS,
    Cells,
    Ints,
    Run,
    Tables,
)

PAUSED, WON, ENDED = range(3)
# A state that can draw costs this much of a stage's effort; one that cannot, with the whole
# endgame still to play, costs 1.
DRAWING_COST = 8
_INDEX_BITS = 32

RUN = np.dtype(
    [
        (name, np.int64)
        for name in (
            "width",
            "nodes",  # states expanded
            "effort",  # what is left of this stage's
            "seeds",
            "admitted",  # how many of the seeds have entered the pool
            "pooled",
            "earlier",  # states pooled by earlier stages: `slots` up to this one are free again
            "queued",
            "redealt",
            "cut_short",  # a state was left out, so the run proves nothing
            "out_of_room",
        )
    ]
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
def _dequeue(run: Run, queue: Ints) -> int:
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
    return best


@helper
def _full_key(t: Tables, cells: Cells, state: Ints) -> tuple[int, int]:
    first, second = key_of(t, cells, state)
    return first + mixed(-2 - state[REDEALS]), second


@helper
def _admit(
    t: Tables, cells: Cells, run: Run, state: Ints, keys: Ints, slots: Ints, queue: Ints
) -> None:
    """Keep the state just past the end of the pool, unless this stage has seen it."""
    first, second = _full_key(t, cells, state)
    slot = first & (len(slots) - 1)
    while slots[slot] > run.earlier:
        index = slots[slot] - run.earlier - 1
        if keys[index, 0] == first and keys[index, 1] == second:
            return
        slot = (slot + 1) & (len(slots) - 1)
    if run.pooled + 1 == len(keys):
        run.cut_short = True
        return
    keys[run.pooled, 0], keys[run.pooled, 1] = first, second
    _enqueue(run, queue, (state_score(t, cells, state) << _INDEX_BITS) - run.pooled)
    run.pooled += 1
    slots[slot] = run.earlier + run.pooled


@routine
def _is_new_pass(t: Tables, cells: Cells, run: Run, state: Ints, passes: Ints) -> bool:
    """Remember a state just after a redeal. With no limit on redeals, this ends the search."""
    first, second = _full_key(t, cells, state)
    slot = first & (len(passes) - 1)
    while passes[slot, 0] or passes[slot, 1]:
        if passes[slot, 0] == first and passes[slot, 1] == second:
            return False
        slot = (slot + 1) & (len(passes) - 1)
    if 2 * run.redealt >= len(passes):
        run.cut_short = True
        return False
    passes[slot, 0], passes[slot, 1] = first, second
    run.redealt += 1
    return True


@entry
def advance(
    t: Tables,
    cells: Cells,
    run: Run,
    seeds: Ints,
    pool: Ints,
    keys: Ints,
    slots: Ints,
    queue: Ints,
    passes: Ints,
    trail: Ints,
    moves: Ints,
    steps: int,
    node_limit: int,
) -> int:
    """Carry a run on for so many steps. After a win, the trail's last row is the won state's."""
    for _ in range(steps):
        if t.out_of_cells or run.nodes == len(trail):
            run.cut_short = run.out_of_room = True
            return ENDED
        if run.admitted < run.seeds and run.effort < 0:
            state = pool[run.pooled]
            copy_state(seeds[run.admitted], state)
            play_safe_cards(t, cells, state)
            _admit(t, cells, run, state, keys, slots, queue)
            run.admitted += 1
            continue
        if run.effort < 0:
            run.seeds = run.admitted = 0
            run.effort = DRAWING_COST * run.width
        if run.queued == 0 or run.effort == 0:
            run.cut_short |= run.queued > 0
            if run.seeds == 0:
                return ENDED
            run.earlier += run.pooled
            run.pooled = run.queued = 0
            run.effort = -1  # the seeds come first
            continue

        if run.nodes == node_limit:
            return PAUSED
        here = pool[-_dequeue(run, queue) & (1 << _INDEX_BITS) - 1]
        count = list_moves(t, cells, here, moves, t.moves_through_spaces)
        trail[run.nodes, 0], trail[run.nodes, 1] = here[PARENT], here[MOVE]
        run.nodes += 1
        if here[CARDS_OUT] == 0:
            return WON

        cost = 1
        for move in moves[:count]:
            turns_stock = move in (DRAW, REDEAL)
            if turns_stock and run.seeds == len(seeds):
                run.cut_short = True
                continue
            state = seeds[run.seeds] if turns_stock else pool[run.pooled]
            copy_state(here, state)
            state[PARENT], state[MOVE] = run.nodes - 1, move
            make_move(t, cells, state, move)
            if turns_stock:
                run.seeds += move == DRAW or _is_new_pass(t, cells, run, state, passes)
                cost = DRAWING_COST
                continue
            # Only a card gone home or one just uncovered can make another safe.
            source, target, _ = unpacked(move)
            if target == HOME or top_is_safe(t, cells, state, source):
                play_safe_cards(t, cells, state)
            _admit(t, cells, run, state, keys, slots, queue)
        run.effort = max(run.effort - cost, 0)
    return PAUSED
