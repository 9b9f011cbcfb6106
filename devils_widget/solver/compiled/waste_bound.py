"""The waste test, which shows that a waste can never be dug out. docs/proofs.md has the argument.

For each of its cards, it finds the lowest stock at which there can be room to play it.
"""

import numpy as np

from ...engine.cards import Pile
from ...engine.position import Position
from .data import STOCK, WASTE, Cells, Run
from .encode import Problem
from .jit import entry, helper, routine
from .moment import EVERY_SUIT, Moment, moment_for, put_away
from .pile_bound import lacks_room
from .records import Ints, new_record


class PileCounter:
    """The test's bound as a number, for the lines from one position. The test must hold there."""

    def __init__(self, start: Position) -> None:
        problem = Problem(start)
        self._codes, self._stock = problem.codes, start.stock
        self._moment, self._run = moment_for(problem), new_record(Run)

    def at_least(self, waste: Pile, stock: int) -> int:
        """The piles needed to play the top card of this waste, with so many cards in the stock.

        It is 0 where the bound does not show that there are too few.
        """
        m = self._moment
        away = [self._codes[card] for card in (*waste, *self._stock[:stock])]
        m.away[:], m.landing = np.bincount(away, minlength=52), self._codes[waste[-1]]
        m.stale_suits = EVERY_SUIT
        needed = least_piles(m, self._run)
        return needed if needed > m.piles else 0


@entry
def least_piles(m: Moment, run: Run) -> int:
    """The first number of piles, from those that there are, that is not proved to be too few."""
    piles = m.piles
    while lacks_room(m, run, piles):
        piles += 1
    return piles


@helper
def is_dead(m: Moment, cells: Cells, run: Run, state: Ints) -> bool:
    """Whether the run has the test, and the state fails it."""
    stock = cells[state[STOCK]].height
    return bool(run.tests_waste and stock < _lowest_stock(m, cells, run, state[WASTE], stock))


@helper
def _lowest_stock(m: Moment, cells: Cells, run: Run, waste: int, stock: int) -> int:
    """With fewer cards than this in the stock, the waste can never be dug out.

    Heights above ``stock``, the present one, are not tried.
    """
    while cells[waste].lowest_stock < 0:
        deepest = waste
        while cells[cells[deepest].under].lowest_stock < 0:
            deepest = cells[deepest].under
        _work_out(m, cells, run, deepest, stock)
    return int(cells[waste].lowest_stock)


@routine
def _work_out(m: Moment, cells: Cells, run: Run, waste: int, stock: int) -> None:
    height = cells[cells[waste].under].lowest_stock
    if height <= stock:
        for card in range(52):
            m.away[card] = 0
        for index in range(height):
            m.away[m.stock[index]] += 1
        pile, m.landing, m.stale_suits = waste, cells[waste].card, EVERY_SUIT
        while cells[pile].height:
            m.away[cells[pile].card] += 1
            pile = cells[pile].under
    while height <= stock and lacks_room(m, run, m.piles):
        put_away(m, m.stock[height])
        height += 1
    cells[waste].lowest_stock = height
