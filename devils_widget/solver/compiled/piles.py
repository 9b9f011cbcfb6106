"""Piles as shared cells."""

import numpy as np

from .data import FACE_DOWN, STOCK, Cells, Tables
from .jit import entry, helper, routine
from .records import Ints
from .score import card_score


@helper
def mixed(number: int) -> int:
    """SplitMix64's scrambler. It is unsigned, since the compiler assumes no signed overflow."""
    x = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(x ^ x >> np.uint64(31)))


@helper
def _blank_cell(t: Tables, cells: Cells) -> int:
    index: int = t.cells_used
    t.cells_used += 1
    cell = cells[index]
    cell.key[0] = mixed(2 * index + 1)
    cell.key[1] = mixed(2 * index + 2)
    cell.first_child = cell.sibling = 0
    return index


@routine
def _new_cell(t: Tables, cells: Cells, under: int, marked_card: int) -> int:
    if t.cells_used == len(cells):
        t.out_of_cells = True
        return 0
    index = _blank_cell(t, cells)
    cell, pile = cells[index], cells[under]
    card = marked_card & (FACE_DOWN - 1)
    builds = pile.run > 0 and (t.supports[pile.root, card] >> pile.card) & 1 == 1
    cell.under = under
    cell.card = marked_card
    cell.root = pile.root
    cell.height = pile.height + 1
    cell.run = 0 if marked_card >= FACE_DOWN else pile.run + 1 if builds else 1
    cell.run_base = pile.run_base if builds else card
    cell.rooted = pile.rooted if builds else under
    cell.cards = pile.cards | 1 << card
    cell.twins = pile.twins | pile.cards & 1 << card
    cell.lowest_stock = -1
    cell.score = pile.score + card_score(t, cells, under, marked_card, builds)
    for each in range(4):
        cell.lowest[each] = pile.lowest[each]
    lane, order = t.lane[card], t.order[card]
    cell.buried = pile.buried + (pile.lowest[lane] < order)
    cell.lowest[lane] = min(pile.lowest[lane], order)
    return index


@routine
def pushed(t: Tables, cells: Cells, under: int, marked_card: int) -> int:
    """The pile with one more card."""
    if under < t.roots:
        if t.bottoms[under, marked_card] == 0:
            t.bottoms[under, marked_card] = _new_cell(t, cells, under, marked_card)
        return int(t.bottoms[under, marked_card])
    child: int = cells[under].first_child
    while child and cells[child].card != marked_card:
        child = cells[child].sibling
    if child == 0:
        child = _new_cell(t, cells, under, marked_card)
        if child:
            cells[child].sibling = cells[under].first_child
            cells[under].first_child = child
    return child


@helper
def beneath(cells: Cells, pile: int, count: int) -> int:
    """The pile without its top cards."""
    for _ in range(count):
        pile = cells[pile].under
    return pile


@helper
def copy_state(source: Ints, target: Ints) -> None:
    for column in range(len(source)):
        target[column] = source[column]


@entry
def load(t: Tables, cells: Cells, cards: Ints, state: Ints) -> None:
    """Forget all cells, and lay out the cards: rows of (column, marked card), bottom first.

    The stock must come first: the score counts on its cells being numbered in order.
    """
    t.cells_used, t.out_of_cells = 0, False
    for root in range(t.roots):
        cell = cells[_blank_cell(t, cells)]
        cell.root = cell.under = cell.rooted = root
        cell.card = FACE_DOWN
        cell.height = cell.run = cell.buried = cell.score = cell.lowest_stock = 0
        cell.cards = cell.twins = 0
        for lane in range(4):
            cell.lowest[lane] = 13
        for card in range(2 * FACE_DOWN):
            t.bottoms[root, card] = 0
    for column in range(STOCK, t.homes):
        state[column] = t.root_of[column]
    for index in range(len(cards)):
        column = cards[index, 0]
        state[column] = pushed(t, cells, state[column], cards[index, 1])
