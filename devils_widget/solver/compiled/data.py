"""The compiled solver's data.

A *card* is ``13 * suit + order``, where the order counts ranks from the base.

A *cell* is a pile: one card on the pile beneath it. Each distinct pile is made once, with its
score and key, so a move only swaps cell numbers. The first cells are the empty piles, or *roots*:
one for each kind of pile. A *free cell* of the game is a kind of pile on which nothing builds.

A *state* is a row of int32: the columns below, a cell for each tableau pile and each free cell, and
the height of each foundation. A *move* is ``source | target << 8 | size << 16``, in columns.
"""

from typing import Annotated

import numpy as np

from ...engine.rules import MAX_CELLS, MAX_DECKS, MAX_PILES
from .records import Flag, Int8, Int16, Int32, Int64, Ints, Records

# JUST_TURNED: nothing has happened since a draw or a redeal.
REDEALS, CARDS_OUT, PARENT, MOVE, JUST_TURNED, STOCK, WASTE, RESERVE, TABLEAU = range(9)
NO_LIMIT = -1

HOME = 0  # as a move's target
DRAW = STOCK | WASTE << 8 | 1 << 16
REDEAL = WASTE | STOCK << 8 | 1 << 16
NO_MOVE = 0
# Each card may go to each pile or home; then the stock.
MOST_MOVES = 52 * MAX_DECKS * (MAX_PILES + MAX_CELLS + 1) + 1

STOCK_ROOT, WASTE_ROOT, RESERVE_ROOT, FIRST_TABLEAU_ROOT = range(4)
KINDS_OF_PILE = 12  # four ways to build, times three to lift
MOST_ROOTS = FIRST_TABLEAU_ROOT + MAX_PILES + MAX_CELLS
FACE_DOWN = 64  # added to a card
SINGLE, RUN, WHOLE = range(3)
IN_WASTE, ON_TABLEAU, UNDER_BREAK = range(3)


class Cell:
    key: Annotated[Ints, np.int64, 2]
    cards: Int64  # a bit for each card in the pile
    twins: Int64  # and for each that is there twice
    rooted: Int32  # the pile less its run
    under: Int32
    first_child: Int32
    sibling: Int32
    score: Int32
    height: Int16
    run: Int16  # face-up cards in sequence at the top
    buried: Int16  # cards that lie on a lower one of their lane
    lowest_stock: Int16  # of a waste, see waste_bound.py; -1 until it is worked out
    run_base: Int8  # the lowest card of the run
    card: Int8
    root: Int8
    lowest: Annotated[Ints, np.int8, 4]  # the lowest order in each lane


Cells = Records[Cell]


class Weights:
    """score.py shows what each weighs, and weights.py has the values."""

    space_early: Int64
    space_late: Int64
    space_decay: Int64
    tableau_card: Int64
    bottom_rank: Int64
    broken: Int64
    broken_low: Int64
    over_lane: Int64
    over_lane_gap: Int64
    over_any: Int64
    waste_card: Int64
    waste_low: Int64
    waste_buried: Int64
    reserve_card: Int64
    bottom_last: Int64
    run_on_break: Int64
    twin_in_pile: Int64
    waste_twin: Int64
    waste_neighbour: Int64
    waste_builds: Int64
    waste_ascends: Int64
    waste_depth: Int64
    waste_late: Int64
    wanted_in_pile: Int64
    soon_in_pile: Int64
    wanted_in_waste: Int64
    soon_in_waste: Int64
    break_can_go: Int64
    waste_can_go: Int64
    uneven_homes: Int64
    places: Int64
    places_for_stock: Int64
    next_draw: Int64
    next_draws: Int64
    later_draws: Int64
    dig: Int64
    dig_tight: Int64
    dig_full: Int64
    piles_soon: Int64
    piles_later: Int64
    piles_at_last: Int64
    face_down: Int64
    free_cell: Int64


