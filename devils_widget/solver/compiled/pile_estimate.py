"""A quick estimate of the piles that the cards need, for the score.

pile_bound.py has the true bound.

It is for two decks, built in suit. Sets of cards are bits, so all suits are worked out at once.
"""

from .jit import bit_count, helper

_ACES = sum(1 << 13 * suit for suit in range(4))
KINGS = _ACES << 12
PACK = (1 << 52) - 1


@helper
def from_the_ace(cards: int) -> int:
    """Those that can go home. A carry runs up each suit to its first gap, but never past a king."""
    low = cards & ~KINGS
    return cards & ((low + _ACES) ^ low)


@helper
def wanted_after(home: int) -> int:
    return (home << 1 | _ACES) & ~home


@helper
def _run_ends(cards: int) -> int:
    return cards & ~(cards << 1 & ~_ACES)


@helper
def piles_needed(once: int, twice: int, landing: int) -> int:
    """The runs that all other cards make, while these are out of reach, once or twice.

    ``landing`` is the bit of a card that needs a place too, or 0.
    """
    first, second = PACK & ~twice, PACK & ~once
    first_home, second_home = from_the_ace(first), from_the_ace(second)
    first, second = first & ~first_home, second & ~second_home
    long_ends, short_ends = _run_ends(first | second), _run_ends(first & second)
    places = (long_ends | short_ends) >> 1 & ~KINGS
    places |= wanted_after(first_home) | wanted_after(second_home)
    return int(bit_count(long_ends) + bit_count(short_ends) + (landing & ~places != 0))
