"""Rules, positions and moves as the core's words, and back. ``core/src/game`` reads them."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from ..base.errors import InputError
from ..engine.cards import KING, SUITS, Card, pack
from ..engine.column import SPACE_TAKES
from ..engine.moves import DRAW, REDEAL, Move, card_move, cell_name, foundation_name, tableau_name
from ..engine.position import Position, Seen
from ..engine.rules import Rules
from .runtime import Core
from .shortcuts import ANY, LIKE_PILES, SHORTCUTS, Shortcut, Values, rules_beyond, shortcuts_for
from .weights import column_for, weights_in

_STOCK, _WASTE, _RESERVE, _TABLEAU, _FREE_CELL = range(5)  # roles; the first four are places too
_FOUNDATION_SHOWING, _HOME, _UNKNOWN = 128, 255, 62
_TURNS = {_STOCK | _WASTE << 8 | 1 << 16: DRAW, _WASTE | _STOCK << 8 | 1 << 16: REDEAL}
_GROUPS = "single", "run", "whole"
# The rules that the core plays. To ignore any other would be to solve a different game.
_KNOWN: Values = {
    "groups": _GROUPS,
    "spaces": ("any", "king"),
    "cells": ANY,
    "foundation_build": ("suit", "alternate"),
    **dict.fromkeys(("decks", "draw", "redeals", "strict_draw", "reserve_fills_spaces"), ANY),
    "take_back": ANY,
    # These come in through the engine's table of which card may lie on which.
    **dict.fromkeys(("build", "wrap", "build_on_base"), ANY),
    # These only shape the deal.
    **dict.fromkeys(("cards", "face_down", "reserve", "base", "deal_bases", "deal_order"), ANY),
}


class Problem:
    """A position in the core's terms. Raises InputError for a rule that the core does not know."""

    def __init__(self, view: Position | Seen, weights: Mapping[str, int] | None = None) -> None:
        rules = view.rules
        self.position = view.imagined() if isinstance(view, Seen) else view
        self.codes = _codes(view.base)
        self.places, self._moves = _places(len(rules.tableau), rules.cells, view.base)
        words = [
            *(weights or weights_in(column_for(rules))).values(),
            *self._layout(self.position if isinstance(view, Seen) and view.hides_nothing else view),
        ]
        self.words = _packed_rules(rules, view.base, shortcuts_for(self.position)) + array(
            "q", words
        )

    def in_core(self, core: Core | None = None) -> Core:
        """The instance, or a new one, with this problem set."""
        core = core or Core()
        core.send("set_problem", self.words)
        return core

    def cards(self, cards: Iterable[Card | None]) -> list[int]:
        return listed([self.codes[card] if card else _UNKNOWN for card in cards])

    def encoded(self, moves: Iterable[Move]) -> list[int]:
        places = self.places
        return [places[move.source] | places[move.target] << 8 | move.size << 16 for move in moves]

    def decoded(self, words: Iterable[int]) -> list[Move]:
        return [*map(self._moves, words)]

    def _layout(self, position: Position | Seen) -> list[int]:
        piles = [
            *((pile, 0) for pile in (position.stock, position.waste, position.reserve)),
            *zip(position.tableau, position.face_down, strict=True),
            *((cell, 0) for cell in position.cells),
        ]
        words = [len(piles)]
        for pile, face_down in piles:
            words += *self.cards(pile), face_down
        redeals = position.redeals_left
        tops = self.cards(pile[-1] for pile in position.foundations if pile)
        unseen = self.cards(position.unseen if isinstance(position, Seen) else ())
        return [*words, *tops, *listed([] if redeals is None else [redeals]), *unseen]


def listed(words: Sequence[int]) -> list[int]:
    """A list goes after its length."""
    return [len(words), *words]


@cache
def _codes(base: int) -> dict[Card, int]:
    """In the order of the codes."""
    codes = {card: KING * SUITS.index(card.suit) + (card.rank - base) % KING for card in pack(1)}
    return dict(sorted(codes.items(), key=lambda item: item[1]))


@cache
def _places(piles: int, cells: int, base: int) -> tuple[dict[str, int], Callable[[int], Move]]:
    """Each pile's place, and what tells the move that a word stands for."""
    names = ["stock", "w", "r", *map(tableau_name, range(piles)), *map(cell_name, range(cells))]
    places = {name: place for place, name in enumerate(names)} | {"f": _HOME}
    for card, code in _codes(base).items():
        places[foundation_name(card)] = _FOUNDATION_SHOWING + code
    name_at = {place: name for name, place in places.items()}

    @cache
    def move_for(word: int) -> Move:
        source, target = name_at[word & 255], name_at[word >> 8 & 255]
        return _TURNS.get(word) or card_move(source, target, word >> 16)

    return places, move_for


@lru_cache(maxsize=256)
def _packed_rules(rules: Rules, base: int, shortcuts: frozenset[Shortcut]) -> "array[int]":
    for name, value in rules_beyond(_KNOWN, rules):
        raise InputError(f"The solver does not know the rule {name}={value!r}.")
    kinds = _kind_of_each_place(rules, base)
    # Where like piles have no order, each takes the kind of the first that is like it.
    firsts = [kinds.index(kind) if LIKE_PILES in shortcuts else n for n, kind in enumerate(kinds)]
    distinct = sorted(set(firsts))
    in_suit = rules.foundation_build == "suit"
    words = (
        len(distinct),
        *(word for place in distinct for word in kinds[place]),
        *listed([distinct.index(first) for first in firsts]),
        len(kinds) - rules.cells,
        len(kinds),
        rules.decks,
        4 if in_suit else 2,
        *(
            code // KING if in_suit else (card.is_red + code % KING) % 2
            for card, code in _codes(base).items()
        ),
        min(rules.draw, 52 * rules.decks),
        max(rules.stock_size, 1),
        rules.strict_draw,
        rules.reserve_fills_spaces,
        rules.take_back,
        len(set(rules.pile_kinds)) == 1 and rules.tableau[0].groups == "single",
        rules.spaces == "any",
        *(each in shortcuts for each in SHORTCUTS if each is not LIKE_PILES),
    )
    return array("q", words)


def _kind_of_each_place(rules: Rules, base: int) -> list[tuple[int, ...]]:
    """Each is a role, what may leave, what the empty pile takes, and what each card takes."""
    codes, nothing = _codes(base), (0,) * 52

    def bits(cards: Iterable[Card]) -> int:
        return sum(1 << codes[card] for card in cards)

    space = bits(SPACE_TAKES[rules.spaces])
    return [
        *((role, 0, 0, *nothing) for role in (_STOCK, _WASTE, _RESERVE)),
        *(
            (_TABLEAU, _GROUPS.index(pile.groups), space, *(bits(way.carries[c]) for c in codes))
            for pile, way in zip(rules.tableau, rules.buildings(base), strict=True)
        ),
        *[(_FREE_CELL, 0, bits(codes), *nothing)] * rules.cells,
    ]
