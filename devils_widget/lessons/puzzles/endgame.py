"""Positions of few cards, all face up and with no twins, and small random changes to them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle
from typing import Self

from ...engine.cards import KING, Card, Pile, card_of, rank_above
from ...engine.moves import cell_name, tableau_index, tableau_name
from ...engine.position import Position
from ...engine.rules import Rules

Room = dict[str, int]
"""The piles that may hold cards, and how many each may hold."""


@dataclass
class Endgame:
    """One pack is partly in play. All other cards are home."""

    rules: Rules
    base: int
    room: Room
    ladders: list[Pile]
    """The cards of that pack's four foundations, in order."""
    heights: list[int]
    piles: dict[str, list[Card]]

    @classmethod
    def won(cls, rules: Rules, base: int, room: Room) -> Self:
        piles: dict[str, list[Card]] = {name: [] for name in room}
        return cls(rules, base, room, _ladders(rules, base, 0), [KING] * 4, piles)

    def copy(self) -> Self:
        piles = {name: [*pile] for name, pile in self.piles.items()}
        return replace(self, heights=[*self.heights], piles=piles)

    @property
    def cards(self) -> list[Card]:
        return [card for pile in self.piles.values() for card in pile]

    def position(self) -> Position | None:
        """None if the rules would not leave the cards so."""
        rules, piles = self.rules, self.piles
        tableau = tuple(tuple(piles[tableau_name(i)]) for i in range(len(rules.tableau)))
        if rules.reserve_fills_spaces and piles.get("r") and not all(tableau):
            return None
        begun = [ladder[:height] for ladder, height in zip(self.ladders, self.heights, strict=True)]
        full = [pile for deck in range(1, rules.decks) for pile in _ladders(rules, self.base, deck)]
        return Position(
            rules=rules,
            tableau=tableau,
            face_down=(0,) * len(tableau),
            foundations=(*begun, *full),
            reserve=tuple(piles.get("r", ())),
            stock=tuple(piles.get("stock", ())),
            waste=tuple(piles.get("w", ())),
            redeals_left=rules.redeals,
            base=self.base,
            cells=tuple(tuple(piles.get(cell_name(i), ())) for i in range(rules.cells)),
        )

    def bring_out(self, ladder: int, pile: str) -> None:
        """Take a foundation's top card back into play."""
        is_laid_out = self.rules.deal_bases or (self.rules.base is None and not ladder)
        if self.heights[ladder] > is_laid_out and self._has_room(pile):
            self.heights[ladder] -= 1
            self.piles[pile].append(self.ladders[ladder][self.heights[ladder]])

    def send_home(self, ladder: int) -> None:
        """Put a foundation's next card on it, wherever that lies."""
        if self.heights[ladder] < KING:
            card = self.ladders[ladder][self.heights[ladder]]
            self.piles[self._pile_of(card)].remove(card)
            self.heights[ladder] += 1

    def deal_one(self, ladder: int, chooser: random.Random) -> None:
        """Bring a card out to an empty pile if there is one, and else to a short one."""
        names = chooser.sample([*self.piles], len(self.piles))
        names = [name for name in names if self._has_room(name)]
        spaces = [name for name in names if name[0] == "t" and not self.piles[name]]
        name = min(spaces or names[:2], key=lambda name: len(self.piles[name]))
        self.bring_out(ladder, name)
        chooser.shuffle(self.piles[name])

    def bury(self, count: int, chooser: random.Random) -> None:
        """Bring so many cards out to a few piles, and cover those that are next to go home."""
        piles = [*map(tableau_name, range(len(self.rules.tableau)))]
        names = chooser.sample(piles, min(chooser.randint(2, max(count // 2, 2)), len(piles)))
        ladders = chooser.sample(range(4), chooser.randint(2, 3))
        for _ in range(count):
            self.bring_out(chooser.choice(ladders), chooser.choice(names))
        due = [self.ladders[each][self.heights[each] :][:1] for each in ladders]
        for pile in (self.piles[name] for name in names):
            if len(pile) > 1 and (pile[-1],) in due:
                pile.insert(chooser.randrange(len(pile) - 1), pile.pop())

    def change(
        self, chooser: random.Random, actors: Sequence[str], favoured: Sequence[str]
    ) -> None:
        """Make one change. ``actors`` are the cards that the solution uses, in order.

        Cards go more often to the ``favoured`` piles.
        """
        cards = self.cards
        if not cards:
            self.deal_one(chooser.randrange(4), chooser)
            return
        needed = [each for name in actors for each in cards if each == name] or cards
        card, actor = chooser.choice(cards), chooser.choice(needed)
        # A move that is added keeps its place in the order only if the first move must wait for it.
        in_the_way = self._pile_of(chooser.choice(needed[:2]))
        anywhere = chooser.choice(
            favoured if favoured and chooser.random() < 0.3 else [*self.piles]
        )
        match chooser.randrange(18):
            case 0:
                self.bring_out(chooser.randrange(4), in_the_way)
            case 1:  # the card on which the actor would go home
                self.bring_out([actor in each for each in self.ladders].index(True), anywhere)
            case 2:
                self.deal_one(chooser.randrange(4), chooser)
            case 3:
                self.send_home(chooser.randrange(4))
            case 4:
                self._swap(card, chooser.choice(cards))
            case 5:
                self._swap(card, actor)
            case 6:
                self._move(card, anywhere, chooser.randint(0, len(self.piles[anywhere])))
            case 7:
                self._move(actor, anywhere)
            case 8:  # make a run
                if under := self._support(card, anywhere, chooser):
                    name = self._pile_of(under)
                    self._move(card, name, self.piles[name].index(under) + 1)
            case 9:
                self._give_a_place(actor, anywhere, chooser)
            case 10 | 11:
                name = self._pile_of(actor)
                self._move(card, name, chooser.randint(0, self.piles[name].index(actor)))
                self._give_a_place(card, anywhere, chooser)
            case 12:
                self._move(card, anywhere)
                self._give_a_place(card, in_the_way, chooser)
            case 13:  # a card that will follow the actor
                followers = [
                    c
                    for c in cards
                    if c.rank in (rank_above(actor.rank), rank_above(actor.rank, -1))
                ]
                self._move(chooser.choice(followers or cards), anywhere)
            case _:
                self._move(card, in_the_way)
                self._give_a_place(card, anywhere, chooser)

    def _give_a_place(self, card: Card, pile: str, chooser: random.Random) -> None:
        """Bring a card on which it builds to the top of that pile, or of its own."""
        if under := self._support(card, pile, chooser):
            self._move(under, chooser.choice([pile, self._pile_of(under)]))

    def _support(self, card: Card, pile: str, chooser: random.Random) -> Card | None:
        """A card in play on which that card may be built."""
        supports = self.rules.buildings(self.base)[tableau_index(pile) or 0].supports[card]
        found = [each for each in self.cards if each in supports]
        return chooser.choice(found) if found else None

    def _move(self, card: Card, name: str, height: int | None = None) -> None:
        pile = self.piles[name]
        if card in pile or self._has_room(name):
            self.piles[self._pile_of(card)].remove(card)
            pile.insert(len(pile) if height is None else height, card)

    def _swap(self, a: Card, b: Card) -> None:
        first, second = self.piles[self._pile_of(a)], self.piles[self._pile_of(b)]
        i, j = first.index(a), second.index(b)
        first[i], second[j] = b, a

    def _pile_of(self, card: Card) -> str:
        return next(name for name, pile in self.piles.items() if card in pile)

    def _has_room(self, name: str) -> bool:
        return len(self.piles[name]) < self.room[name]


@lru_cache(maxsize=128)
def _ladders(rules: Rules, base: int, deck: int) -> list[Pile]:
    suits = "CDHS" if rules.foundation_build == "suit" else ("CH", "DS", "HC", "SD")
    return [
        tuple(
            card_of(rank_above(base, step), suit, deck)
            for step, suit in zip(range(KING), cycle(in_turn))
        )
        for in_turn in suits
    ]
