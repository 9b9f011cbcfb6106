"""The waste test, which shows that a waste can never be dug out. docs/proofs.md has the argument.

For a waste and a height of the stock, it bounds the number of piles needed just after the waste's
top card is played. The bound is a Lagrangian one: each suit, and each pile, chooses by itself what
becomes of the *rooted* cards, and prices push them to agree. Any prices give a true bound.
"""

import numpy as np

from ...engine.rules import MAX_PILES
from .data import Burial, Cells, Run
from .encode import Problem
from .jit import helper, routine

# What becomes of a card that lies, at the start, at or under a break in its pile: it has moved,
# it lies where it was under another such card, or it lies where it was at the foot of a run.
MOVED, UNDER, FOOT = range(3)
_MOST_DECKS = 3
_CARDS = 52 * _MOST_DECKS
_COUNTS = _MOST_DECKS + 1
_PILE = 1024  # the cost of one pile
_NEVER = 1 << 30

_STEP = np.dtype([(name, np.int64) for name in ("home", "out", "cost", "before", "choices")])
BURIAL = np.dtype(
    [
        ("rounds", np.int64),  # of changing prices, before giving up; 0 turns the test off
        ("piles", np.int64),
        ("decks", np.int64),
        ("stock", np.int64, _CARDS),  # bottom first
        # The rooted cards, pile by pile from the bottom.
        ("pile_ends", np.int64, MAX_PILES),
        ("card", np.int64, _CARDS),
        ("is_break", np.int8, _CARDS),
        ("price", np.int64, 3 * _CARDS),  # for each choice
        ("suit_choice", np.int64, _CARDS),
        ("pile_choice", np.int64, _CARDS),
        ("rooted", np.int64, 52),
        ("choices", np.int64, 52),  # for all the rooted copies together
        ("first_copy", np.int64, 52),
        ("next_copy", np.int64, _CARDS),
        # Room to work in.
        ("loose", np.int64, 52),  # copies that are neither rooted, nor in the waste or the stock
        ("landing", np.int64),  # the waste's top card
        ("suit_cost", np.int64, 4),
        ("plain_cost", np.int64, 4),
        ("steps", _STEP, 14 * _COUNTS**2),
        ("step_of", np.int64, _COUNTS**2),
    ],
    align=True,
)


def burial_for(problem: Problem, rounds: int) -> Burial:
    """The test's tables. It is off where its argument does not hold."""
    position, codes = problem.position, problem.codes
    rules = position.rules
    b = np.zeros(1, BURIAL)[0]
    is_plain = rules.is_in_suit_from_the_ace and rules.decks <= _MOST_DECKS
    if not (rounds and is_plain and position.redeals_left == 0) or position.reserve:
        return b
    b["rounds"], b["piles"], b["decks"] = rounds, len(rules.tableau), rules.decks
    b["stock"][: len(position.stock)] = [codes[card] for card in position.stock]
    b["first_copy"], index = -1, 0
    for number, pile in enumerate(position.tableau):
        breaks = [
            depth
            for depth in range(1, len(pile))
            if pile[depth - 1] not in position.supports[number][pile[depth]]
        ]
        for depth in range(max(breaks, default=-1) + 1):
            code = b["card"][index] = codes[pile[depth]]
            b["is_break"][index] = depth in breaks
            b["price"][3 * index + UNDER] = b["price"][3 * index + FOOT] = _PILE // 2
            b["next_copy"][index], b["first_copy"][code] = b["first_copy"][code], index
            b["rooted"][code] += 1
            index += 1
        b["pile_ends"][number] = index
    b["choices"] = 3 ** b["rooted"]
    return b


