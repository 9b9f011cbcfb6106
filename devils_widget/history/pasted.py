"""Telling what a player has pasted: a saved game, a position or moves."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..base.errors import IllegalMoveError, InputError, PositionError
from ..base.files import MOST_BYTES, text_of
from ..base.json_input import parse_json
from ..engine.cards import CARD_PATTERN, SUIT_FIRST_PATTERN
from ..engine.catalogue import rules_for, title
from ..engine.deals import NUMBER_PATTERN, deal, read_number
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.short_code import is_code
from .game import Game
from .move_list import read_moves

_HEADING = re.compile(
    r"\s*#?[ \t]*(?P<name>[^\n]{1,200}?)"
    rf"(?:,? deal (?P<number>{NUMBER_PATTERN})(?: \(\w+.s numbering\))?)?"
    r"(?P<after>, after move [0-9]+)?[ \t\r]*$",
    re.IGNORECASE | re.MULTILINE,
)
_PILE_LINE = re.compile(
    r"^[ \t]*+(?:(?:t\d+|[frw]|stock|talon|waste|reserve|found\w+|(?:pile|column) ?\d+)[ \t]*:"
    rf"|:?(?:[ \t,]*+[<\[]?(?:{CARD_PATTERN}|{SUIT_FIRST_PATTERN})[>\]]?){{3,}}+"
    r"[ \t\r]*$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class PastedMoves:
    """Text for ``Game.add_line``, which has still to check it."""

    text: str
    start: Position | None = None
    """The deal that a heading names. The moves are played from there."""
    is_from_start: bool = False
    """A heading names the game, so the moves are played from its start and not from the cursor."""


def read_pasted(text: str, position: Position) -> Game | PastedMoves:
    """What the text holds, given the position on the board. Raises InputError."""
    text = text_of(text, MOST_BYTES) or ""
    if not text.strip():
        raise InputError("There is nothing to paste. Copy a position, moves or a saved game first.")
    if re.search(r'"format"\s*:', text, re.IGNORECASE):
        return Game.from_dict(parse_json(text))
    if is_code(text):
        return Game(Position.from_code(text))

    heading = _HEADING.match(text.lstrip())
    named = _rules_named(heading["name"], position.rules) if heading else None
    dealt = None
    if heading and named and heading["number"]:
        dealt = deal(named, read_number(heading["number"]))
    rules = named or position.rules
    if re.search(r'"tableau"\s*:', text, re.IGNORECASE):
        return Game(Position.from_dict(rules, parse_json(text)))
    if _PILE_LINE.search(text):
        try:
            start = Position.parse(rules, text)
            return Game(dealt if dealt and dealt == start else start)
        except PositionError:
            if not _starts_with_a_move(dealt or position, text):
                raise
    if heading and heading["after"]:
        raise InputError("The text has the heading of a position, but no piles. Copy all of it.")
    if dealt and heading and not text.lstrip()[heading.end() :].strip():
        return Game(dealt)
    if not dealt and rules != position.rules:
        raise InputError(
            f"These moves are for {title(rules)}, and name no deal. Paste their position first."
        )
    return PastedMoves(text, dealt, is_from_start=named is not None)


def _starts_with_a_move(start: Position, text: str) -> bool:
    """fc-solve prints boards between its moves, and ``2h 6h 7h`` is three moves in FreeCell."""
    reading = read_moves(start, text)
    return bool(reading.steps) or isinstance(reading.fault, IllegalMoveError)


def _rules_named(name: str, on_board: Rules) -> Rules | None:
    """The rules that ``title`` would give this name; None for any other words."""
    if name.lower() == " ".join(title(on_board).lower().split()):
        return on_board
    with suppress(InputError):
        return rules_for(name)
    changed = re.fullmatch(r"(.+) \((changed rules|\w+=\w+(?:, \w+=\w+)*)\)", name)
    if changed is None:
        return None
    if changed[2] == "changed rules":
        raise InputError(
            f"This is for {changed[1]} with changed rules, and does not say which. "
            "Ask for the position's code or the saved game, which hold their rules."
        )
    changes = (change.split("=") for change in changed[2].split(", "))
    return rules_for(changed[1]).replace(**{key: _value(value) for key, value in changes})


def _value(text: str) -> Any:
    constants = {"True": True, "False": False, "None": None}
    return int(text) if text.isdecimal() else constants.get(text, text)
