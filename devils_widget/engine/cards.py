"""Cards, and how they are written."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NoReturn, Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905

CARD_PATTERN = "(?:10|[a2-9tjqk])[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"
"""A regular expression for what ``read_card`` reads, in lower case."""
SUIT_FIRST_PATTERN = "([cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)(10|[a2-9tjqk])"
"""The same for a card whose suit comes first, with a group for the suit and one for the rank."""

_SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
# Hollow symbols read like solid ones; variation selectors come along when a symbol is pasted.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


class Card(str):
    """A card, equal to its notation: ``card == "TH"``.

    Twins from different decks are equal. Only ``deck`` tells them apart, so that a board can
    follow each one as it moves.
    """

    __slots__ = ("deck", "is_red", "rank", "suit")
    rank: int
    suit: str
    is_red: bool
    deck: int

    def __new__(cls, rank: int, suit: str, deck: int = 0) -> Self:
        self = super().__new__(cls, RANKS[rank - 1] + suit)
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "is_red", suit in "DH")
        object.__setattr__(self, "deck", deck)
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[Callable[..., "Card"], tuple[int, str, int]]:
        return card_of, (self.rank, self.suit, self.deck)

    @property
    def label(self) -> str:
        """The card as a player reads it: ``10♥``."""
        return rank_label(self.rank) + _SUIT_SYMBOLS[self.suit]


Pile = tuple[Card, ...]


@cache
def card_of(rank: int, suit: str, deck: int) -> Card:
    """The one shared object for this card."""
    return Card(rank, suit, deck)


def pack(decks: int) -> list[Card]:
    """Every card of so many decks, in the order from which deals are shuffled."""
    return [
        card_of(rank, suit, deck)
        for deck in range(decks)
        for suit in "CSHD"
        for rank in range(ACE, KING + 1)
    ]


def rank_above(rank: int, steps: int = 1) -> int:
    """The rank so many steps higher, with the ace following the king."""
    return (rank - 1 + steps) % KING + 1


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 1]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


_RANK_BY_TEXT = {letter: rank for rank, letter in enumerate(RANKS, ACE)} | {"10": 10}


def read_rank(text: str) -> int | None:
    """The rank that ``T``, ``t`` or ``10`` stands for; None if the text is no rank."""
    return _RANK_BY_TEXT.get(text.upper())


def read_card(text: str) -> Card | None:
    """The card that ``TH``, ``10h`` or ``10♥`` stands for; None if the text is no card."""
    text = text.strip().translate(_SYMBOLS_TO_LETTERS).upper()
    rank = read_rank(text[:-1])
    return card_of(rank, text[-1], 0) if rank and text[-1] in SUITS else None
