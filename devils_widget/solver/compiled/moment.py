"""One *moment* of the waste test: a card is played from the waste, and all must fit in the piles.

A *rooted* card is one that lies, at the start, at or under a break in its pile. At the moment, each
pile still has its rooted cards up to one of its breaks, the *foot*, or has none. All other cards in
reach are home, or in runs. docs/proofs.md has the argument.
"""

from collections import Counter
from typing import Annotated

import numpy as np

from ...engine.rules import MAX_PILES
from .encode import Problem
from .jit import helper
from .records import Int64, Ints, Records, dtype_of, new_record

# What has become of a rooted card: it has moved, it lies under its pile's foot, or it is the foot.
MOVED, UNDER, FOOT, ANY_FATE = range(4)
NO_FOOT = -1
EVERY_SUIT = 0b1111
MOST_DECKS = 3
_CARDS = 52 * MOST_DECKS
COUNTS = MOST_DECKS + 1
PILE = 1024  # the cost of one pile


class Step:
    home: Int64
    out: Int64
    cost: Int64
    before: Int64
    fates: Int64


class Moment:
    piles: Int64
    decks: Int64
    stock: Annotated[Ints, np.int64, _CARDS]  # bottom first

    # The rooted cards, pile by pile from the bottom.
    pile_starts: Annotated[Ints, np.int64, MAX_PILES + 1]
    card: Annotated[Ints, np.int64, _CARDS]
    is_break: Annotated[Ints, np.int8, _CARDS]
    beneath: Annotated[Ints, np.int64, (_CARDS, MOST_DECKS)]  # cards under it once, twice, thrice
    next_copy: Annotated[Ints, np.int64, _CARDS]
    # By card: its first rooted copy, and how many it has.
    first_copy: Annotated[Ints, np.int64, 52]
    rooted: Annotated[Ints, np.int64, 52]

    away: Annotated[Ints, np.int64, 52]  # by card: the copies in the waste and the stock
    landing: Int64  # the card that is played

    # Room for pile_layout.py to work in.
    feet: Annotated[Ints, np.int64, MAX_PILES]  # of the last layout, which is a good first guess

    # Room for pile_bound.py.
    price: Annotated[Ints, np.int64, (_CARDS, 3)]  # by rooted card and fate
    suit_fate: Annotated[Ints, np.int64, _CARDS]
    pile_fate: Annotated[Ints, np.int64, _CARDS]
    forced_fate: Annotated[Ints, np.int64, _CARDS]
    branches: Annotated[Ints, np.int64, (MAX_PILES, 2)]  # each pile that is forced, and its foot
    suit_cost: Annotated[Ints, np.int64, 4]
    stale_suits: Int64  # a bit for each whose cost must be worked out again
    steps: Annotated[Records[Step], dtype_of(Step), 14 * COUNTS**2]
    step_of: Annotated[Ints, np.int64, COUNTS**2]


def moment_for(problem: Problem) -> Moment:
    """For the lines from the problem's position, where the waste test must hold."""
    position, codes = problem.position, problem.codes
    m = new_record(Moment)
    m.piles, m.decks = len(position.tableau), position.rules.decks
    m.stock[: len(position.stock)] = [codes[card] for card in position.stock]
    m.first_copy[:], m.feet[:], m.forced_fate[:] = -1, NO_FOOT, ANY_FATE
    m.price[:, UNDER] = m.price[:, FOOT] = PILE // 2
    index = 0
    for number, pile in enumerate(position.tableau):
        breaks = [
            depth
            for depth in range(1, len(pile))
            if pile[depth - 1] not in position.supports[number][pile[depth]]
        ]
        for depth in range(max(breaks, default=-1) + 1):
            code = m.card[index] = codes[pile[depth]]
            m.is_break[index] = depth in breaks
            under = Counter(codes[card] for card in pile[:depth])
            m.beneath[index] = [sum(1 << c for c in under if under[c] > n) for n in range(3)]
            m.next_copy[index], m.first_copy[code] = m.first_copy[code], index
            m.rooted[code] += 1
            index += 1
        m.pile_starts[number + 1] = index
    return m


@helper
def put_away(m: Moment, card: int) -> None:
    m.away[card] += 1
    m.stale_suits |= 1 << card // 13


@helper
def next_foot(m: Moment, pile: int, foot: int) -> int:
    """A pile's breaks in turn from the bottom, and then NO_FOOT again."""
    for index in range(max(foot + 1, m.pile_starts[pile]), m.pile_starts[pile + 1]):
        if m.is_break[index]:
            return index
    return NO_FOOT


@helper
def fate_given(foot: int, index: int) -> int:
    return UNDER if index < foot else FOOT if index == foot else MOVED
