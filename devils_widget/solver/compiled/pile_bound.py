"""Whether the cards are sure to need more piles than there are, at one moment of the waste test.

The bound is a Lagrangian one: each suit, and each pile, chooses by itself the fate of its rooted
cards, and prices push them to agree. Any prices give a true bound. Where they fail to settle the
matter, each foot of one pile is tried in turn, which is branch and bound.
"""

from .data import Run
from .jit import helper, routine
from .moment import (
    ANY_FATE,
    COUNTS,
    EVERY_SUIT,
    FOOT,
    MOVED,
    NO_FOOT,
    PILE,
    UNDER,
    Moment,
    fate_given,
    next_foot,
)
from .pile_layout import finds_layout

_NEVER = 1 << 30
_FIRST_ROUNDS, _ROUNDS_A_BRANCH, _MOST_BRANCHES = 6, 2, 300
_TOO_FEW, _ENOUGH, _OPEN = range(3)


@routine
def lacks_room(m: Moment, run: Run, piles: int) -> bool:
    """Whether so many piles are proved to be too few."""
    if m.stale_suits != EVERY_SUIT and _bound(m, run) > PILE * piles:
        return True  # the prices that served for the last moment serve again
    if finds_layout(m, run, piles):
        return False
    depth = 0
    for branch in range(_MOST_BRANCHES):
        outcome = _haggle(m, run, piles, _ROUNDS_A_BRANCH if branch else _FIRST_ROUNDS)
        if outcome == _ENOUGH:
            break
        if outcome == _OPEN:
            m.branches[depth, 0] = _most_disputed_pile(m)
            _force(m, depth, NO_FOOT)
            depth += 1
            continue
        while depth and not _takes_next_branch(m, depth - 1):
            depth -= 1
        if depth == 0:
            return True
    for each in range(depth):
        _release(m, m.branches[each, 0])
    return False


