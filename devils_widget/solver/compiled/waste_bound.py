"""The waste test, which shows that a waste can never be dug out. docs/proofs.md has the argument.

For a waste and a height of the stock, it bounds the number of piles needed just after the waste's
top card is played. The bound is a Lagrangian one: each suit, and each pile, chooses by itself what
becomes of the *rooted* cards, and prices push them to agree. Any prices give a true bound.
"""

from typing import Annotated

import numpy as np

from ...engine.cards import Pile
from ...engine.position import Position
from ...engine.rules import MAX_PILES
from ..shortcuts import WASTE_TEST
from .data import Cells, Run
from .encode import Problem
from .jit import entry, helper, routine
from .records import Int64, Ints, Records, dtype_of, new_record

# What becomes of a card that lies, at the start, at or under a break in its pile: it has moved,
# it lies where it was under another such card, or it lies where it was at the foot of a run.
MOVED, UNDER, FOOT = range(3)
_MOST_DECKS = 3
_CARDS = 52 * _MOST_DECKS
_COUNTS = _MOST_DECKS + 1
_PILE = 1024  # the cost of one pile
_NEVER = 1 << 30
_ROUNDS_TO_EXPLAIN = 200


class _Step:
    home: Int64
    out: Int64
    cost: Int64
    before: Int64
    choices: Int64


class WasteTest:
    rounds: Int64  # of changing prices, before giving up; 0 turns the test off
    piles: Int64
    decks: Int64
    stock: Annotated[Ints, np.int64, _CARDS]  # bottom first

    # The rooted cards, pile by pile from the bottom.
    pile_ends: Annotated[Ints, np.int64, MAX_PILES]
    card: Annotated[Ints, np.int64, _CARDS]
    is_break: Annotated[Ints, np.int8, _CARDS]
    price: Annotated[Ints, np.int64, 3 * _CARDS]  # for each choice
    suit_choice: Annotated[Ints, np.int64, _CARDS]
    pile_choice: Annotated[Ints, np.int64, _CARDS]
    rooted: Annotated[Ints, np.int64, 52]
    choices: Annotated[Ints, np.int64, 52]  # for all the rooted copies together
    first_copy: Annotated[Ints, np.int64, 52]
    next_copy: Annotated[Ints, np.int64, _CARDS]

    # Room to work in.
    loose: Annotated[Ints, np.int64, 52]  # copies that are not rooted, in the waste or in the stock
    landing: Int64  # the waste's top card
    suit_cost: Annotated[Ints, np.int64, 4]
    plain_cost: Annotated[Ints, np.int64, 4]
    steps: Annotated[Records[_Step], dtype_of(_Step), 14 * _COUNTS**2]
    step_of: Annotated[Ints, np.int64, _COUNTS**2]


def waste_test_for(problem: Problem, rounds: int) -> WasteTest:
    """The test's tables. It is off where its argument does not hold."""
    position, codes = problem.position, problem.codes
    test = new_record(WasteTest)
    if not rounds or WASTE_TEST not in problem.shortcuts:
        return test
    test.rounds, test.piles, test.decks = rounds, len(position.tableau), position.rules.decks
    test.stock[: len(position.stock)] = [codes[card] for card in position.stock]
    test.first_copy[:], index = -1, 0
    for number, pile in enumerate(position.tableau):
        breaks = [
            depth
            for depth in range(1, len(pile))
            if pile[depth - 1] not in position.supports[number][pile[depth]]
        ]
        for depth in range(max(breaks, default=-1) + 1):
            code = test.card[index] = codes[pile[depth]]
            test.is_break[index] = depth in breaks
            test.price[3 * index + UNDER] = test.price[3 * index + FOOT] = _PILE // 2
            test.next_copy[index], test.first_copy[code] = test.first_copy[code], index
            test.rooted[code] += 1
            index += 1
        test.pile_ends[number] = index
    test.choices[:] = 3**test.rooted
    return test


class PileCounter:
    """The test's bound as a number, for the lines from one position. The test must hold there."""

    def __init__(self, start: Position) -> None:
        problem = Problem(start)
        self._codes, self._stock = problem.codes, start.stock
        self._test, self._run = waste_test_for(problem, _ROUNDS_TO_EXPLAIN), new_record(Run)

    def at_least(self, waste: Pile, stock: int) -> int:
        """The piles needed to play the top card of this waste, with so many cards in the stock.

        It is 0 where the bound does not show that there are too few.
        """
        test = self._test
        out_of_reach = [self._codes[card] for card in (*waste, *self._stock[:stock])]
        test.loose[:] = test.decks - test.rooted - np.bincount(out_of_reach, minlength=52)
        test.landing = self._codes[waste[-1]]
        needed = least_piles(test, self._run)
        return needed if needed > test.piles else 0


