"""How promising a state looks. This steers the search, and has no bearing on what it proves."""

from .data import (
    FACE_DOWN,
    IN_WASTE,
    ON_TABLEAU,
    REDEALS,
    RESERVE,
    RESERVE_ROOT,
    STOCK,
    STOCK_ROOT,
    TABLEAU,
    UNDER_BREAK,
    WASTE,
    WASTE_ROOT,
    Cells,
    Tables,
)
from .jit import bit_count, entry, helper
from .pile_estimate import piles_needed
from .records import Ints

_DRAWS_AHEAD = 8
_SOON, _LATER = 14, 26  # draws


@helper
def _digging_cost(t: Tables, cells: Cells, under: int, card: int) -> int:
    """How tight the tableau will be when this waste card is played, even with the stock gone."""
    pile, bit = cells[under], 1 << card
    needed = piles_needed(pile.cards | bit, pile.twins | pile.cards & bit, bit)
    spare = t.free_cells - TABLEAU - needed
    return int(t.dig * needed + t.dig_tight * max(3 - spare, 0) + t.dig_full * max(1 - spare, 0))


@helper
def _piles_needed_after(cells: Cells, stock: int, draws: int, once: int, twice: int) -> int:
    rest = cells[stock - draws if cells[stock].height > draws else STOCK_ROOT]
    return piles_needed(once | rest.cards, twice | rest.twins | once & rest.cards, 0)


@helper
def card_score(t: Tables, cells: Cells, under: int, marked_card: int, builds: bool) -> int:
    """What one more card adds to a pile's score."""
    pile = cells[under]
    card = marked_card & (FACE_DOWN - 1)
    order = t.order[card]
    if pile.root == RESERVE_ROOT:
        return int(-t.reserve_card)
    if pile.root in (STOCK_ROOT, WASTE_ROOT):
        score = -t.waste_card - t.waste_low * (12 - order) // 12
        if pile.root == WASTE_ROOT and pile.height:
            score -= t.waste_twin * (pile.cards >> card & 1) + t.waste_depth * pile.height // 8
            score += t.waste_neighbour * (pile.cards & (t.rests_on[card] | t.carries[card]) != 0)
            score += t.waste_builds * (t.carries[card] >> pile.card & 1)
            score += t.waste_ascends * (t.rests_on[card] >> pile.card & 1)
        if pile.root == WASTE_ROOT and t.counts_piles:
            score -= _digging_cost(t, cells, under, card)
        return int(score - t.noise[IN_WASTE, card] * (pile.root == WASTE_ROOT))
    score = -t.tableau_card - t.noise[ON_TABLEAU, card]
    if pile.root >= t.free_cell_root:
        return int(score - t.free_cell)
    score -= t.face_down * (marked_card >= FACE_DOWN)
    if pile.height == 0:
        return int(score + t.bottom_rank * order // 12 + t.bottom_last * (order == 12))

    score -= t.twin_in_pile * (pile.cards >> card & 1)
    lowest = min(pile.lowest[0], pile.lowest[1], pile.lowest[2], pile.lowest[3])
    if not builds:
        score -= t.broken + t.broken_low * (12 - lowest) // 12
        score -= t.noise[UNDER_BREAK, pile.card & (FACE_DOWN - 1)]
    elif pile.run < pile.height:
        score -= t.run_on_break
    gap = order - pile.lowest[t.lane[card]]
    if gap > 0:
        score -= t.over_lane + t.over_lane_gap * gap // 12
    if lowest < order:
        score -= t.over_any
    return int(score)


@helper
def state_score(t: Tables, cells: Cells, state: Ints) -> int:
    stock, waste = cells[state[STOCK]], cells[state[WASTE]]
    score = stock.score + waste.score + cells[state[RESERVE]].score
    wanted = soon = 0
    for lane in range((len(state) - t.homes) // t.lane_size):
        tallest = state[t.homes + lane * t.lane_size]
        shortest = state[t.homes + (lane + 1) * t.lane_size - 1]
        wanted |= t.wanted[lane, tallest] | t.wanted[lane, shortest]
        soon |= t.soon[lane, tallest] | t.soon[lane, shortest]
        score -= t.uneven_homes * (tallest - shortest)

    to_come = min(stock.height, t.full_stock)
    space = t.space_late + (t.space_early - t.space_late) * to_come // t.full_stock
    taken = over_breaks = under_breaks = 0
    once, twice = waste.cards, waste.twins  # out of reach
    for column in range(t.free_cells, t.homes):
        score += cells[state[column]].score
    for column in range(TABLEAU, t.free_cells):
        pile = cells[state[column]]
        score += pile.score
        if pile.height == 0:
            score += space
            space = space * t.space_decay // 100
            continue
        taken |= t.takes[pile.root, pile.card]
        if pile.run < pile.height:
            over_breaks |= 1 << pile.run_base
            under_breaks |= pile.cards
            rooted = cells[pile.rooted]
            twice |= rooted.twins | once & rooted.cards
            once |= rooted.cards
    score += t.break_can_go * bit_count(over_breaks & taken)
    score -= t.wanted_in_pile * bit_count(under_breaks & wanted)
    score -= t.soon_in_pile * bit_count(under_breaks & soon)

    playable = taken | wanted
    score += t.places * bit_count(playable) + t.places_for_stock * bit_count(playable & stock.cards)
    score += t.waste_can_go * bit_count(taken & waste.cards)
    score -= t.wanted_in_waste * bit_count(wanted & waste.cards)
    score -= t.soon_in_waste * bit_count(soon & waste.cards)
    score += t.waste_late * waste.height * to_come // t.full_stock
    if state[REDEALS] == 0:
        score -= t.waste_buried * waste.buried

    if t.counts_piles:
        score -= t.piles_soon * _piles_needed_after(cells, state[STOCK], _SOON, once, twice)
        score -= t.piles_later * _piles_needed_after(cells, state[STOCK], _LATER, once, twice)
        score -= t.piles_at_last * piles_needed(once, twice, 0)

    coming = state[STOCK]
    for draws in range(min(stock.height, _DRAWS_AHEAD)):
        if playable >> cells[coming].card & 1:
            score += t.next_draw if draws == 0 else t.next_draws if draws < 3 else t.later_draws
        coming = cells[coming].under
    return int(score)


@entry
def score_each(t: Tables, cells: Cells, states: Ints, scores: Ints) -> None:
    for row in range(len(states)):
        scores[row] = state_score(t, cells, states[row])