@routine
def _haggle(m: Moment, run: Run, piles: int, rounds: int) -> int:
    for _ in range(rounds):
        shortfall = PILE * piles - _bound(m, run)
        if shortfall < 0:
            return _TOO_FEW
        if not _changes_prices(m, shortfall + PILE // 4):
            return _ENOUGH  # all agree, so this is a layout
    return _OPEN


@routine
def _bound(m: Moment, run: Run) -> int:
    total = 0
    for pile in range(m.piles):
        total += _pile_cost(m, pile)
    for suit in range(4):
        if m.stale_suits >> suit & 1:
            m.suit_cost[suit] = _suit_cost(m, suit)
            run.debt += 1
        total += m.suit_cost[suit]
    m.stale_suits = 0
    return total


@helper
def _pile_cost(m: Moment, pile: int) -> int:
    """A pile keeps its cards up to the break that pays best, or keeps none."""
    least, foot, earned = 0, NO_FOOT, 0
    for index in range(m.pile_starts[pile], m.pile_starts[pile + 1]):
        cost, forced = PILE - earned - m.price[index, FOOT], m.forced_fate[index]
        if forced == FOOT or (forced == ANY_FATE and m.is_break[index] and cost < least):
            least, foot = cost, index
        earned += m.price[index, UNDER]
    for index in range(m.pile_starts[pile], m.pile_starts[pile + 1]):
        m.pile_fate[index] = fate_given(foot, index)
    m.feet[pile] = foot
    return least


@helper
def _suit_cost(m: Moment, suit: int) -> int:
    """The least cost of a suit's runs that need a pile of their own, plus its cards' prices.

    It goes up the ranks. A *step* says how many copies of one rank are home, and how many are out
    in runs. ``fates`` has a digit in base three for each rooted copy.
    """
    steps, step_of = m.steps, m.step_of
    steps[0].home, steps[0].out, steps[0].cost = m.decks, 0, 0
    first, end = 0, 1
    for card in range(13 * suit, 13 * suit + 13):
        made = end
        seen = 0
        for fates in range((1, 3, 9, 27)[m.rooted[card]]):
            free, feet, price = m.decks - m.rooted[card] - m.away[card], 0, 0
            copy, rest, is_allowed = m.first_copy[card], fates, True
            while copy >= 0:
                fate, rest = rest % 3, rest // 3
                is_allowed &= m.forced_fate[copy] in (ANY_FATE, fate)
                free += fate == MOVED
                feet += fate == FOOT
                price += m.price[copy, fate]
                copy = m.next_copy[copy]
            for before in range(first, end if is_allowed else first):
                was = steps[before]
                for home in range(min(was.home, free) + 1):
                    out = free - home
                    cost = was.cost + price + PILE * max(was.out - out - feet, 0)
                    # With no foundation free for it, it tops a run, so it carries nothing.
                    out += card == m.landing and home == was.home
                    kind = home * COUNTS + out
                    if not seen >> kind & 1:
                        seen |= 1 << kind
                        step_of[kind] = made
                        steps[made].cost = _NEVER
                        made += 1
                    step = steps[step_of[kind]]
                    if cost < step.cost:
                        step.home, step.out, step.cost = home, out, cost
                        step.before, step.fates = before, fates
        first, end = end, made

    least, best = _NEVER, 0
    for last in range(first, end):
        if steps[last].cost + PILE * steps[last].out < least:  # each king needs a pile
            least, best = steps[last].cost + PILE * steps[last].out, last
    card = 13 * suit + 12
    while best:
        copy, rest = m.first_copy[card], steps[best].fates
        while copy >= 0:
            m.suit_fate[copy], rest = rest % 3, rest // 3
            copy = m.next_copy[copy]
        best, card = steps[best].before, card - 1
    return least


@helper
def _changes_prices(m: Moment, shortfall: int) -> bool:
    """Take a subgradient step, unless the suits and the piles agree."""
    rooted, disagreements = m.pile_starts[m.piles], 0
    for index in range(rooted):
        if m.suit_fate[index] != m.pile_fate[index]:
            disagreements += (m.suit_fate[index] != MOVED) + (m.pile_fate[index] != MOVED)
    for index in range(rooted):
        if m.suit_fate[index] != m.pile_fate[index]:
            step = min(shortfall // disagreements, PILE)
            m.price[index, m.suit_fate[index]] += step
            m.price[index, m.pile_fate[index]] -= step
            m.price[index, MOVED] = 0
            m.stale_suits |= 1 << m.card[index] // 13
    return disagreements > 0


@helper
def _most_disputed_pile(m: Moment) -> int:
    worst = most = 0
    for pile in range(m.piles):
        disputes = 0
        for index in range(m.pile_starts[pile], m.pile_starts[pile + 1]):
            disputes += m.suit_fate[index] != m.pile_fate[index]
        if disputes > most:
            worst, most = pile, disputes
    return worst


@helper
def _takes_next_branch(m: Moment, depth: int) -> bool:
    """Force a pile's next foot. After its last, release it."""
    pile = m.branches[depth, 0]
    foot = next_foot(m, pile, m.branches[depth, 1])
    if foot == NO_FOOT:
        _release(m, pile)
    else:
        _force(m, depth, foot)
    return foot != NO_FOOT


@helper
def _force(m: Moment, depth: int, foot: int) -> None:
    pile, m.branches[depth, 1] = m.branches[depth, 0], foot
    for index in range(m.pile_starts[pile], m.pile_starts[pile + 1]):
        m.forced_fate[index] = fate_given(foot, index)
        m.stale_suits |= 1 << m.card[index] // 13


@helper
def _release(m: Moment, pile: int) -> None:
    for index in range(m.pile_starts[pile], m.pile_starts[pile + 1]):
        m.forced_fate[index] = ANY_FATE
        m.stale_suits |= 1 << m.card[index] // 13
