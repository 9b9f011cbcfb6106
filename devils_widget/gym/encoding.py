"""A game as numbers: what a player has seen as one array, and each move as an action."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.cards import KING, SUITS, Card, Pile, pack
from ..engine.moves import DRAW, REDEAL, Move, card_move, cell_name, foundation_name, tableau_name
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.sight import stock_is_known

Observation = NDArray[np.uint8]
Mask = NDArray[np.bool_]

HIDDEN = NO_LIMIT = 53


class Encoding:
    """``moves[action]`` is an action's move, and ``parts[name]`` a slice of an observation.

    A pile's part lists its cards from the top, then zeros. A card is ``1 + 13 * suit + order``,
    where the order counts ranks from the base, or 53 if it is hidden. ``core/src/gym`` does alike.

    An action that takes a card back from a foundation counts its rank from the base too. So where
    the base is dealt, the names of those moves hold only for deals with this ``base``.
    """

    def __init__(self, rules: Rules, base: int = 1) -> None:
        self.rules = rules
        self.moves = (*_moves_onward(rules), *_moves_back(rules, rules.base or base))
        self.actions = {move: action for action, move in enumerate(self.moves)}
        lengths = _pile_lengths(rules) | {"f": 4 * rules.decks, "redeals": 1}
        ends = dict(zip(lengths, accumulate(lengths.values()), strict=True))
        self.parts = {name: slice(end - lengths[name], end) for name, end in ends.items()}
        self.length = ends["redeals"]

    def spaces(self) -> "tuple[spaces.Space[Any], spaces.Discrete[np.int64]]":
        """Of observations and of actions. They are new, since each has a source of chance."""
        return spaces.Box(0, HIDDEN, (self.length,), np.uint8), spaces.Discrete(len(self.moves))

    def observation(self, position: Position, *, has_redealt: bool = False) -> Observation:
        """What a player has seen. With no limit on redeals, only ``has_redealt`` tells all that."""
        knows_stock = has_redealt or stock_is_known(position)
        piles: list[tuple[Pile, int]] = [
            (position.stock, 0 if knows_stock else len(position.stock)),
            (position.waste, 0),
            (position.reserve, max(len(position.reserve) - 1, 0)),
            *zip(position.tableau, position.face_down, strict=True),
            *((cell, 0) for cell in position.cells),
        ]
        code_of, values = _codes(position.base).__getitem__, bytearray(self.length)
        for (pile, hidden), part in zip(piles, self.parts.values(), strict=False):
            top_first = [*map(code_of, pile[hidden:][::-1]), *[HIDDEN] * hidden]
            del top_first[part.stop - part.start :]  # only a position that was typed is so tall
            values[part.start : part.start + len(top_first)] = top_first
        values[self.parts["f"]] = _heights(position)
        redeals = position.redeals_left
        values[-1] = NO_LIMIT if redeals is None else min(redeals, NO_LIMIT)
        return np.frombuffer(values, np.uint8)

    def mask(self, position: Position) -> Mask:
        """True for each legal action. A game that is won has none."""
        moves = [] if position.is_won else position.legal_moves()
        mask = np.zeros(len(self.moves), np.bool_)
        mask[[self.actions[move] for move in moves if move in self.actions]] = True
        return mask


_shared = lru_cache(maxsize=32)(Encoding)


def encoding_for(position: Position) -> Encoding:
    return _shared(position.rules, position.base if position.rules.take_back else 1)


@lru_cache
def _codes(base: int) -> dict[Card, int]:
    return {c: 1 + KING * SUITS.index(c.suit) + (c.rank - base) % KING for c in pack(1)}


def _heights(position: Position) -> Iterator[int]:
    """By suit, or by the colour that they start with if they alternate; tallest first in each."""
    in_suit = position.rules.foundation_build == "suit"
    lanes: list[list[int]] = [[] for _ in range(4 if in_suit else 2)]
    for pile in filter(None, position.foundations):
        lanes[SUITS.index(pile[0].suit) if in_suit else pile[0].is_red].append(len(pile))
    for lane in lanes:
        yield from sorted(lane, reverse=True)
        yield from [0] * (len(position.foundations) // len(lanes) - len(lane))


def _longest_run(rules: Rules, builds: set[str]) -> int:
    """Runs go down by rank, so only one that goes round and round can have more than 13 cards."""
    if not (rules.wrap and rules.build_on_base):
        return KING
    return KING * rules.decks * (1 if builds == {"suit"} else len(SUITS))


def _pile_lengths(rules: Rules) -> dict[str, int]:
    run = _longest_run(rules, {pile.build for pile in rules.tableau})
    lengths = {"stock": rules.stock_size, "w": rules.stock_size, "r": rules.reserve}
    for index, pile in enumerate(rules.tableau):
        lengths[tableau_name(index)] = min(max(pile.cards - 1, 0) + run, 52 * rules.decks)
    return lengths | dict.fromkeys(map(cell_name, range(rules.cells)), 1)


def _places(rules: Rules) -> list[str]:
    return [*map(tableau_name, range(len(rules.tableau))), *map(cell_name, range(rules.cells))]


def _moves_back(rules: Rules, base: int) -> Iterator[Move]:
    cards = sorted(pack(1), key=_codes(base).__getitem__) if rules.take_back else []
    return (card_move(foundation_name(card), to, 1) for card in cards for to in _places(rules))


def _moves_onward(rules: Rules) -> Iterator[Move]:
    most_lifted = {
        tableau_name(index): 1 if pile.groups == "single" else _longest_run(rules, {pile.build})
        for index, pile in enumerate(rules.tableau)
    }
    places = _places(rules)
    if rules.stock_size:
        yield from (DRAW,) if rules.redeals == 0 else (DRAW, REDEAL)
    for source in [*["w"] * bool(rules.stock_size), *["r"] * bool(rules.reserve), *places]:
        for target in ["f", *places]:
            most = most_lifted.get(source, 1) if target in most_lifted else 1
            if target != source:
                yield from (card_move(source, target, size) for size in range(1, most + 1))
