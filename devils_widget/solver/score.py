"""How promising a state looks. This steers the search, and has no bearing on what it proves."""

from .jit import helper
from .shapes import (
    FACE_DOWN,
    FIRST_TABLEAU_ROOT,
    REDEALS,
    RESERVE_ROOT,
    STOCK,
    TABLEAU,
    WASTE,
    Cells,
    Ints,
    Tables,
)

# Each weight for a game of one pass, then for one with redeals, where the waste matters less.
# benchmarks/tune.py finds them. `space_decay` is a percentage, taken for each further space.
WEIGHTS = {
    "space_early": [660, 899],
    "space_late": [566, 274],
    "space_decay": [77, 66],
    "tableau_card": [88, 134],
    "bottom_rank": [118, 154],
    "broken": [132, 222],
    "broken_low": [47, 32],
    "over_lane": [65, 165],
    "over_lane_gap": [26, 19],
    "over_any": [51, 46],
    "waste_card": [295, 271],
    "waste_low": [121, 92],
    "waste_buried": [167, 78],
    "reserve_card": [526, 492],
}


@helper
def card_score(t: Tables, cells: Cells, under: int, marked_card: int, builds: bool) -> int:
    """What one more card adds to a pile's score."""
    pile = cells[under]
    card = marked_card & (FACE_DOWN - 1)
    order = t.order[card]
    if pile.root == RESERVE_ROOT:
        return int(-t.reserve_card)
    if pile.root < FIRST_TABLEAU_ROOT:
        return int(-t.waste_card - t.waste_low * (12 - order) // 12)
    if pile.height == 0:
        return int(t.bottom_rank * order // 12 - t.tableau_card)

    score = -t.tableau_card
    lowest = min(pile.lowest[0], pile.lowest[1], pile.lowest[2], pile.lowest[3])
    if not builds:
        score -= t.broken + t.broken_low * (12 - lowest) // 12
    gap = order - pile.lowest[t.lane[card]]
    if gap > 0:
        score -= t.over_lane + t.over_lane_gap * gap // 12
    if lowest < order:
        score -= t.over_any
    return int(score)


@helper
def state_score(t: Tables, cells: Cells, state: Ints) -> int:
    stock = min(cells[state[STOCK]].height, t.full_stock)
    space = t.space_late + (t.space_early - t.space_late) * stock // t.full_stock
    score = 0
    for column in range(STOCK, t.homes):
        pile = cells[state[column]]
        score += pile.score
        if pile.height == 0 and column >= TABLEAU:
            score += space
            space = space * t.space_decay // 100
    if state[REDEALS] == 0:
        score -= t.waste_buried * cells[state[WASTE]].buried
    return score
