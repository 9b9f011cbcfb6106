"""Positions in Solvitaire's JSON."""

import json
from typing import Any

from ..base.errors import InputError, PositionError, quoted
from ..base.files import Source
from ..base.json_input import parse_json
from ..engine.cards import ACE, Card, Pile, rank_label
from ..engine.catalogue import rules_for
from ..engine.position import Position, require_position
from ..engine.rules import Rules
from . import boards
from .rule_writer import hides_cards, overflows, require_playable
from .sources import MOST_JSON_BYTES, squeezed, text_in

_KEYS = "tableaupiles", "foundations", "cells", "reserve", "stock", "waste"


def read_deal(rules: Rules | str, source: Source | dict[str, Any]) -> Position:
    """Read its input JSON, or what ``--deal-only`` prints. Raises PositionError or OSError."""
    rules = rules_for(rules)
    given = source if isinstance(source, dict) else parse_json(text_in(source, MOST_JSON_BYTES))
    data = {squeezed(key): value for key, value in given.items()}
    if len(data) < len(given):
        raise PositionError("The deal gives one of its keys twice, in different spellings.")
    piles = data.get("tableaupiles")
    if not isinstance(piles, list) or len(piles) > 100:
        hint = " Rules are read by read_rules." if isinstance(piles, dict) else ""
        raise PositionError(f"'tableau piles' must be a list of piles, not {quoted(piles)}.{hint}")
    for key in given:
        if squeezed(key) not in _KEYS:
            raise PositionError(f"The deal has {quoted(key)}, which no game here uses.")
    places = [f"tableau pile {number}" for number in range(1, len(piles) + 1)]
    board = boards.Board(
        "The deal",
        [*map(_pile, piles, places)],
        [*_pile(data.get("foundations"), "foundations")],
        _pile(data.get("reserve"), "reserve"),
        _pile(data.get("stock"), "stock"),
        _pile(data.get("waste"), "waste"),
        cells=_pile(data.get("cells"), "cells"),
    )
    if hides_cards(rules):  # in other games, case means nothing
        dealt = (pile.face_down for pile in rules.tableau)
        board.face_down = [*map(_face_down, piles, places, dealt)]
    return boards.as_position(rules, board)


def write_deal(position: Position, *, fewer_moves: bool = False) -> str:
    """A position as its input JSON. Raises InputError for one that it would misread.

    ``fewer_moves`` allows a game in which it lacks some of our moves.
    """
    require_position(position, "write_deal")
    rules = position.rules
    require_playable(rules, fewer_moves=fewer_moves)
    _require_readable(position)
    data: dict[str, Any] = {
        "tableau piles": [
            [
                _written(card).lower() if depth < hidden else _written(card)
                for depth, card in enumerate(pile)
            ]
            for pile, hidden in zip(position.tableau, position.face_down, strict=True)
        ],
        "stock": [*map(_written, position.stock)],
        "waste": [*map(_written, position.waste)],
    }
    if rules.reserve:
        data["reserve"] = [*map(_written, position.reserve)]
    home = [_written(card) for pile in position.foundations for card in pile]
    if not _has_its_aces(position) and (home or rules.deal_bases):
        data["foundations"] = home
    return json.dumps(data) + "\n"


def _has_its_aces(position: Position) -> bool:
    """Given no foundations, it lays out the aces. Only so can it start two of one suit."""
    rules = position.rules
    return rules.deal_bases and rules.base == ACE and {*map(len, position.foundations)} == {1}


def _require_readable(position: Position) -> None:
    rules, talon = position.rules, len(position.stock) + len(position.waste)
    suits = [pile[0].suit for pile in position.foundations if pile]
    if len(set(suits)) < len(suits) and not _has_its_aces(position):
        raise InputError(
            "Solvitaire's input has one foundation a suit, so it would misread this position, "
            "where two of one suit are started."
        )
    if rules.base != ACE and not suits:
        raise InputError("Solvitaire takes the base rank from a foundation, and all are empty.")
    if any(position.cells):
        raise InputError("Solvitaire's input has no place for a card in a free cell.")
    if talon and not rules.stock_size:
        raise InputError("Solvitaire has no stock or waste in a game that deals no stock.")
    if overflows(rules.draw, talon):
        raise InputError(f"Solvitaire can hang on drawing {rules.draw} from {talon} cards.")


def _entries(value: object, place: str) -> list[object]:
    """``--deal-only`` nests some piles, and writes an empty one as ""."""
    if value is None or value == "":
        return []
    if not isinstance(value, list):
        raise PositionError(f"{place}: expected a list of cards, not {quoted(value)}.")
    flat = (card for item in value for card in (item if isinstance(item, list) else [item]))
    return [card for card in flat if card != ""]


def _pile(value: object, place: str) -> Pile:
    entries = _entries(value, place)
    if boards.HIDDEN in entries:
        raise PositionError(
            f"{place}: Solvitaire prints '##' for a face-down card, so the deal is not all here. "
            'Run it with the same seed and "face up cards": "all" in its rules, then put the suit '
            "of each face-down card in lower case. Or give read_solution the output of a win."
        )
    return tuple(boards.card_in(card, place) for card in entries)


def _face_down(pile: object, place: str, dealt: int) -> int:
    """A card is face down if its suit is in lower case, whatever the case of its rank."""
    cards = [str(card).strip() for card in _entries(pile, place)]
    is_down = [card[-1].islower() for card in cards]
    if all(is_down):  # a top card is never face down, so this case is only a way of typing
        return min(dealt, max(len(cards) - 1, 0))
    count = is_down.index(False)
    if any(is_down[count:]):
        raise PositionError(
            f"{place}: {quoted(cards[is_down.index(True, count)])} is face down, as its suit is in "
            f"lower case, but it lies on {quoted(cards[count])}, which is face up."
        )
    return count


def _written(card: Card) -> str:
    return rank_label(card.rank) + card.suit
