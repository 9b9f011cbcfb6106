"""What the network in outlook.py is told about a state.

A *feature* is one fact, such as "a nine lies third from the top of the waste", as a number. Facts
about cards go on their suit's list, and never name the suit. Of the stock, only what is in it
counts, and never its order. Any change here needs ``benchmarks/train.py`` to be run again.
"""

from typing import Annotated

import numpy as np

from .data import CARDS_OUT, STOCK, TABLEAU, WASTE, Cells, Tables
from .jit import bit_count, helper, routine
from .pile_estimate import piles_needed
from .records import Ints

# The lists: one for each suit, one that every suit hears too, and one for the table as a whole.
EVERY_SUIT, WHOLE_TABLE, LISTS = 4, 5, 6
LONGEST_LIST = 104

# The families of features. Each has a block of numbers.
(
    _RANK_IN_PILE,
    _WAIT_IN_PILE,
    _RUN,
    _RANK_IN_WASTE,
    _WAIT_IN_WASTE,
    _ORDER_IN_WASTE,
    _TWINS,
    _NEIGHBOURS,
    _CONTEXT,
    _COUNT,
    _FAMILIES,
) = range(11)
_BLOCK = 2048
FEATURES = _FAMILIES * _BLOCK

# Roughly where a card is.
_HOME, _IN_STOCK, _HIGH_IN_WASTE, _LOW_IN_WASTE, _ON_TOP, _IN_RUN, _TOP_ON_BREAK = range(7)
_RUN_ON_BREAK, _BURIED, _PLACES = range(7, 10)
_PAIRS_OF_PLACES = _PLACES * (_PLACES + 1) // 2


class Description:
    lists: Annotated[Ints, np.int16, (LISTS, LONGEST_LIST)]
    lengths: Annotated[Ints, np.int16, LISTS]
    places: Annotated[Ints, np.int8, (52, 2)]  # of each card and its twin


@helper
def _note(d: Description, list_: int, family: int, index: int) -> None:
    d.lists[list_, d.lengths[list_]] = family * _BLOCK + index
    d.lengths[list_] += 1


@helper
def _place(d: Description, card: int, place: int) -> None:
    d.places[card, 1], d.places[card, 0] = d.places[card, 0], place


@helper
def _roughly(count: int) -> int:
    """From 0 to 7, in steps that grow."""
    return count if count < 4 else 4 + (count > 5) + (count > 8) + (count > 13)


@helper
def _wait(t: Tables, state: Ints, card: int) -> int:
    """From 0 to 11: how far the card is from going home, and whether its twin has gone."""
    order, tallest = t.order[card], t.homes + 2 * t.lane[card]
    is_second = order < state[tallest]
    return int(6 * is_second + min(order - state[tallest + is_second], 5))


@helper
def _describe_pile(
    t: Tables, cells: Cells, state: Ints, pile: int, taken: int, d: Description
) -> int:
    """Returns the number of its breaks."""
    breaks = above = 0
    length = cells[pile].run
    while cells[pile].height:
        cell = cells[pile]
        card, is_foot, beneath = cell.card, cell.run == 1, min(cells[cell.rooted].height, 3)
        kind = 16 * min(breaks, 3) + 4 * beneath + 2 * is_foot + (above == 0)
        suit = t.lane[card]
        _note(d, suit, _RANK_IN_PILE, 13 * kind + t.order[card])
        _note(d, suit, _WAIT_IN_PILE, 12 * kind + _wait(t, state, card))
        if breaks:
            _place(d, card, _BURIED)
        else:
            _place(d, card, _ON_TOP + (above > 0) + 2 * (beneath > 0))
        pile, above = cell.under, above + 1
        if is_foot:
            blocks = cells[pile].lowest[suit] < t.order[card]
            run = 8 * (kind >> 2) + _roughly(length)
            _note(d, suit, _RUN, 4 * run + 2 * blocks + (taken >> card & 1))
            breaks, length = breaks + (beneath > 0), cells[pile].run
    return breaks


