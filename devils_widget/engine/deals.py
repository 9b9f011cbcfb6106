"""Numbered deals. A number gives the same cards as in PySolFC 3, and always will."""

import random
import re
from collections.abc import Callable

from ..base.arguments import is_int, plain_int
from ..base.errors import InputError, quoted
from .cards import Card, Pile, pack
from .catalogue import rules_for, title
from .position import Position
from .rules import DealOrder, Rules

DealNumber = int | str
"""A whole number, or one of Microsoft's, which is always written like ``"ms186216"``."""

_LAST_NUMBER = 10**20 - 1
_LAST_MS_NUMBER = 2**33 - 1
# Digits may be grouped in threes, but "1,5" is not fifteen.
NUMBER_PATTERN = r"(?:(?i:ms) ?)?#?(?:[0-9]{1,3}(?:[,_ \xa0\u202f\u2009][0-9]{3}){1,9}|[0-9]{1,30})"
# Low numbers shuffle with the old Microsoft C generator. PySolFC stops one short of Microsoft's
# 32000 deals. FreeCell and Klondike have them all, as in the pysol_cards library.
_LAST_SHARED: dict[DealOrder, int] = {
    "tableau_first": 31999,
    "tableau_last": 31999,
    "full_rows_first": 32000,
    "top_cards_last": 32000,
}


def deal(rules: Rules | str, number: DealNumber) -> Position:
    """The opening position of a numbered deal. ``"ms186216"`` is Microsoft's deal of that number.

    Raises InputError for an unknown game, or a number outside 1 to 10**20 - 1 (Microsoft's:
    1 to 2**33 - 1).
    """
    rules, number = rules_for(rules), checked_number(number)
    cards = _shuffled(rules, number)
    foundations: list[Pile] = []
    if rules.deal_bases:
        foundations = [(card,) for card in cards if card.rank == rules.base]
        cards = [card for card in cards if card.rank != rules.base]

    if rules.deal_order != "tableau_last":
        tableau = _deal_tableau(rules, cards)
    if rules.base is None:
        foundations = [(cards.pop(),)]
    reserve = tuple(cards.pop() for _ in range(rules.reserve))
    if rules.deal_order == "tableau_last":
        tableau = _deal_tableau(rules, cards)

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
        cells=((),) * rules.cells,
        number=number,
    )


def random_number() -> int:
    """A deal number short enough to remember. The user's random seed is left alone."""
    return random.SystemRandom().randrange(1, 1_000_000)


def _bad_number(number: object) -> InputError:
    return InputError(
        "A deal number is a whole number from 1 to 10^20 - 1, or one of Microsoft's from 'ms1' to "
        f"'ms{_LAST_MS_NUMBER}', not {quoted(number)}."
    )


def checked_number(number: object) -> DealNumber:
    """The number that a caller gave, in the one form in which it is kept. Raises InputError."""
    if isinstance(number, str) and isinstance(microsofts := read_number(number), str):
        return microsofts
    if not is_int(plain := plain_int(number), 1, _LAST_NUMBER):
        raise _bad_number(number)
    return plain


def read_number(text: str) -> DealNumber:
    """A number as it is typed or stored: ``7``, ``#11,982`` or ``ms186216``. Raises InputError."""
    if re.fullmatch(NUMBER_PATTERN, text.strip()):
        value, is_microsofts = int(re.sub(r"\D", "", text)), "ms" in text.lower()
        if 1 <= value <= (_LAST_MS_NUMBER if is_microsofts else _LAST_NUMBER):
            return f"ms{value}" if is_microsofts else value
    raise _bad_number(text)


def number_order(number: DealNumber) -> tuple[bool, int]:
    """A key for sorting: plain numbers come first, and Microsoft's after them."""
    return isinstance(number, str), _seed(number)


def numbering(start: Position) -> str | None:
    """Whose number it is, where FreeCell's players could take it for the other's."""
    number, order = start.number, start.rules.deal_order
    if number is None or order != "full_rows_first" or _seed(number) <= _LAST_SHARED[order]:
        return None
    return "Microsoft's numbering" if isinstance(number, str) else "PySolFC's numbering"


def caption(start: Position) -> str:
    """The game and its deal: ``FreeCell, deal 186216 (PySolFC's numbering)``."""
    number = f", deal {start.number}" if start.number else ""
    whose = numbering(start)
    return title(start.rules) + number + (f" ({whose})" if whose else "")


def _seed(number: DealNumber) -> int:
    return int(number.removeprefix("ms")) if isinstance(number, str) else number


def _shuffled(rules: Rules, number: DealNumber) -> list[Card]:
    cards, seed = pack(rules.decks), _seed(number)
    is_microsofts = isinstance(number, str) or seed <= _LAST_SHARED[rules.deal_order]
    if rules.decks == 1 and is_microsofts:
        cards.sort(key=lambda card: (card.rank, card.suit))
    random_below = _microsoft(seed) if is_microsofts else _mersenne(seed)
    for last in range(len(cards) - 1, 0, -1):
        other = random_below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def _mersenne(number: int) -> Callable[[int], int]:
    mersenne = random.Random(number)
    # Of Random's methods, only random() is promised never to change.
    return lambda limit: int(mersenne.random() * limit)


def _microsoft(number: int) -> Callable[[int], int]:
    """Microsoft's own numbers end below 2**31. FreeCell Pro's longer ones draw sixteen bits."""
    state = number

    def random_below(limit: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        if number >= 2**32:
            return ((state >> 16) + 1) % limit
        return (state >> 16 & 0x7FFF | (0x8000 if number >= 2**31 else 0)) % limit

    return random_below


def _deal_tableau(rules: Rules, cards: list[Card]) -> tuple[Pile, ...]:
    piles: list[list[Card]] = [[] for _ in rules.tableau]
    for index in _piles_in_turn(rules):
        piles[index].append(cards.pop())
    return tuple(map(tuple, piles))


def _piles_in_turn(rules: Rules) -> list[int]:
    """The pile that gets each card of the tableau, which is dealt in rows."""
    sizes = [*enumerate(pile.cards for pile in rules.tableau)]
    rows = range(max(size for _, size in sizes))
    if rules.deal_order in ("tableau_last", "top_cards_last"):
        sizes.reverse()
    if rules.deal_order == "full_rows_first":
        return [index for row in rows for index, size in sizes if size > row]
    if rules.deal_order == "top_cards_last":
        beneath = [index for row in rows for index, size in sizes if size - 1 > row]
        return beneath + [index for index, size in sizes if size]
    # Shorter piles join later, so that all piles end on the same row.
    return [index for row in reversed(rows) for index, size in sizes if size > row]
