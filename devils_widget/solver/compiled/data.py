"""The kernel's data.

A *card* is ``13 * suit + order``, where the order counts ranks from the base.

A *cell* is a pile: one card on the pile beneath it. Each distinct pile is made once, with its
score and key, so a move only swaps cell numbers. The first cells are the empty piles, or *roots*:
one for each kind of pile.

A *state* is a row of int32: the columns below, a cell for each tableau pile, and the height of
each foundation. A *move* is ``source | target << 8 | size << 16``, in columns.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.rules import MAX_DECKS, MAX_PILES
from .weights import WEIGHTS

Ints = NDArray[Any]
# Numba gives a record's fields as attributes, of which numpy's types know nothing.
Tables = Any
Cells = Any
Run = Any
Burial = Any

# JUST_TURNED: nothing has happened since a draw or a redeal.
REDEALS, CARDS_OUT, PARENT, MOVE, JUST_TURNED, STOCK, WASTE, RESERVE, TABLEAU = range(9)
NO_LIMIT = -1

HOME = 0  # as a move's target
DRAW = STOCK | WASTE << 8 | 1 << 16
REDEAL = WASTE | STOCK << 8 | 1 << 16
NO_MOVE = 0
# Each card may go to each pile or home; then the stock.
MOST_MOVES = 52 * MAX_DECKS * (MAX_PILES + 1) + 1

STOCK_ROOT, WASTE_ROOT, RESERVE_ROOT, FIRST_TABLEAU_ROOT = range(4)
ROOTS = FIRST_TABLEAU_ROOT + 12  # four ways to build, times three to lift
FACE_DOWN = 64  # added to a card
SINGLE, RUN, WHOLE = range(3)
IN_WASTE, ON_TABLEAU, UNDER_BREAK = range(3)

CELL = np.dtype(
    [
        ("key", np.int64, 2),
        ("cards", np.int64),  # a bit for each card in the pile
        ("twins", np.int64),  # and for each that is there twice
        ("rooted", np.int32),  # the pile less its run
        ("under", np.int32),
        ("first_child", np.int32),
        ("sibling", np.int32),
        ("score", np.int32),
        ("height", np.int16),
        ("run", np.int16),  # face-up cards in sequence at the top
        ("buried", np.int16),  # cards that lie on a lower one of their lane
        ("lowest_stock", np.int16),  # of a waste, see waste_bound.py; -1 until it is worked out
        ("run_base", np.int8),  # the lowest card of the run
        ("card", np.int8),
        ("root", np.int8),
        ("lowest", np.int8, 4),  # the lowest order in each lane
    ],
    align=True,
)

TABLES = np.dtype(
    [
        ("homes", np.int64),  # the column after the tableau
        ("lane_size", np.int64),  # a lane is the foundations that take the same cards
        ("draw", np.int64),
        ("full_stock", np.int64),
        ("crowding", np.int64),  # what a state loses for each doubling of those like it
        ("cells_used", np.int64),
        ("out_of_cells", np.bool_),  # once set, no state made since can be trusted
        ("strict_draw", np.bool_),
        ("reserve_fills", np.bool_),
        ("plays_safe_cards", np.bool_),
        ("moves_through_spaces", np.bool_),
        ("counts_piles", np.bool_),  # whether pile_estimate.py applies
        ("root_of", np.int8, TABLEAU + MAX_PILES),
        ("groups", np.int8, ROOTS),
        ("order", np.int8, 52),
        ("lane", np.int8, 52),
        ("supports", np.int64, (ROOTS, 52)),  # a bit for each card that this one may lie on
        ("takes", np.int64, (ROOTS, 52)),  # a bit for each card that may lie on this one
        ("wanted", np.int64, (4, 14)),  # by lane and height: a bit for each card that comes next
        ("soon", np.int64, (4, 14)),  # the same, for the three after it
        ("rests_on", np.int64, 52),  # the same, for all kinds of pile together
        ("carries", np.int64, 52),  # a bit for each card that may lie on this one, anywhere
        ("whims", np.int64, (3, 52)),  # by place and card: what this run alone takes off the score
        ("bottoms", np.int32, (ROOTS, 2 * FACE_DOWN)),  # the cells of one-card piles
        *((name, np.int64) for name in WEIGHTS),
    ],
    align=True,
)
