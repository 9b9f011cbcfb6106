"""From rules and positions to the compiled solver's tables and states, and from its moves back."""

from functools import lru_cache

import numpy as np

from ...base.errors import InputError
from ...engine.cards import KING, SUITS, Card, pack
from ...engine.moves import DRAW, REDEAL, Move, card_move, tableau_name
from ...engine.position import Position
from ...engine.rules import Rules
from ..shortcuts import (
    ANY,
    DRAWS_COME_LAST,
    LIKE_PILES,
    SAFE_CARDS,
    SAFE_WASTE_CARD,
    Values,
    rules_beyond,
    shortcuts_for,
)
from . import data
from .data import FACE_DOWN, HOME, RESERVE, STOCK, TABLEAU, WASTE, Cells, Tables, Weights
from .piles import load
from .records import Ints, copy_of, new_record
from .weights import WEIGHTS, column_for, counts_piles, move_costs

_GROUPS = {"single": data.SINGLE, "run": data.RUN, "whole": data.WHOLE}
# The rules that moves.py plays. To ignore any other would be to solve a different game.
_KNOWN: Values = {
    "groups": _GROUPS,
    "spaces": ("any",),
    "cells": (0,),
    "foundation_build": ("suit", "alternate"),
    **dict.fromkeys(("decks", "draw", "redeals", "strict_draw", "reserve_fills_spaces"), ANY),
    # These come in through the engine's table of which card may lie on which.
    **dict.fromkeys(("build", "wrap", "build_on_base"), ANY),
    # These only shape the deal.
    **dict.fromkeys(("cards", "face_down", "reserve", "base", "deal_bases", "deal_order"), ANY),
}


class Problem:
    """A position in the compiled solver's terms. Raises InputError for a rule unknown to it."""

    def __init__(self, position: Position, *, is_blind: bool = False) -> None:
        rules = position.rules
        self.position = position
        self.shortcuts = shortcuts = shortcuts_for(position)
        tables, codes = _tables(rules, position.base, LIKE_PILES in shortcuts)
        self.tables = t = copy_of(tables)
        t.draws_come_last = DRAWS_COME_LAST in shortcuts
        t.plays_safe_cards = SAFE_CARDS in shortcuts
        t.plays_safe_waste_card = SAFE_WASTE_CARD in shortcuts
        t.counts_piles = counts_piles(rules) and not is_blind  # it gains hints nothing
        weighting = column_for(rules, is_blind)
        for name in Weights.__annotations__:
            setattr(t, name, WEIGHTS[name][weighting])
        t.move_cost, t.move_toll = move_costs(rules)

        self.codes, self.moves_through_spaces = codes, bool(t.moves_through_spaces)
        cards = [
            (column, codes[card])
            for column, pile in (
                (STOCK, position.stock),
                (WASTE, position.waste),
                (RESERVE, position.reserve),
            )
            for card in pile
        ]
        for index, pile in enumerate(position.tableau):
            cards += [
                (TABLEAU + index, codes[card] + FACE_DOWN * (depth < position.face_down[index]))
                for depth, card in enumerate(pile)
            ]
        self._cards = np.array(cards, np.int64).reshape(-1, 2)

        homes, lane_size = int(t.homes), int(t.lane_size)
        self.columns = homes + len(position.foundations)
        self._start = np.zeros(self.columns, np.int32)
        redeals = position.redeals_left
        self._start[data.REDEALS] = data.NO_LIMIT if redeals is None else redeals
        self._start[data.CARDS_OUT] = len(cards)
        self._start[data.PARENT] = -1
        for pile in sorted(filter(None, position.foundations), key=len, reverse=True):
            column = homes + int(t.lane[codes[pile[0]]]) * lane_size
            while self._start[column]:
                column += 1
            self._start[column] = len(pile)

    def start_in(self, cells: Cells) -> Ints:
        """The starting state, with the cells emptied of all else."""
        state = self._start.copy()
        load(self.tables, cells, self._cards, state)
        return state


@lru_cache(maxsize=4096)
def decode_move(move: int) -> Move:
    if move in (data.DRAW, data.REDEAL):
        return DRAW if move == data.DRAW else REDEAL
    source, target = (
        {HOME: "f", WASTE: "w", RESERVE: "r"}.get(column) or tableau_name(column - TABLEAU)
        for column in (move & 255, move >> 8 & 255)
    )
    return card_move(source, target, move >> 16)


@lru_cache(maxsize=256)
def _tables(rules: Rules, base: int, has_like_piles: bool) -> tuple[Tables, dict[Card, int]]:
    for name, value in rules_beyond(_KNOWN, rules):
        raise InputError(f"The solver does not know the rule {name}={value!r}.")
    codes = {card: KING * SUITS.index(card.suit) + (card.rank - base) % KING for card in pack(1)}
    kinds = rules.pile_kinds
    in_suit = rules.foundation_build == "suit"
    t = new_record(Tables)
    t.homes = TABLEAU + len(kinds)
    t.lane_size = rules.decks * (1 if in_suit else 2)
    t.draw = rules.draw
    dealt = sum(pile.cards for pile in rules.tableau) + rules.reserve
    t.full_stock = max(52 * rules.decks - dealt, 1)
    t.strict_draw = rules.strict_draw
    t.reserve_fills = rules.reserve_fills_spaces
    t.moves_through_spaces = len(set(kinds)) == 1 and rules.tableau[0].groups == "single"
    for card, code in codes.items():
        order = code % KING
        lane = code // KING if in_suit else (card.is_red + order) % 2
        t.order[code], t.lane[code] = order, lane
        t.wanted[lane, order] |= 1 << code
        t.soon[lane, max(order - 3, 0) : order] |= 1 << code

    # Each pile shares the root of the first that is like it.
    firsts = [kinds.index(kind) if has_like_piles else index for index, kind in enumerate(kinds)]
    roots = {first: data.FIRST_TABLEAU_ROOT + n for n, first in enumerate(dict.fromkeys(firsts))}
    t.roots = data.FIRST_TABLEAU_ROOT + max(data.KINDS_OF_PILE, len(roots))
    t.root_of[STOCK:TABLEAU] = data.STOCK_ROOT, data.WASTE_ROOT, data.RESERVE_ROOT
    t.root_of[TABLEAU : t.homes] = [roots[first] for first in firsts]
    for first, root in roots.items():
        t.groups[root] = _GROUPS[rules.tableau[first].groups]
        for card, supports in rules.supports_given(base)[first].items():
            for under in supports:
                t.supports[root, codes[card]] |= 1 << codes[under]
                t.takes[root, codes[under]] |= 1 << codes[card]
                t.rests_on[codes[card]] |= 1 << codes[under]
                t.carries[codes[under]] |= 1 << codes[card]
    return t, codes
