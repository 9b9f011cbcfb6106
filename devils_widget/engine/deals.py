"""Numbered deals. A number gives the same cards as in PySolFC 3, and always will."""

import random
from collections.abc import Callable

from ..base.arguments import is_int, plain_int
from ..base.errors import InputError, quoted
from .cards import Card, Pile, pack
from .catalogue import rules_for
from .position import Position
from .rules import Rules

LAST_NUMBER = 10**20 - 1
# Numbers below this shuffle with the old Microsoft C generator, as FreeCell's deals do.
_FIRST_MERSENNE_NUMBER = 32000


def deal(rules: Rules | str, number: int) -> Position:
    """The opening position of a numbered deal.

    Raises InputError for an unknown game, or a number outside 1 to 10**20 - 1.
    """
    rules, number = rules_for(rules), checked_number(number)
    cards = _shuffled(rules.decks, number)
    foundations: list[Pile] = []
    if rules.deal_bases:
        foundations = [(card,) for card in cards if card.rank == rules.base]
        cards = [card for card in cards if card.rank != rules.base]

    if rules.deal_order == "tableau_first":
        tableau = _deal_tableau(rules, cards, from_right=False)
    if rules.base is None:
        foundations = [(cards.pop(),)]
    reserve = tuple(cards.pop() for _ in range(rules.reserve))
    if rules.deal_order == "tableau_last":
        tableau = _deal_tableau(rules, cards, from_right=True)

    return Position(
        rules=rules,
        tableau=tableau,
        face_down=tuple(pile.face_down for pile in rules.tableau),
        foundations=(*foundations, *[()] * (4 * rules.decks - len(foundations))),
        reserve=reserve,
        stock=tuple(cards),
        waste=(),
        redeals_left=rules.redeals,
        base=rules.base or foundations[0][0].rank,
        number=number,
    )


def random_number() -> int:
    """A deal number short enough to remember. The user's random seed is left alone."""
    return random.SystemRandom().randrange(1, 1_000_000)


def bad_number(number: object) -> InputError:
    return InputError(f"A deal number is a whole number from 1 to 10^20 - 1, not {quoted(number)}.")


def checked_number(number: object) -> int:
    if not is_int(plain := plain_int(number), 1, LAST_NUMBER):
        raise bad_number(number)
    return plain


def _shuffled(decks: int, number: int) -> list[Card]:
    cards = pack(decks)
    if decks == 1 and number < _FIRST_MERSENNE_NUMBER:
        cards.sort(key=lambda card: (card.rank, card.suit))
    random_below = _generator(number)
    for last in range(len(cards) - 1, 0, -1):
        other = random_below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def _generator(number: int) -> Callable[[int], int]:
    if number >= _FIRST_MERSENNE_NUMBER:
        mersenne = random.Random(number)
        # Of Random's methods, only random() is promised never to change.
        return lambda limit: int(mersenne.random() * limit)
    state = number

    def random_below(limit: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**31
        return (state >> 16) % limit

    return random_below


def _deal_tableau(rules: Rules, cards: list[Card], *, from_right: bool) -> tuple[Pile, ...]:
    """Deal in rows. Shorter piles join later, so that all piles end on the same row."""
    piles: list[list[Card]] = [[] for _ in rules.tableau]
    order = list(zip(piles, rules.tableau, strict=True))[:: -1 if from_right else 1]
    for rows_left in range(max(rule.cards for rule in rules.tableau), 0, -1):
        for pile, rule in order:
            if rule.cards >= rows_left:
                pile.append(cards.pop())
    return tuple(map(tuple, piles))