@routine
def _suit_cost(b: Burial, suit: int, choices_each: int) -> int:
    """The least cost of a suit's runs that need a pile of their own, plus its cards' prices.

    It goes up the ranks. A *step* says how many copies of one rank are home, and how many are out
    in runs. With one choice each, no rooted card stays.
    """
    steps, step_of = b.steps, b.step_of
    steps[0].home, steps[0].out, steps[0].cost = b.decks, 0, 0
    first, end = 0, 1
    for card in range(13 * suit, 13 * suit + 13):
        made = end
        seen = 0
        for choices in range(b.choices[card] if choices_each > 1 else 1):
            free, feet, price = b.loose[card], 0, 0
            copy, rest = b.first_copy[card], choices
            while copy >= 0:
                choice, rest = rest % 3, rest // 3
                free += choice == MOVED
                feet += choice == FOOT
                price += b.price[3 * copy + choice]
                copy = b.next_copy[copy]
            for before in range(first, end):
                was = steps[before]
                for home in range(min(was.home, free) + 1):
                    out = free - home
                    cost = was.cost + price + _PILE * max(was.out - out - feet, 0)
                    # With no foundation free for it, it tops a run, so it carries nothing.
                    out += card == b.landing and home == was.home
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
        copy, rest = b.first_copy[card], steps[best].choices
        while copy >= 0:
            b.suit_choice[copy], rest = rest % 3, rest // 3
            copy = b.next_copy[copy]
        best, card = steps[best].before, card - 1
    return least


@helper
def _piles_cost(b: Burial) -> int:
    """Each pile keeps its cards up to the break that pays best, or keeps none."""
    total = first = 0
    for pile in range(b.piles):
        least, foot, earned = 0, -1, 0
        for index in range(first, b.pile_ends[pile]):
            cost = _PILE - earned - b.price[3 * index + FOOT]
            if b.is_break[index] and cost < least:
                least, foot = cost, index
            earned += b.price[3 * index + UNDER]
        for index in range(first, b.pile_ends[pile]):
            b.pile_choice[index] = UNDER if index < foot else FOOT if index == foot else MOVED
        total += least
        first = b.pile_ends[pile]
    return total


@helper
def _change_prices(b: Burial, shortfall: int) -> int:
    """Take a subgradient step. Returns a bit for each suit that it touched."""
    rooted, disagreements, suits = b.pile_ends[b.piles - 1], 0, 0
    for index in range(rooted):
        if b.suit_choice[index] != b.pile_choice[index]:
            disagreements += (b.suit_choice[index] != MOVED) + (b.pile_choice[index] != MOVED)
    for index in range(rooted):
        if b.suit_choice[index] != b.pile_choice[index]:
            step = min(shortfall // disagreements, _PILE)
            b.price[3 * index + b.suit_choice[index]] += step
            b.price[3 * index + b.pile_choice[index]] -= step
            b.price[3 * index + MOVED] = 0
            suits |= 1 << b.card[index] // 13
    return suits


@helper
def _lacks_room(b: Burial, run: Run, changed_suits: int) -> bool:
    """Whether the cards out are proved to need more piles than there are."""
    room = _PILE * b.piles
    # In the first round no rooted card stays. If that fits, no prices can help.
    for round_ in range(b.rounds + 1):
        costs = b.suit_cost if round_ else b.plain_cost
        total = _piles_cost(b) if round_ else 0
        for suit in range(4):
            if changed_suits >> suit & 1:
                costs[suit] = _suit_cost(b, suit, 3 if round_ else 1)
                run.debt += 1
            total += costs[suit]
        if round_ == 0 and total <= room:
            break
        if round_ and total > room:
            return True
        if round_:
            changed_suits = _change_prices(b, room + _PILE - total)
        if changed_suits == 0:
            break
    return False


@routine
def _work_out(b: Burial, cells: Cells, run: Run, waste: int, stock: int) -> None:
    height = cells[cells[waste].under].lowest_stock
    if height <= stock:
        for card in range(52):
            b.loose[card] = b.decks - b.rooted[card]
        for index in range(height):
            b.loose[b.stock[index]] -= 1
        pile, b.landing = waste, cells[waste].card
        while cells[pile].height:
            b.loose[cells[pile].card] -= 1
            pile = cells[pile].under
    changed_suits = int(np.int64(15))  # a plain literal would have numba compile the test twice
    while height <= stock and _lacks_room(b, run, changed_suits):
        b.loose[b.stock[height]] -= 1
        changed_suits = 1 << b.stock[height] // 13
        height += 1
    cells[waste].lowest_stock = height


@helper
def lowest_stock(b: Burial, cells: Cells, run: Run, waste: int, stock: int) -> int:
    """With fewer cards than this in the stock, the waste can never be dug out.

    Heights above ``stock``, the present one, are not tried.
    """
    while cells[waste].lowest_stock < 0:
        deepest = waste
        while cells[cells[deepest].under].lowest_stock < 0:
            deepest = cells[deepest].under
        _work_out(b, cells, run, deepest, stock)
    return int(cells[waste].lowest_stock)
