"""Small pictures of single rules. The engine supplies each tick and cross."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from ..engine.cards import KING, SUITS, Card, Pile, rank_above
from ..engine.deals import deal
from ..engine.legality import cards_taken, why_not_lift
from ..engine.moves import tableau_name
from ..engine.position import Position
from ..engine.rules import PileRule, Rules, follows_on_foundation
from . import svg
from .svg import FAN, HEIGHT, WIDTH

_PITCH, _MARGIN, _SCALE = 124, 18, 0.36
_MOST_ZONES = 3


def picture_of(topic: str, rules: Rules) -> str | None:
    """SVG for one of ``rule_words.topics``, if a picture helps it."""
    if topic not in _PAINTERS:
        return None
    strip = _Strip()
    _PAINTERS[topic](strip, rules)
    width, height = strip.x - (_PITCH - WIDTH) + _MARGIN, strip.bottom + _MARGIN
    return svg.document("".join(strip.parts), width, height, _SCALE, topic) if strip.parts else None


class _Strip:
    """Little piles, side by side."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.x = self.top = self.bottom = _MARGIN

    def pile(
        self, cards: Sequence[Card | None], allowed: bool | None = None, lifted: int = 0
    ) -> None:
        y = self.top
        for index, card in enumerate(cards):
            self.parts.append(svg.card(card, (self.x, y), marked=index >= len(cards) - lifted))
            self.bottom = max(self.bottom, y + HEIGHT)
            y += FAN if card else FAN // 2
        if allowed is not None:
            self.parts.append(svg.verdict(allowed, (self.x + WIDTH - 14, self.bottom - 14)))
        self.x += _PITCH

    def slot(self) -> None:
        """An empty place."""
        self.parts.append(svg.slot((self.x, self.top)))
        self.x += _PITCH

    def zones(self, rules: Rules, aspect: Callable[[PileRule], object]) -> list[tuple[int, str]]:
        """The first pile of each stretch that shares an aspect, and the stretch's name."""
        groups = groupby(range(len(rules.tableau)), lambda index: aspect(rules.tableau[index]))
        stretches = [[*indices] for _, indices in groups]
        if len(stretches) == 1:
            return [(0, "")]
        self.top += 38
        return [
            (each[0], "\N{EN DASH}".join(map(tableau_name, sorted({each[0], each[-1]}))))
            for each in stretches[:_MOST_ZONES]
        ]

    def label(self, words: str) -> None:
        self.x += 30 * bool(self.parts)
        self.parts.append(svg.text(words, (self.x, self.top - 14), 34, svg.INK))


def _base_rank(rules: Rules) -> int:
    """Where a card is dealt to set it, the pictures suppose a five."""
    return rules.base or 5


def _ordinary_card(rules: Rules) -> Card:
    """Neither it nor the rank below is the base, which may have rules of its own."""
    return Card(12 if _base_rank(rules) in (8, 9) else 9, "H")


def _laid_out(rules: Rules, index: int, pile: Sequence[Card], in_hand: Pile = ()) -> Position:
    """One tableau pile, and a waste."""
    piles = tuple(tuple(pile) if each == index else () for each in range(len(rules.tableau)))
    start, face_down = deal(rules, 1), (0,) * len(piles)
    return replace(start, tableau=piles, face_down=face_down, waste=in_hand, base=_base_rank(rules))


def _may_go_on(rules: Rules, index: int, card: Card, under: Card) -> bool:
    return not _laid_out(rules, index, [under], (card,)).why_not(f"w-{tableau_name(index)}")


def _partner(rules: Rules, index: int, under: Card) -> Card:
    """A card that the pile takes on this one; any of the next rank, if it takes none."""
    lower = [Card(rank_above(under.rank, -1), suit) for suit in reversed(SUITS)]
    return next((card for card in lower if _may_go_on(rules, index, card, under)), lower[0])


def _building(strip: _Strip, rules: Rules) -> None:
    under = _ordinary_card(rules)
    for index, name in strip.zones(rules, lambda pile: pile.build):
        strip.label(name)
        for card in (Card(under.rank - 1, suit) for suit in "HSD"):
            strip.pile([under, card], _may_go_on(rules, index, card, under))


def _king_on_ace(strip: _Strip, rules: Rules) -> None:
    ace = Card(1, "H")
    king = _partner(rules.replace(wrap=True, build_on_base=True), 0, ace)
    strip.pile([ace, king], _may_go_on(rules, 0, king, ace))


def _what_moves(strip: _Strip, rules: Rules) -> None:
    for index, name in strip.zones(rules, lambda pile: pile.groups):
        strip.label(name)
        run = [_ordinary_card(rules)]
        for _ in range(2):
            run.append(_partner(rules, index, run[-1]))
        position = _laid_out(rules, index, run)
        for size in (1, 2, 3):
            strip.pile(run, why_not_lift(position, tableau_name(index), size) is None, size)


def _spaces(strip: _Strip, rules: Rules) -> None:
    piles = len(rules.tableau)
    setup = replace(deal(rules, 1), tableau=((),) * piles, face_down=(0,) * piles)
    strip.slot()
    for card in (Card(KING, "S"), Card(9, "H")):
        strip.pile([card], card in cards_taken(setup, 0))


def _cells(strip: _Strip, rules: Rules) -> None:
    if rules.cells:
        strip.pile([Card(7, "C")])
    for _ in range(rules.cells - 1):
        strip.slot()


def _face_down(strip: _Strip, rules: Rules) -> None:
    start = deal(rules, 1)
    for index, name in strip.zones(rules, lambda pile: pile.face_down):
        strip.label(name)
        hidden = start.face_down[index]
        strip.pile([*[None] * hidden, *start.tableau[index][hidden:]][:8])


def _base(strip: _Strip, rules: Rules) -> None:
    base = _base_rank(rules)
    suits = "HH" if rules.foundation_build == "suit" else "HS"
    for step in (0, 1, None, KING - 1):
        if step is None:
            strip.parts.append(svg.text("…", (strip.x - 6, strip.top + 80), 50))
            strip.x += 60
        else:
            strip.pile([Card(rank_above(base, step), suits[step % 2])])


def _foundations(strip: _Strip, rules: Rules) -> None:
    top = Card(_base_rank(rules), "H")
    for card in (Card(rank_above(top.rank), suit) for suit in "HS"):
        strip.pile([top, card], follows_on_foundation(rules, card, top))


def _reserve(strip: _Strip, rules: Rules) -> None:
    if rules.reserve:
        strip.pile([*[None] * min(rules.reserve - 1, 3), Card(7, "C")])


def _draw(strip: _Strip, rules: Rules) -> None:
    if not rules.stock_size:
        return
    strip.pile([None])
    for index in range(min(rules.draw, 5)):
        card = Card(rank_above(4, 5 * index), SUITS[index % 4])
        is_top = index == min(rules.draw, 5) - 1
        strip.parts.append(svg.card(card, (strip.x, strip.top), edge_only=not is_top))
        strip.x += _PITCH if is_top else 36


_PAINTERS: dict[str, Callable[[_Strip, Rules], None]] = {
    "Face-down cards": _face_down,
    "Building": _building,
    "King on ace": _king_on_ace,
    "What moves": _what_moves,
    "Spaces": _spaces,
    "Free cells": _cells,
    "Base": _base,
    "Foundations": _foundations,
    "Reserve": _reserve,
    "Draw": _draw,
}
