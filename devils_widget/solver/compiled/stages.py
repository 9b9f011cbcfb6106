"""One run of the search, at one width.

Depth-first search drowns in rearrangements of the tableau, so a run goes in stages, one for each
draw. A stage expands its best states, best first, and their draws seed the next stage. A run that
never had to leave a state out is a complete search.
"""

from .data import (
    CARDS_OUT,
    DRAW,
    HOME,
    JUST_TURNED,
    MOVE,
    NO_LIMIT,
    PARENT,
    REDEAL,
    REDEALS,
    RESERVE,
    STOCK,
    WASTE,
    Burial,
    Cells,
    Ints,
    Run,
    Tables,
)
from .frontier import admit, full_key, take_best
from .jit import entry, routine
from .moves import list_moves, make_move, unpacked
from .piles import copy_state
from .safe_cards import play_safe_cards, top_is_safe
from .waste_bound import lowest_stock

PAUSED, WON, ENDED = range(3)
# A state that can draw costs this much of a stage's effort; one that cannot, with the whole
# endgame still to play, costs 1.
DRAWING_COST = 8


@routine
def _is_new_pass(t: Tables, cells: Cells, run: Run, state: Ints, passes: Ints) -> bool:
    """Remember a state across stages. With no limit on redeals, this ends the search."""
    first, second = full_key(t, cells, state)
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
    burial: Burial,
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
    while steps > 0:
        steps -= 1
        if t.out_of_cells or run.expanded == len(trail) or (run.is_proof and run.cut_short):
            run.cut_short = run.out_of_room = True
            return ENDED
        if run.debt:
            paid = min(run.debt, steps + 1, node_limit - run.nodes)
            if paid == 0:
                return PAUSED
            run.debt -= paid
            run.nodes += paid
            steps -= paid - 1
            continue
        if run.admitted < run.seeds and run.effort < 0:
            state = pool[run.pooled]
            copy_state(seeds[run.admitted], state)
            play_safe_cards(t, cells, state)
            admit(t, cells, run, state, keys, slots, queue)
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
        here = pool[take_best(run, queue)]
        # Any other card move could have come before the draw, and a proof has tried it there.
        waste_only = run.is_proof != 0 and here[JUST_TURNED] != 0 and not t.strict_draw
        count = list_moves(t, cells, here, moves, t.moves_through_spaces, waste_only)
        trail[run.expanded, 0], trail[run.expanded, 1] = here[PARENT], here[MOVE]
        run.expanded += 1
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
            state[PARENT], state[MOVE] = run.expanded - 1, move
            make_move(t, cells, state, move)
            if turns_stock:
                cost = DRAWING_COST
                stock = cells[state[STOCK]].height
                if move == REDEAL or (run.is_proof and state[REDEALS] == NO_LIMIT):
                    run.seeds += _is_new_pass(t, cells, run, state, passes)
                elif burial.rounds:
                    run.seeds += stock >= lowest_stock(burial, cells, run, state[WASTE], stock)
                else:
                    run.seeds += 1
                continue
            # No safe move may be missed, since line.py works them out again. After a move between
            # two tableau piles, only the card uncovered can have become safe.
            source, target, _ = unpacked(move)
            may_free_others = target == HOME or state[RESERVE] != here[RESERVE]
            may_free_others |= source == WASTE and t.draw > 1
            if may_free_others or top_is_safe(t, cells, state, source):
                play_safe_cards(t, cells, state)
            admit(t, cells, run, state, keys, slots, queue)
        run.effort = max(run.effort - cost, 0)
    return PAUSED