class Tables(Weights):
    """The rules, as tables to look things up in. Compiled functions call it ``t``."""

    free_cells: Int64  # the column after the tableau
    homes: Int64  # the column after the free cells
    free_cell_root: Int64  # the first of their roots, which come last
    lane_size: Int64  # a lane is the foundations that take the same cards
    draw: Int64
    full_stock: Int64
    strict_draw: Flag
    reserve_fills: Flag
    moves_through_spaces: Flag
    parks_in_spaces: Flag  # they take any card

    # The shortcuts that hold: see ../shortcuts.py. Like piles are those that share a root.
    draws_come_last: Flag
    plays_safe_cards: Flag
    plays_safe_waste_card: Flag
    splits_to_go_home: Flag
    turns_to_play: Flag

    # For the score.
    counts_piles: Flag  # whether pile_estimate.py applies
    crowding: Int64  # what a state loses for each doubling of those like it
    noise: Annotated[Ints, np.int64, (3, 52)]  # by place and card: this restart's random penalty

    # What each move costs a hint's plan: in choosing where to stop, and in the order of search.
    move_cost: Int64
    move_toll: Int64

    # The cells that have been made.
    roots: Int64
    cells_used: Int64
    out_of_cells: Flag  # once set, no state made since can be trusted
    bottoms: Annotated[Ints, np.int32, (MOST_ROOTS, 2 * FACE_DOWN)]  # those of one-card piles

    turning_order: Annotated[Ints, np.int8, 52 * MAX_DECKS]  # room for steps.py to work in

    root_of: Annotated[Ints, np.int8, TABLEAU + MAX_PILES + MAX_CELLS]  # by column
    groups: Annotated[Ints, np.int8, MOST_ROOTS]
    order: Annotated[Ints, np.int8, 52]
    lane: Annotated[Ints, np.int8, 52]

    # Sets of cards, a bit for each. By root and card: what it may lie on, and what may lie on it.
    supports: Annotated[Ints, np.int64, (MOST_ROOTS, 52)]
    takes: Annotated[Ints, np.int64, (MOST_ROOTS, 52)]
    # By root: what the empty pile takes.
    space_takes: Annotated[Ints, np.int64, MOST_ROOTS]
    # What it may lie on and what may lie on it, for all kinds of pile together.
    rests_on: Annotated[Ints, np.int64, 52]
    carries: Annotated[Ints, np.int64, 52]
    # By lane and height: the cards that come next, and the three ranks after them.
    wanted: Annotated[Ints, np.int64, (4, 14)]
    soon: Annotated[Ints, np.int64, (4, 14)]


class Run:
    """How far one run has got. One of depth_first.py uses few of these."""

    beam_width: Int64
    is_proof: Flag  # the run ends once it is cut short
    merges_states: Flag  # those that its steps make alike: see keys.py
    tests_waste: Flag
    phase: Int64
    nodes: Int64  # work done: states expanded, and steps of the waste test
    debt: Int64  # work that has yet to be counted
    expanded: Int64  # rows of the trail
    effort: Int64  # what is left of this stage's
    seeds: Int64
    admitted: Int64  # how many of the seeds have entered the pool
    passes: Int64  # how many states are remembered across stages
    cut_short: Flag  # a state was left out, so the run proves nothing
    out_of_room: Flag

    # For a depth-first run.
    frame: Int64  # how many lie below the present one
    next_restart: Int64  # in nodes

    # For a trace.
    pauses: Flag  # the run returns to Python just before each stage ends
    is_paused: Flag
    refused: Int64  # states that this stage made, and neither pooled nor seeded

    # The state that has got furthest.
    furthest: Int64  # its row of the trail
    furthest_out: Int64  # its cards that are not home
    furthest_merit: Int64

    # The frontier's counts.
    pooled: Int64
    queued: Int64
    toll: Int64  # what a state that is admitted now loses of its place in the queue
    slots: Int64  # how much of the transposition table is in use
    earlier: Int64  # states pooled by earlier stages: a slot that holds no more than this is free