@routine
def _suit_cost(test: WasteTest, suit: int, choices_each: int) -> int:
    """The least cost of a suit's runs that need a pile of their own, plus its cards' prices.

    It goes up the ranks. A *step* says how many copies of one rank are home, and how many are out
    in runs. With one choice each, no rooted card stays.
    """
    steps, step_of = test.steps, test.step_of
    steps[0].home, steps[0].out, steps[0].cost = test.decks, 0, 0
    first, end = 0, 1
    for card in range(13 * suit, 13 * suit + 13):
        made = end
        seen = 0
        for choices in range(test.choices[card] if choices_each > 1 else 1):
            free, feet, price = test.loose[card], 0, 0
            copy, rest = test.first_copy[card], choices
            while copy >= 0:
                choice, rest = rest % 3, rest // 3
                free += choice == MOVED
                feet += choice == FOOT
                price += test.price[3 * copy + choice]
                copy = test.next_copy[copy]
            for before in range(first, end):
                was = steps[before]
                for home in range(min(was.home, free) + 1):
                    out = free - home
                    cost = was.cost + price + _PILE * max(was.out - out - feet, 0)
                    # With no foundation free for it, it tops a run, so it carries nothing.
                    out += card == test.landing and home == was.home
                    kind = home * _COUNTS + out
                    if not seen >> kind & 1:
                        seen |= 1 << kind
                        step_of[kind] = made
                        steps[made].cost = _NEVER
                        made += 1
                    step = steps[step_of[kind]]
                    if cost < step.cost:
                        step.home, step.out, step.cost = home, out, cost
                        step.before, step.choices = before, choices
        first, end = end, made

    least, best = _NEVER, 0
    for last in range(first, end):
        if steps[last].cost + _PILE * steps[last].out < least:  # each king needs a pile
            least, best = steps[last].cost + _PILE * steps[last].out, last
    card = 13 * suit + 12
    while best and choices_each > 1:
        copy, rest = test.first_copy[card], steps[best].choices
        while copy >= 0:
            test.suit_choice[copy], rest = rest % 3, rest // 3
            copy = test.next_copy[copy]
        best, card = steps[best].before, card - 1
    return least


@helper
def _piles_cost(test: WasteTest) -> int:
    """Each pile keeps its cards up to the break that pays best, or keeps none."""
    total = first = 0
    for pile in range(test.piles):
        least, foot, earned = 0, -1, 0
        for index in range(first, test.pile_ends[pile]):
            cost = _PILE - earned - test.price[3 * index + FOOT]
            if test.is_break[index] and cost < least:
                least, foot = cost, index
            earned += test.price[3 * index + UNDER]
        for index in range(first, test.pile_ends[pile]):
            test.pile_choice[index] = UNDER if index < foot else FOOT if index == foot else MOVED
        total += least
        first = test.pile_ends[pile]
    return total


@helper
def _change_prices(test: WasteTest, shortfall: int) -> int:
    """Take a subgradient step. Returns a bit for each suit that it touched."""
    rooted, disagreements, suits = test.pile_ends[test.piles - 1], 0, 0
    for index in range(rooted):
        if test.suit_choice[index] != test.pile_choice[index]:
            disagreements += (test.suit_choice[index] != MOVED) + (test.pile_choice[index] != MOVED)
    for index in range(rooted):
        if test.suit_choice[index] != test.pile_choice[index]:
            step = min(shortfall // disagreements, _PILE)
            test.price[3 * index + test.suit_choice[index]] += step
            test.price[3 * index + test.pile_choice[index]] -= step
            test.price[3 * index + MOVED] = 0
            suits |= 1 << test.card[index] // 13
    return suits


@helper
def _lacks_room(test: WasteTest, run: Run, changed_suits: int, piles: int) -> bool:
    """Whether the cards out are proved to need more piles than so many."""
    room = _PILE * piles
    # In the first round no rooted card stays. If that fits, no prices can help.
    for round_ in range(test.rounds + 1):
        costs = test.suit_cost if round_ else test.plain_cost
        total = _piles_cost(test) if round_ else 0
        for suit in range(4):
            if changed_suits >> suit & 1:
                costs[suit] = _suit_cost(test, suit, 3 if round_ else 1)
                run.debt += 1
            total += costs[suit]
        if round_ == 0 and total <= room:
            break
        if round_ and total > room:
            return True
        if round_:
            changed_suits = _change_prices(test, room + _PILE - total)
        if changed_suits == 0:
            break
    return False


@entry
def least_piles(test: WasteTest, run: Run) -> int:
    """The first number of piles, from those that there are, that is not proved to be too few."""
    piles, every_suit = test.piles, int(np.int64(15))
    while _lacks_room(test, run, every_suit, piles):
        piles += 1
    return piles


@routine
def _work_out(test: WasteTest, cells: Cells, run: Run, waste: int, stock: int) -> None:
    height = cells[cells[waste].under].lowest_stock
    if height <= stock:
        for card in range(52):
            test.loose[card] = test.decks - test.rooted[card]
        for index in range(height):
            test.loose[test.stock[index]] -= 1
        pile, test.landing = waste, cells[waste].card
        while cells[pile].height:
            test.loose[cells[pile].card] -= 1
            pile = cells[pile].under
    changed_suits = int(np.int64(15))  # a plain literal would have numba compile the test twice
    while height <= stock and _lacks_room(test, run, changed_suits, test.piles):
        test.loose[test.stock[height]] -= 1
        changed_suits = 1 << test.stock[height] // 13
        height += 1
    cells[waste].lowest_stock = height


@helper
def lowest_stock(test: WasteTest, cells: Cells, run: Run, waste: int, stock: int) -> int:
    """With fewer cards than this in the stock, the waste can never be dug out.

    Heights above ``stock``, the present one, are not tried.
    """
    while cells[waste].lowest_stock < 0:
        deepest = waste
        while cells[cells[deepest].under].lowest_stock < 0:
            deepest = cells[deepest].under
        _work_out(test, cells, run, deepest, stock)
    return int(cells[waste].lowest_stock)
