"""From rules and positions to the compiled solver's tables and states, and from its moves back."""

from functools import lru_cache

import numpy as np

from ...base.errors import InputError
from ...engine.cards import KING, SUITS, Card, pack
from ...engine.column import SPACE_TAKES
from ...engine.moves import DRAW, REDEAL, Move, card_move, cell_name, tableau_name
from ...engine.position import Position
from ...engine.rules import Rules
from ..shortcuts import (
    ANY,
    DRAWS_COME_LAST,
    LIKE_PILES,
    SAFE_CARDS,
    SAFE_WASTE_CARD,
    SPLITS_TO_GO_HOME,
    TURNS_TO_PLAY,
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
    "spaces": ("any", "king"),
    "cells": ANY,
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
        t.splits_to_go_home = SPLITS_TO_GO_HOME in shortcuts
        t.turns_to_play = TURNS_TO_PLAY in shortcuts
        t.counts_piles = counts_piles(rules) and not is_blind  # it gains hints nothing
        weighting = column_for(rules, is_blind)
        for name in Weights.__annotations__:
            setattr(t, name, WEIGHTS[name][weighting])
        t.move_cost, t.move_toll = move_costs(rules)

        self._names, self.column_of = _columns(len(rules.tableau), rules.cells)
        self.codes, self.moves_through_spaces = codes, bool(t.moves_through_spaces)
        cards = [
            (column, codes[card])
            for column, pile in (
                (STOCK, position.stock),
                (WASTE, position.waste),
                (RESERVE, position.reserve),
                *enumerate(position.cells, TABLEAU + len(position.tableau)),
            )
            for card in pile
        ]
        for index, pile in enumerate(position.tableau):
            cards += [
                (TABLEAU + index, codes[card] + FACE_DOWN * (depth < position.face_down[index]))
                for depth, card in enumerate(pile)
            ]
        self.cards = np.array(cards, np.int64).reshape(-1, 2)  # as ``load`` takes them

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
        load(self.tables, cells, self.cards, state)
        return state

    def encoded(self, move: Move) -> int:
        return self.column_of[move.source] | self.column_of[move.target] << 8 | move.size << 16

    def decoded(self, moves: list[int]) -> list[Move]:
        names, turns = self._names, {data.DRAW: DRAW, data.REDEAL: REDEAL}
        return [
            turns.get(move) or card_move(names[move & 255], names[move >> 8 & 255], move >> 16)
            for move in moves
        ]


@lru_cache(maxsize=256)
def _columns(piles: int, cells: int) -> tuple[dict[int, str], dict[str, int]]:
    """Each column's pile, and each pile's column."""
    names = {HOME: "f", STOCK: "stock", WASTE: "w", RESERVE: "r"}
    names.update(
        enumerate([*map(tableau_name, range(piles)), *map(cell_name, range(cells))], TABLEAU)
    )
    return names, {name: column for column, name in names.items()}


@lru_cache(maxsize=256)
def _tables(rules: Rules, base: int, has_like_piles: bool) -> tuple[Tables, dict[Card, int]]:
    for name, value in rules_beyond(_KNOWN, rules):
        raise InputError(f"The solver does not know the rule {name}={value!r}.")
    codes = {card: KING * SUITS.index(card.suit) + (card.rank - base) % KING for card in pack(1)}
    kinds = rules.pile_kinds
    in_suit = rules.foundation_build == "suit"
    t = new_record(Tables)
    t.free_cells = TABLEAU + len(kinds)
    t.homes = t.free_cells + rules.cells
    t.lane_size = rules.decks * (1 if in_suit else 2)
    t.draw = rules.draw
    dealt = sum(pile.cards for pile in rules.tableau) + rules.reserve
    t.full_stock = max(52 * rules.decks - dealt, 1)
    t.strict_draw = rules.strict_draw
    t.reserve_fills = rules.reserve_fills_spaces
    t.moves_through_spaces = len(set(kinds)) == 1 and rules.tableau[0].groups == "single"
    t.parks_in_spaces = rules.spaces == "any"
    for card, code in codes.items():
        order = code % KING
        lane = code // KING if in_suit else (card.is_red + order) % 2
        t.order[code], t.lane[code] = order, lane
        t.wanted[lane, order] |= 1 << code
        t.soon[lane, max(order - 3, 0) : order] |= 1 << code

    # Each pile shares the root of the first that is like it.
    firsts = [kinds.index(kind) if has_like_piles else index for index, kind in enumerate(kinds)]
    roots = {first: data.FIRST_TABLEAU_ROOT + n for n, first in enumerate(dict.fromkeys(firsts))}
    t.free_cell_root = data.FIRST_TABLEAU_ROOT + max(data.KINDS_OF_PILE, len(roots))
    t.roots = t.free_cell_root + rules.cells
    t.root_of[STOCK:TABLEAU] = data.STOCK_ROOT, data.WASTE_ROOT, data.RESERVE_ROOT
    t.root_of[TABLEAU : t.free_cells] = [roots[first] for first in firsts]
    t.root_of[t.free_cells : t.homes] = t.free_cell_root + np.arange(rules.cells) * (
        not has_like_piles
    )
    t.space_takes[: t.free_cell_root] = sum(1 << codes[card] for card in SPACE_TAKES[rules.spaces])
    t.space_takes[t.free_cell_root :] = sum(1 << code for code in codes.values())
    for first, root in roots.items():
        t.groups[root] = _GROUPS[rules.tableau[first].groups]
        for card, supports in rules.supports_given(base)[first].items():
            for under in supports:
                t.supports[root, codes[card]] |= 1 << codes[under]
                t.takes[root, codes[under]] |= 1 << codes[card]
                t.rests_on[codes[card]] |= 1 << codes[under]
                t.carries[codes[under]] |= 1 << codes[card]
    return t, codes
