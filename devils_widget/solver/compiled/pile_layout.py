"""A quick search for a way to fit the cards into the piles. pile_bound.py shows that there is none.

A *bag* is three sets of bits: the cards that it has at least once, twice and thrice. So all suits
are laid out at once.
"""

from .data import Run
from .jit import bit_count, helper, routine
from .moment import NO_FOOT, Moment, next_foot
from .pile_estimate import KINGS, PACK, from_the_ace, wanted_after

Bag = tuple[int, int, int]
_PILES_A_NODE = 4  # trying the feet of so many is about as much work as expanding a state


@helper
def _joined(a: Bag, b: Bag) -> Bag:
    return a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[0] & b[1] | a[1] & b[0]


@helper
def _with(bag: Bag, cards: int) -> Bag:
    return _joined(bag, (cards, 0, 0))


@helper
def _runs(gone: Bag, feet: Bag, landing: int) -> int:
    """Send home all that can go, and count the runs of the rest that find no foot to lie on."""
    out, wanted = (0, 0, 0), 0
    for missing in gone:
        home = from_the_ace(PACK & ~missing)
        out, wanted = _with(out, PACK & ~missing & ~home), wanted | wanted_after(home)
    holders, out = _joined(out, feet), _with(out, landing & ~wanted)
    count = 0
    for copy in range(3):
        count += bit_count(out[copy] & ~(holders[copy] >> 1 & ~KINGS))
    return count


@helper
def _keeping(m: Moment, foot: int, gone: Bag, feet: Bag, kept: int) -> tuple[Bag, Bag, int]:
    if foot == NO_FOOT:
        return gone, feet, kept
    beneath, card = (m.beneath[foot, 0], m.beneath[foot, 1], m.beneath[foot, 2]), 1 << m.card[foot]
    return _with(_joined(gone, beneath), card), _with(feet, card), kept + 1


@routine
def finds_layout(m: Moment, run: Run, piles: int) -> bool:
    """Change one pile's foot at a time, until the cards fit so many piles or no change helps."""
    once = twice = thrice = 0
    for card in range(52):
        missing = m.away[card] + 3 - m.decks
        once |= (missing > 0) << card
        twice |= (missing > 1) << card
        thrice |= (missing > 2) << card

    fewest, pile, unhelpful, tried = 52 * 3, 0, 0, 0
    while unhelpful < m.piles:
        others = (once, twice, thrice), (0, 0, 0), 0
        for other in range(m.piles):
            if other != pile:
                others = _keeping(m, m.feet[other], *others)
        run.debt += tried % _PILES_A_NODE == 0
        unhelpful, tried = unhelpful + 1, tried + 1
        first = foot = m.feet[pile]
        while True:
            gone, feet, kept = _keeping(m, foot, *others)
            needed = kept + _runs(gone, feet, 1 << m.landing)
            if needed < fewest:
                unhelpful = 0
            if needed <= fewest:  # a change that gains nothing may let another one gain
                fewest, m.feet[pile] = needed, foot
            if fewest <= piles:
                return True
            foot = next_foot(m, pile, foot)
            if foot == first:
                break
        pile = (pile + 1) % m.piles
    return False
