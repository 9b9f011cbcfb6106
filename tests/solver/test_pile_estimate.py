"""The score's count of piles, against laying the cards out one by one."""

import random
from collections import Counter

import numba

from devils_widget.solver.compiled.pile_estimate import piles_needed


@numba.njit
def _needed(once, twice, landing):
    return piles_needed(once, twice, landing)


def laid_out(out_of_reach, landing):
    left = Counter({card: 2 - out_of_reach[card] for card in range(52)})
    wanted, ends = set(), []
    for ace in 2 * [0, 13, 26, 39]:
        card = ace
        while card < ace + 13 and left[card]:
            left[card] -= 1
            card += 1
        wanted |= {card} - {ace + 13}
    for card in sorted(left.elements(), reverse=True):
        if card % 13 < 12 and card + 1 in ends:
            ends.remove(card + 1)
        ends.append(card)
    places = wanted | {end - 1 for end in ends if end % 13}
    return len(ends) + (landing is not None and landing not in places)


def test_the_count_is_that_of_a_real_layout():
    chooser, counts = random.Random(1), set()
    for _ in range(2000):
        cards = chooser.sample(2 * list(range(52)), chooser.randint(0, 40))
        copies, landing = Counter(cards), chooser.choice([None, *cards[:2]])
        once, twice = (sum(1 << card for card in copies if copies[card] >= n) for n in (1, 2))
        count = _needed(once, twice, 0 if landing is None else 1 << landing)
        assert count == laid_out(copies, landing)
        counts.add(count)
    assert counts >= set(range(20))