@helper
def _describe_waste(t: Tables, cells: Cells, state: Ints, taken: int, d: Description) -> int:
    """Returns the most piles that digging out any of its cards will need."""
    pile = state[WASTE]
    tightest = 0
    for depth in range(cells[pile].height):
        cell = cells[pile]
        card, pile = cell.card, cell.under
        suit, under, deep = t.lane[card], cells[pile], _roughly(depth)
        _place(d, card, _HIGH_IN_WASTE if depth < 4 else _LOW_IN_WASTE)
        _note(d, suit, _RANK_IN_WASTE, 13 * (8 * deep + _roughly(under.height)) + t.order[card])
        _note(
            d, suit, _WAIT_IN_WASTE, 12 * (2 * deep + (taken >> card & 1)) + _wait(t, state, card)
        )
        needed = piles_needed(cell.cards, cell.twins, 1 << card)
        tightest = max(tightest, needed)
        order = 2 * min(needed, 15) + (under.lowest[suit] < t.order[card])
        order = 2 * order + (under.cards >> card & 1)
        order = 2 * order + (under.cards & t.carries[card] != 0)
        order = 2 * order + (under.cards & t.rests_on[card] != 0)
        _note(d, suit, _ORDER_IN_WASTE, 2 * order + (under.height and under.card == card - 1))
    return tightest


@helper
def _describe_twins(d: Description) -> None:
    for suit in range(4):
        lower = 0
        for order in range(13):
            one, other = d.places[13 * suit + order, 0], d.places[13 * suit + order, 1]
            pair = max(one, other) * (max(one, other) + 1) // 2 + min(one, other)
            _note(d, suit, _TWINS, 13 * pair + order)
            if order:
                _note(d, suit, _NEIGHBOURS, _PAIRS_OF_PLACES * lower + pair)
            lower = pair


@routine
def describe(t: Tables, cells: Cells, state: Ints, d: Description) -> None:
    stock, waste = cells[state[STOCK]], cells[state[WASTE]]
    for list_ in range(LISTS):
        d.lengths[list_] = 0
    for card in range(52):
        d.places[card, 0] = _IN_STOCK * (stock.cards >> card & 1)
        d.places[card, 1] = _IN_STOCK * (stock.twins >> card & 1)

    spaces = taken = feet = breaks = wanted = 0
    once, twice = waste.cards, waste.twins  # out of reach
    for column in range(TABLEAU, t.homes):
        top = cells[state[column]]
        if top.height:
            rooted = cells[top.rooted]
            taken |= t.takes[top.root, top.card]
            feet |= (rooted.height == 0) << top.run_base
            once, twice = once | rooted.cards, twice | rooted.twins | once & rooted.cards
        else:
            spaces += 1
    for home in range(8):
        wanted |= t.wanted[home // 2, state[t.homes + home]]
    for column in range(TABLEAU, t.homes):
        breaks += _describe_pile(t, cells, state, state[column], taken, d)
    tightest = _describe_waste(t, cells, state, taken, d)
    _describe_twins(d)

    stage, playable = min(stock.height, 63) // 8, taken | wanted
    outs = bit_count(playable & stock.cards) + bit_count(playable & stock.twins)
    with_stock = once | stock.cards, twice | stock.twins | once & stock.cards
    counts = (
        min(spaces, 7) + 8 * min(bit_count(feet & taken), 2),
        int(np.int64(waste.height)),  # numba wants them all of one type
        breaks,
        tightest,
        piles_needed(once, twice, 0),
        piles_needed(with_stock[0], with_stock[1], 0) // 2,
        20 * outs // max(stock.height, 1),
    )
    for number, count in enumerate(counts):
        index = 256 * number + 32 * stage + min(count, 31)
        _note(d, WHOLE_TABLE, _COUNT, index)
        if number < 3:
            _note(d, EVERY_SUIT, _CONTEXT, index)
    _note(d, WHOLE_TABLE, _COUNT, 256 * len(counts) + stock.height)
    _note(d, WHOLE_TABLE, _COUNT, 256 * len(counts) + 128 + state[CARDS_OUT])
