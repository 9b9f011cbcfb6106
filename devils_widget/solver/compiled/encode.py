"""From rules and positions to the kernel's tables and states, and from its moves back."""

from functools import lru_cache

import numpy as np

from ...engine.cards import KING, SUITS, Card, pack
from ...engine.moves import DRAW, REDEAL, Move, card_move, tableau_name
from ...engine.position import Position
from ...engine.rules import Rules
from . import data
from .data import FACE_DOWN, HOME, RESERVE, STOCK, TABLEAU, WASTE, Cells, Ints
from .piles import load
from .weights import WEIGHTS, column_for, counts_piles

_GROUPS = {"single": data.SINGLE, "run": data.RUN, "whole": data.WHOLE}


class Problem:
    """A position in the kernel's terms."""

    def __init__(self, position: Position, *, is_blind: bool = False) -> None:
        rules = position.rules
        self.position = position
        table, codes = _tables(rules, position.base)
        self.tables = table.copy()[0]
        self.tables["counts_piles"] = counts_piles(rules) and not is_blind  # it gains hints nothing
        weighting = column_for(rules, is_blind)
        for name, weights in WEIGHTS.items():
            self.tables[name] = weights[weighting]

        self.codes = codes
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

        homes, lane_size = int(self.tables["homes"]), int(self.tables["lane_size"])
        self.columns = homes + len(position.foundations)
        self._start = np.zeros(self.columns, np.int32)
        redeals = position.redeals_left
        self._start[data.REDEALS] = data.NO_LIMIT if redeals is None else redeals
        self._start[data.CARDS_OUT] = len(cards)
        self._start[data.PARENT] = -1
        for pile in sorted(filter(None, position.foundations), key=len, reverse=True):
            column = homes + int(self.tables["lane"][codes[pile[0]]]) * lane_size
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
def _tables(rules: Rules, base: int) -> tuple[Ints, dict[Card, int]]:
    codes = {card: KING * SUITS.index(card.suit) + (card.rank - base) % KING for card in pack(1)}
    kinds = [(pile.build, pile.groups) for pile in rules.tableau]
    in_suit = rules.foundation_build == "suit"
    table = np.zeros(1, data.TABLES)
    t = table[0]
    t["homes"] = TABLEAU + len(kinds)
    t["lane_size"] = rules.decks * (1 if in_suit else 2)
    t["draw"] = rules.draw
    dealt = sum(pile.cards for pile in rules.tableau) + rules.reserve
    t["full_stock"] = max(52 * rules.decks - dealt, 1)
    t["strict_draw"] = rules.strict_draw
    t["reserve_fills"] = rules.reserve_fills_spaces
    t["plays_safe_cards"] = rules.has_safe_cards
    t["moves_through_spaces"] = len(set(kinds)) == 1 and kinds[0][1] == "single"
    t["root_of"][STOCK:TABLEAU] = data.STOCK_ROOT, data.WASTE_ROOT, data.RESERVE_ROOT
    for card, code in codes.items():
        t["order"][code] = code % KING
        t["lane"][code] = code // KING if in_suit else (card.is_red + code % KING) % 2
        lane, order = t["lane"][code], code % KING
        t["wanted"][lane, order] |= 1 << code
        t["soon"][lane, max(order - 3, 0) : order] |= 1 << code

    distinct = list(dict.fromkeys(kinds))
    for index, kind in enumerate(kinds):
        t["root_of"][TABLEAU + index] = data.FIRST_TABLEAU_ROOT + distinct.index(kind)
    for root, kind in enumerate(distinct, data.FIRST_TABLEAU_ROOT):
        t["groups"][root] = _GROUPS[kind[1]]
        for card, supports in rules.supports_given(base)[kinds.index(kind)].items():
            for under in supports:
                t["supports"][root, codes[card]] |= 1 << codes[under]
                t["takes"][root, codes[under]] |= 1 << codes[card]
                t["rests_on"][codes[card]] |= 1 << codes[under]
                t["carries"][codes[under]] |= 1 << codes[card]
    return table, codes
