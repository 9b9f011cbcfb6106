"""The steps that a search takes. docs/proofs.md shows that they miss no win.

A *step* is a move, or one of two short series of moves:

- from ``STOCK`` to any pile but the waste: turn the stock ``size`` times, and play the top card;
- with ``THEN_HOME`` added: split a run, and play home the card that is uncovered.
"""

from .data import DRAW, HOME, NO_MOVE, REDEAL, STOCK, TABLEAU, WASTE, Cells, Tables
from .jit import helper, routine
from .moves import home_for, list_moves, make_move, may_lay, packed, unpacked
from .piles import beneath
from .records import Ints

THEN_HOME = 1 << 30


@helper
def is_one_move(step: int) -> bool:
    return step < THEN_HOME and (step & 255 != STOCK or step == DRAW)


@helper
def first_move(cells: Cells, state: Ints, step: int) -> tuple[int, int]:
    """The move that begins a step, and the step that is left, which may be NO_MOVE."""
    if is_one_move(step):
        return step, NO_MOVE
    source, target, size = unpacked(step)
    if step >= THEN_HOME:
        return step - THEN_HOME, packed(source, HOME, 1)
    turn = DRAW if cells[state[STOCK]].height else REDEAL
    return turn, packed(STOCK, target, size - 1) if size > 1 else packed(WASTE, target, 1)


@helper
def take_step(t: Tables, cells: Cells, state: Ints, step: int) -> None:
    while step:
        move, step = first_move(cells, state, step)
        make_move(t, cells, state, move)


def most_moves_in(steps: list[int]) -> int:
    return sum(
        2 if step >= THEN_HOME else 1 + (step >> 16) * (step & 255 == STOCK) for step in steps
    )


@helper
def list_steps(t: Tables, cells: Cells, state: Ints, steps: Ints, waste_only: bool) -> int:
    """Write the steps, and count them."""
    count = list_moves(t, cells, state, steps, t.moves_through_spaces, waste_only)
    if t.splits_to_go_home:
        count = _keep_useful_splits(t, cells, state, steps, count)
    if t.turns_to_play and count and steps[count - 1] in (DRAW, REDEAL):
        count = _add_turns_and_plays(t, cells, state, steps, count - 1)
    return count


@routine
def _keep_useful_splits(t: Tables, cells: Cells, state: Ints, steps: Ints, count: int) -> int:
    kept = 0
    for step in steps[:count]:
        source, target, size = unpacked(step)
        if source >= TABLEAU and target != HOME and size < cells[state[source]].run:
            if not home_for(t, state, cells[beneath(cells, state[source], size)].card):
                continue
            step += THEN_HOME
        steps[kept] = step
        kept += 1
    return kept


@routine
def _add_turns_and_plays(t: Tables, cells: Cells, state: Ints, steps: Ints, count: int) -> int:
    """Go through the rest of this pass, and all of the next. Later passes only repeat that one."""
    waste, stock = state[WASTE], state[STOCK]
    start = cells[waste].height
    total = start + cells[stock].height
    for index in range(start - 1, -1, -1):
        t.turning_order[index], waste = cells[waste].card, cells[waste].under
    for index in range(start, total):
        t.turning_order[index], stock = cells[stock].card, cells[stock].under

    height, turns = start, 0
    while height < total:
        height, turns = min(height + t.draw, total), turns + 1
        count = _add_plays(t, cells, state, steps, count, t.turning_order[height - 1], turns)
    turns += 1  # the redeal
    # If the draws fall as they did in this pass, only those before its start are new.
    for height in range(t.draw, total if start % t.draw else start, t.draw):
        turns += 1
        count = _add_plays(t, cells, state, steps, count, t.turning_order[height - 1], turns)
    return count


@routine
def _add_plays(
    t: Tables, cells: Cells, state: Ints, steps: Ints, count: int, card: int, turns: int
) -> int:
    if home_for(t, state, card):
        steps[count] = packed(STOCK, HOME, turns)
        count += 1
    empty_kinds = 0
    for target in range(TABLEAU, t.homes):
        onto = cells[state[target]]
        if may_lay(t, cells, card, state[target]):
            if onto.height == 0:
                if empty_kinds >> onto.root & 1:
                    continue
                empty_kinds |= 1 << onto.root
            steps[count] = packed(STOCK, target, turns)
            count += 1
    return count
