"""One run of beam search, at one beam width. docs/search.md follows a step of it.

Depth-first search drowns in rearrangements of the tableau, so a run goes in stages, one for each
draw. A stage expands its best states, best first, and their draws seed the next stage. A run that
never had to leave a state out is a complete search.

Where turning the stock is part of a step, there is a stage for each card played from the waste.
"""

from typing import NamedTuple

from .data import (
    CARDS_OUT,
    DRAW,
    JUST_TURNED,
    MOVE,
    NO_LIMIT,
    PARENT,
    REDEAL,
    REDEALS,
    RESERVE,
    STOCK,
    WASTE,
    Cells,
    Run,
    Tables,
)
from .frontier import Frontier, admit, empty_frontier, take_best
from .jit import entry, helper, inlined, routine
from .keys import search_key
from .moment import Moment
from .piles import copy_state
from .records import Ints
from .safe_cards import play_cards_made_safe, play_safe_cards
from .steps import list_steps, take_step
from .waste_bound import is_dead

# A run's phases. Each stage is SEEDING and then EXPANDING; the last two are final.
SEEDING, EXPANDING, WON, ENDED = range(4)
# A state that can draw costs this much of a stage's effort; one that cannot, with the whole
# endgame still to play, costs 1.
DRAWING_COST = 8


class Room(NamedTuple):
    """All that a run works in, besides its cells."""

    frontier: Frontier
    seeds: Ints  # the states that will begin the next stage
    passes: Ints  # a transposition table of the states that could come round again
    trail: Ints  # the parent and the move of each state expanded, to trace a win back by
    moves: Ints  # those of the state being expanded
    moment: Moment  # for the waste test


@entry
def advance(t: Tables, cells: Cells, run: Run, room: Room, steps: int, node_limit: int) -> int:
    """Carry a run on for so many steps. After a win, the trail's last row is the won state's.

    Returns the steps that are left if the run has paused, and else 0.
    """
    while steps > 0 and run.phase in (SEEDING, EXPANDING):
        steps -= 1
        if t.out_of_cells or run.expanded == len(room.trail) or (run.is_proof and run.cut_short):
            run.cut_short = run.out_of_room = True
            run.phase = ENDED
        elif run.debt:
            if run.nodes == node_limit:
                return 0
            steps -= pay_debt(run, steps + 1, node_limit) - 1
        elif run.phase == SEEDING:
            _admit_a_seed(t, cells, run, room)
        elif run.queued == 0 or run.effort == 0:
            run.is_paused = run.pauses and not run.is_paused
            if run.is_paused:
                return steps + 1
            _end_stage(run)
        elif run.nodes == node_limit:
            return 0
        else:
            _expand_best(t, cells, run, room)
    return 0


@helper
def pay_debt(run: Run, steps: int, node_limit: int) -> int:
    """Count work that has been done, at a step a node. Returns the steps that it took."""
    paid = min(run.debt, steps, node_limit - run.nodes)
    run.debt -= paid
    run.nodes += paid
    return paid


@inlined
def _admit_a_seed(t: Tables, cells: Cells, run: Run, room: Room) -> None:
    state = room.frontier.pool[run.pooled]
    copy_state(room.seeds[run.admitted], state)
    play_safe_cards(t, cells, state)
    admit(t, cells, run, room.frontier, state)
    run.admitted += 1
    if run.admitted == run.seeds:
        run.seeds = run.admitted = 0
        run.effort = DRAWING_COST * run.beam_width
        run.phase = EXPANDING


@inlined
def _end_stage(run: Run) -> None:
    run.cut_short |= run.queued > 0
    run.refused = 0
    empty_frontier(run)
    run.phase = SEEDING if run.seeds else ENDED


@inlined
def _expand_best(t: Tables, cells: Cells, run: Run, room: Room) -> None:
    here = room.frontier.pool[take_best(run, room.frontier.queue)]
    room.trail[run.expanded, 0], room.trail[run.expanded, 1] = here[PARENT], here[MOVE]
    run.expanded += 1
    run.nodes += 1
    if here[CARDS_OUT] == 0:
        run.phase = WON
        return
    if is_furthest_yet(cells, run, here):
        run.furthest = run.expanded - 1

    # Any other card move could have come before the draw, and a proof has tried it there.
    waste_only = run.is_proof and t.draws_come_last and here[JUST_TURNED] != 0
    count = list_steps(t, cells, here, room.moves, waste_only)
    cost = 1
    for move in room.moves[:count]:
        is_seed = ends_stage(t, move)
        if is_seed and run.seeds == len(room.seeds):
            run.cut_short = True
            run.refused += 1
            continue
        child = room.seeds[run.seeds] if is_seed else room.frontier.pool[run.pooled]
        copy_state(here, child)
        child[PARENT], child[MOVE] = run.expanded - 1, move
        take_step(t, cells, child, move)
        if is_seed:
            cost = DRAWING_COST
            is_seeded = _is_worth_seeding(t, cells, run, room, child)
            run.seeds += is_seeded
            run.refused += not is_seeded
        else:
            play_cards_made_safe(t, cells, here, child)
            admit(t, cells, run, room.frontier, child)
    run.effort = max(run.effort - cost, 0)


@helper
def ends_stage(t: Tables, step: int) -> bool:
    return step & 255 <= WASTE if t.turns_to_play else step in (DRAW, REDEAL)


@helper
def is_furthest_yet(cells: Cells, run: Run, state: Ints) -> bool:
    """Furthest is most cards home; but where the waste test ends lines, it is most draws first."""
    stock = cells[state[STOCK]].height
    to_play = stock + cells[state[WASTE]].height + cells[state[RESERVE]].height
    behind = stock if run.tests_waste else 0
    merit = -(((behind << 10 | state[CARDS_OUT]) << 10 | to_play) << 10 | stock)
    if merit <= run.furthest_merit and run.furthest_out:
        return False
    run.furthest_merit, run.furthest_out = merit, state[CARDS_OUT]
    return True


@inlined
def _is_worth_seeding(t: Tables, cells: Cells, run: Run, room: Room, state: Ints) -> bool:
    if t.turns_to_play:
        return True  # it has fewer cards to turn than any state before it
    if state[MOVE] == REDEAL or (run.is_proof and state[REDEALS] == NO_LIMIT):
        return _is_new_pass(t, cells, run, state, room.passes)
    return not is_dead(room.moment, cells, run, state)


@routine
def _is_new_pass(t: Tables, cells: Cells, run: Run, state: Ints, passes: Ints) -> bool:
    """Remember a state across stages. With no limit on redeals, this ends the search."""
    first, second = search_key(t, cells, run, state)
    slot = first & (len(passes) - 1)
    while passes[slot, 0] or passes[slot, 1]:
        if passes[slot, 0] == first and passes[slot, 1] == second:
            return False
        slot = (slot + 1) & (len(passes) - 1)
    if 2 * run.passes >= len(passes):
        run.cut_short = True
        return False
    passes[slot, 0], passes[slot, 1] = first, second
    run.passes += 1
    return True
