"""Which card may lie on which: the rules in words, and the tables made from them."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Literal

from .cards import KING, Card, Pile, pack, rank_above

Build = Literal["suit", "alternate", "other_suit", "any"]
Supports = Mapping[Card, frozenset[Card]]

SUITS_AGREE: dict[Build, Callable[[Card, Card], bool]] = {
    "suit": lambda a, b: a.suit == b.suit,
    "alternate": lambda a, b: a.is_red != b.is_red,
    "other_suit": lambda a, b: a.suit != b.suit,
    "any": lambda a, b: True,
}
BUILD_WORDS: dict[Build, str] = {
    "suit": "in suit",
    "alternate": "in alternate colours",
    "other_suit": "in any other suit",
    "any": "in any suit",
}


class Building:
    """One way to build downward. Nothing goes on a card of ``bare_rank``."""

    def __init__(self, build: Build, wrap: bool, bare_rank: int | None) -> None:
        self.build, self.wrap, self.bare_rank = build, wrap, bare_rank

    def why_not(self, card: Card, under: Card) -> str | None:
        if under.rank != rank_above(card.rank):
            return "piles build down, one rank at a time"
        if card.rank == KING and not self.wrap:
            return "a king does not go on an ace in this game"
        if under.rank == self.bare_rank:
            return "nothing goes on a card of the base rank in this game"
        if not SUITS_AGREE[self.build](card, under):
            return f"this pile builds {BUILD_WORDS[self.build]}"
        return None

    @cached_property
    def supports(self) -> Supports:
        """For each card, the cards on which it may be laid."""
        deck = pack(1)
        return {card: frozenset(c for c in deck if not self.why_not(card, c)) for card in deck}

    @cached_property
    def carries(self) -> Mapping[Card, frozenset[Card]]:
        """For each card, the cards that may be laid on it."""
        deck = pack(1)
        return {under: frozenset(c for c in deck if under in self.supports[c]) for under in deck}

    def __reduce__(self) -> tuple[Callable[..., "Building"], tuple[Build, bool, int | None]]:
        return building, (self.build, self.wrap, self.bare_rank)


@cache
def building(build: Build, wrap: bool, bare_rank: int | None) -> Building:
    """The one shared object, so that its tables are made once."""
    return Building(build, wrap, bare_rank)


def follows_upward(build: Build, card: Card, top: Card) -> bool:
    return card.rank == rank_above(top.rank) and SUITS_AGREE[build](card, top)


@cache
def foundation_takes(build: Build, base: int) -> Mapping[Pile, frozenset[Card]]:
    """The cards that a foundation takes next, by its top: ``pile[-1:]``."""
    deck = frozenset(pack(1))
    bases = frozenset(card for card in deck if card.rank == base)
    takes: dict[Pile, frozenset[Card]] = {(): bases}
    for top in deck:  # a base card would come next only on a foundation that is full
        takes[top,] = frozenset(card for card in deck - bases if follows_upward(build, card, top))
    return takes
