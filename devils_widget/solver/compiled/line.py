"""From the search's trail to single legal moves."""

import numpy as np

from ...engine.moves import through_spaces
from .data import CARDS_OUT, MOST_ROOTS, TABLEAU, Cell, Cells, Tables
from .encode import Problem
from .jit import entry
from .moves import make_move
from .records import Ints, room_for
from .safe_cards import safe_move


def chosen_moves(trail: Ints, row: int) -> list[int]:
    """The moves that the search chose on the way to a row of the trail. Safe moves are left out."""
    chosen, rows = [], trail.data  # far quicker to index than the array
    while row:
        chosen.append(rows[row, 1])
        row = rows[row, 0]
    return chosen[::-1]


def cells_for(problem: Problem, moves: int) -> Cells:
    """Enough for a line of so many moves, besides its safe ones."""
    # No move makes more cells than there are cards, and a safe move makes at most one.
    return room_for(Cell, MOST_ROOTS + 52 * problem.position.rules.decks * (moves + 2))


def whole_line(problem: Problem, cells: Cells, chosen: list[int], cards_out: int) -> list[int]:
    """Those moves as legal ones, with the safe moves put in. This empties the cells."""
    state = problem.start_in(cells)
    played = np.empty((len(chosen) + state[CARDS_OUT], 2), np.int64)
    count = add_safe_moves(problem.tables, cells, state, np.array(chosen, np.int64), played)

    if state[CARDS_OUT] != cards_out or problem.tables.out_of_cells:
        raise RuntimeError("A fault in the solver: its line does not end as its search did.")
    return [part for step in played[:count].tolist() for part in card_by_card(problem, *step)]


def card_by_card(problem: Problem, move: int, empty: int) -> list[int]:
    """A search's move as legal ones. ``empty`` has a bit for each column with an empty pile."""
    source, target, size = move & 255, move >> 8 & 255, move >> 16
    if size == 1 or not problem.moves_through_spaces:
        return [move]
    spaces = [c for c in range(TABLEAU, empty.bit_length()) if empty >> c & 1 and c != target]
    return [a | b << 8 | 1 << 16 for a, b in through_spaces(source, target, size, spaces)]


@entry
def add_safe_moves(t: Tables, cells: Cells, state: Ints, chosen: Ints, played: Ints) -> int:
    """Write every move made, each with a bit for each pile that was empty before it."""
    count = taken = 0
    while True:
        move = safe_move(t, cells, state)
        if not move:
            if taken == len(chosen):
                return count
            move = chosen[taken]
            taken += 1
        empty = 0
        for column in range(TABLEAU, t.homes):
            empty |= (cells[state[column]].height == 0) << column
        played[count, 0], played[count, 1] = move, empty
        count += 1
        make_move(t, cells, state, move)
