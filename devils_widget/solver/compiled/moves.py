"""The rules as the compiled solver plays them: which moves there are, and what each does."""

from .data import (
    CARDS_OUT,
    DRAW,
    FACE_DOWN,
    HOME,
    JUST_TURNED,
    REDEAL,
    REDEALS,
    RESERVE,
    RUN,
    STOCK,
    TABLEAU,
    WASTE,
    WHOLE,
    Cells,
    Tables,
)
from .jit import helper, routine
from .piles import beneath, pushed
from .records import Ints


@helper
def packed(source: int, target: int, size: int) -> int:
    return source | target << 8 | size << 16


@helper
def unpacked(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 255, move >> 16


@helper
def home_for(t: Tables, state: Ints, card: int) -> int:
    """The column of a foundation that takes the card, or 0. A lane's tallest comes first."""
    first = t.homes + t.lane[card] * t.lane_size
    for column in range(first, first + t.lane_size):
        if state[column] == t.order[card]:
            return column
    return 0


@helper
def may_lift(t: Tables, cells: Cells, pile: int, size: int) -> bool:
    top = cells[pile]
    groups = t.groups[top.root]
    as_group = groups == RUN or (groups == WHOLE and size == top.height)
    return bool(size <= top.run and (size == 1 or as_group))


@helper
def may_lay(t: Tables, cells: Cells, card: int, pile: int) -> bool:
    top = cells[pile]
    if top.height == 0:
        return bool(t.space_takes[top.root] >> card & 1)
    return bool(t.supports[top.root, card] >> top.card & 1)


@routine
def list_moves(
    t: Tables, cells: Cells, state: Ints, moves: Ints, through_spaces: bool, waste_only: bool
) -> int:
    """Write the legal moves, with the stock's last, and count them.

    Left out are those that only choose between free cells, or spaces of one kind, or that swap such
    piles. With ``through_spaces``, a run that could be moved card by card counts as one more move.
    """
    spaces = free_cells = first_spaces = kinds_with_space = tops = 0
    for column in range(TABLEAU, t.homes):
        top = cells[state[column]]
        if top.height:
            tops |= 1 << top.card
            continue
        spaces += column < t.free_cells and t.parks_in_spaces
        free_cells += column >= t.free_cells
        if not kinds_with_space >> top.root & 1:
            kinds_with_space |= 1 << top.root
            first_spaces |= 1 << column
    room = free_cells + 1 << spaces if through_spaces else 1
    room_for_a_space = room >> 1 if spaces else room

    count = 0
    productive = False
    for source in range(WASTE, WASTE + 1 if waste_only else t.homes):
        pile = lowest = state[source]
        top = cells[pile]
        if top.height and home_for(t, state, top.card):
            moves[count] = packed(source, HOME, 1)
            count += 1
            productive = True
        for size in range(1, top.run + 1):
            card, lowest = cells[lowest].card, cells[lowest].under
            legal = may_lift(t, cells, pile, size)
            if not (legal or size <= room) or not (first_spaces or t.rests_on[card] & tops):
                continue
            whole = source >= TABLEAU and size == top.height
            for target in range(TABLEAU, t.homes if size == 1 else t.free_cells):
                onto = cells[state[target]]
                if target == source or not may_lay(t, cells, card, state[target]):
                    continue
                if onto.height == 0 and (
                    not first_spaces >> target & 1
                    or (whole and onto.root == top.root)
                    or not (legal or size <= room_for_a_space)
                ):
                    continue
                moves[count] = packed(source, target, size)
                count += 1
                if legal and target < t.free_cells:
                    productive |= onto.height > 0 if whole else size == top.run

    if cells[state[STOCK]].height:
        if not (t.strict_draw and productive):
            moves[count] = DRAW
            count += 1
    elif cells[state[WASTE]].height and state[REDEALS] != 0:
        moves[count] = REDEAL
        count += 1
    return count


@routine
def make_move(t: Tables, cells: Cells, state: Ints, move: int) -> None:
    if t.out_of_cells:
        return  # the state is spoilt, and may not hold the cards to be moved
    source, target, size = unpacked(move)
    state[JUST_TURNED] = source == STOCK or target == STOCK
    if state[JUST_TURNED]:
        height = cells[state[source]].height
        for _ in range(min(t.draw, height) if move == DRAW else height):
            top = cells[state[source]]
            state[target] = pushed(t, cells, state[target], top.card)
            state[source] = top.under
        if move == REDEAL and state[REDEALS] > 0:
            state[REDEALS] -= 1
        return

    pile = state[source]
    if target == HOME:
        state[home_for(t, state, cells[pile].card)] += 1
        state[CARDS_OUT] -= 1
    else:
        for depth in range(size - 1, -1, -1):
            card = cells[beneath(cells, pile, depth)].card
            state[target] = pushed(t, cells, state[target], card)

    left = beneath(cells, pile, size)
    top = cells[left]
    if top.height and top.card >= FACE_DOWN:
        left = pushed(t, cells, top.under, top.card - FACE_DOWN)
    elif top.height == 0 and t.reserve_fills and TABLEAU <= source < t.free_cells:
        reserve = cells[state[RESERVE]]
        if reserve.height:
            left = pushed(t, cells, left, reserve.card)
            state[RESERVE] = reserve.under
    state[source] = left
