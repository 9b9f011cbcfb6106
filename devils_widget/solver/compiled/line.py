"""From the search's trail to single legal moves."""

import numpy as np

from ...engine.moves import through_spaces
from .data import CARDS_OUT, MOST_ROOTS, TABLEAU, Cell, Cells, Tables
from .encode import Problem
from .jit import entry
from .moves import make_move
from .records import Ints, room_for
from .safe_cards import safe_move
from .steps import first_move, most_moves_in


def chosen_moves(trail: Ints, row: int) -> list[int]:
    """The steps that the search chose on the way to a row of the trail. Safe moves are left out."""
    chosen, rows = [], trail.data  # far quicker to index than the array
    while row:
        chosen.append(rows[row, 1])
        row = rows[row, 0]
    return chosen[::-1]


def cells_for(problem: Problem, steps: list[int]) -> Cells:
    """Enough for a line of these steps, and its safe moves."""
    # No move makes more cells than there are cards, and a safe move makes at most one.
    # A step that turns the stock goes through it at most three times.
    return room_for(Cell, MOST_ROOTS + 52 * problem.position.rules.decks * (3 * len(steps) + 2))


def whole_line(problem: Problem, cells: Cells, chosen: list[int], cards_out: int) -> list[int]:
    """Those steps as legal moves, with the safe moves put in. This empties the cells."""
    state = problem.start_in(cells)
    played = np.empty((most_moves_in(chosen) + state[CARDS_OUT], 2), np.int64)
    count = add_safe_moves(problem.tables, cells, state, np.array(chosen, np.int64), played)

    if state[CARDS_OUT] != cards_out or problem.tables.out_of_cells:
        raise RuntimeError("A fault in the solver: its line does not end as its search did.")
    return [part for step in played[:count].tolist() for part in card_by_card(problem, *step)]


def card_by_card(problem: Problem, move: int, empty: int) -> list[int]:
    """A search's move as legal ones. ``empty`` has a bit for each column with an empty pile."""
    source, target, size = move & 255, move >> 8 & 255, move >> 16
    if size == 1 or not problem.moves_through_spaces:
        return [move]
    t = problem.tables
    places = [c for c in range(TABLEAU, t.homes) if empty >> c & 1 and c != target]
    spaces = [column for column in places if column < t.free_cells and t.parks_in_spaces]
    free = [column for column in places if column >= t.free_cells]
    return [a | b << 8 | 1 << 16 for a, b in through_spaces(source, target, size, spaces, free)]


@entry
def add_safe_moves(t: Tables, cells: Cells, state: Ints, chosen: Ints, played: Ints) -> int:
    """Write every move made, each with a bit for each pile that was empty before it."""
    count = taken = step = 0
    while True:
        step = step or safe_move(t, cells, state)
        if not step:
            if taken == len(chosen):
                return count
            step = chosen[taken]
            taken += 1
        move, step = first_move(cells, state, step)
        empty = 0
        for column in range(TABLEAU, t.homes):
            empty |= (cells[state[column]].height == 0) << column
        played[count, 0], played[count, 1] = move, empty
        count += 1
        make_move(t, cells, state, move)
