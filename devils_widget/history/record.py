"""Saved games. docs/formats.md describes the format."""

import json
from typing import Any

from ..base.errors import InputError, PositionError, quoted
from ..base.json_input import check_format, field, optional_field, parse_json
from ..engine.deals import deal
from ..engine.dict_form import read_rules, write_rules
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from .game import CHANGE_LOCK, Game, Node
from .move_list import MOST_MOVES

FORMAT, VERSION = "devils-widget game", 1
_WORDS = {"note": "note", "line": "line_name", "remark": "remark"}


def write_record(game: Game) -> dict[str, Any]:
    with CHANGE_LOCK:
        start = game.start
        return {
            "format": FORMAT,
            "version": VERSION,
            "rules": write_rules(start.rules),
            "number": start.number and str(start.number),  # too large for many JSON readers
            "start": start.to_dict(),
            **_words_of(game._nodes[0]),
            "review": game._has_added_lines,
            "cursor": game._cursor.index,
            "moves": [_entry(game, node) for node in game._nodes[1:]],
        }


def as_json(record: dict[str, Any]) -> str:
    """One key a line, and one move a line, so that the file can be read and diffed."""
    dump = json.JSONEncoder(ensure_ascii=False).encode

    def value(key: str) -> str:
        if key != "moves" or not record[key]:
            return dump(record[key])
        return "[\n  " + ",\n  ".join(map(dump, record[key])) + "\n ]"

    return "{\n" + ",\n".join(f' "{key}": {value(key)}' for key in record) + "\n}\n"


def game_from_text(text: str) -> Game:
    return read_record(parse_json(text))


def read_record(record: Any) -> Game:
    check_format(record, FORMAT, VERSION)
    rules = read_rules(field(record, "rules", dict, "The file"))
    game = Game(_start(rules, record))
    entries = field(record, "moves", list, "The file")
    if len(entries) > MOST_MOVES:
        raise PositionError(f"The game has {len(entries):,} moves; the limit is {MOST_MOVES:,}.")
    _read_words(game._nodes[0], record, "The file")
    for number, entry in enumerate(entries, 1):
        _add_move(game, {"move": entry} if isinstance(entry, str) else entry, f"Move {number}")
    cursor = field(record, "cursor", int, "The file")
    if not 0 <= cursor <= len(entries):
        raise PositionError(f"'cursor' is {quoted(cursor)}, but there are {len(entries)} moves.")
    game._has_added_lines = bool(optional_field(record, "review", bool, "The file"))
    game._extend_line()
    game._visit(game._nodes[cursor])
    return game


def _start(rules: Rules, record: dict[str, Any]) -> Position:
    """The cards count. The number is kept if it deals them."""
    try:
        start = Position.from_dict(rules, field(record, "start", dict, "The file"))
        number = record.get("number")
        if number is None:
            return start
        is_digits = isinstance(number, str) and number.isascii() and number.isdigit()
        dealt = deal(rules, int(number[:30]) if is_digits else number)
    except InputError as error:
        raise PositionError(f"The starting position: {error}") from None
    return dealt if dealt == start else start


def _words_of(node: Node) -> dict[str, Any]:
    words = {key: getattr(node, name) for key, name in _WORDS.items()} | {"score": node.score}
    return {key: value for key, value in words.items() if value is not None}


def _entry(game: Game, node: Node) -> str | dict[str, Any]:
    parent, details = game._nodes[node.parent], _words_of(node)
    if node.parent != node.index - 1:
        details["after"] = node.parent
    if node.is_joined:
        details["joined"] = True
    if len(parent.children) > 1 and parent.redo == node.index:
        details["followed"] = True
    return {"move": str(node.move)} | details if details else str(node.move)


def _add_move(game: Game, entry: Any, place: str) -> None:
    count = len(game._nodes)
    after = optional_field(entry, "after", int, place)
    if after is not None and not 0 <= after < count:
        raise PositionError(
            f"{place} comes after move {quoted(after)}, which is not an earlier one."
        )
    parent, notation = game._nodes[-1 if after is None else after], field(entry, "move", str, place)
    try:
        node = game._child(parent, Move(notation))
    except InputError as error:
        raise PositionError(f"{place}, {quoted(notation)}: {error}") from None
    if node.index < count:
        raise PositionError(f"{place} repeats move {node.index}.")
    node.is_joined = bool(optional_field(entry, "joined", bool, place) and parent.depth)
    if optional_field(entry, "followed", bool, place):
        parent.redo = node.index
    if len(entry) > 1:
        _read_words(node, entry, place)


def _read_words(node: Node, entry: dict[str, Any], place: str) -> None:
    for key, name in _WORDS.items():
        setattr(node, name, optional_field(entry, key, str, place))
    if (score := entry.get("score")) is not None:
        if type(score) not in (int, float) or not abs(score) < 1e308:
            raise PositionError(f"{place}: 'score' must be a number, not {quoted(score)}.")
        node.score = float(score)
