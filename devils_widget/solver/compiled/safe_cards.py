"""Safe foundation moves, which are made without a search. docs/proofs.md has the argument."""

from .data import HOME, MOVE, NO_MOVE, RESERVE, STOCK, WASTE, Cells, Tables
from .jit import helper, routine
from .moves import make_move, packed, unpacked
from .records import Ints
from .steps import is_one_move


@helper
def _shortest_home(t: Tables, state: Ints, card: int) -> int:
    return int(state[t.homes + (t.lane[card] + 1) * t.lane_size - 1])


@routine
def _nothing_needs(t: Tables, state: Ints, card: int) -> bool:
    """Whether each card that could lie on this one is home, or lower and as free to go."""
    waiting, order = 1 << card, t.order[card]
    while waiting:
        carried = 0
        for each in range(52):
            if waiting >> each & 1:
                carried |= t.carries[each]
        waiting = 0
        for each in range(52):
            if carried >> each & 1 and _shortest_home(t, state, each) <= t.order[each]:
                if t.order[each] > order or _shortest_home(t, state, each) < t.order[each]:
                    return False
                waiting |= 1 << each
        order -= 1
    return True


@helper
def top_is_safe(t: Tables, cells: Cells, state: Ints, column: int) -> bool:
    top = cells[state[column]]
    if top.height == 0 or not (t.plays_safe_waste_card if column == WASTE else t.plays_safe_cards):
        return False
    card = top.card
    return _shortest_home(t, state, card) == t.order[card] and _nothing_needs(t, state, card)


@routine
def safe_move(t: Tables, cells: Cells, state: Ints) -> int:
    for column in range(WASTE, t.homes):
        if top_is_safe(t, cells, state, column):
            return packed(column, HOME, 1)
    return NO_MOVE


@routine
def play_safe_cards(t: Tables, cells: Cells, state: Ints) -> None:
    while True:
        move = safe_move(t, cells, state)
        if move == NO_MOVE or t.out_of_cells:
            return
        make_move(t, cells, state, move)


@helper
def play_cards_made_safe(t: Tables, cells: Cells, parent: Ints, child: Ints) -> None:
    """After the step from a parent that had none. line.py works them out again, so none is missed.

    After a move between two tableau piles, only the card uncovered can have become safe.
    """
    source, target, _ = unpacked(child[MOVE])
    may_free_others = (
        target == HOME or not is_one_move(child[MOVE]) or child[RESERVE] != parent[RESERVE]
    )
    may_free_others |= source == STOCK or (source == WASTE and not t.plays_safe_waste_card)
    if may_free_others or top_is_safe(t, cells, child, source):
        play_safe_cards(t, cells, child)
