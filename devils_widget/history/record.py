"""Saved games. docs/formats.md describes the format."""

import json
import sys
from typing import Any

from ..base.errors import InputError, PositionError, quoted
from ..base.files import decoded
from ..base.json_input import check_format, field, optional_field, parse_json
from ..engine.deals import deal, read_number
from ..engine.dict_form import read_rules, write_rules
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from .tree import MOST_MOVES, Fault, Node, Tree

FORMAT, VERSION = "devils-widget game", 1
_WORDS = {"note": "note", "line": "line_name", "remark": "remark"}
# Some files hold a fault as a remark that starts so.
_FAULT_AS_REMARK = "The line stops here. "


def write_record(tree: Tree) -> dict[str, Any]:
    numbers = tree.numbering()
    root, *others = numbers
    start = root.position
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": write_rules(start.rules),
        "number": start.number and str(start.number),  # too large for many JSON readers
        "start": start.to_dict(),
        **_write_words(root),
        "review": tree.has_added_lines,
        "cursor": numbers[tree.cursor],
        "moves": [_write_move(node, numbers) for node in others],
    }


def as_json(record: dict[str, Any]) -> str:
    """One key a line, and one move a line, so that the file can be read and diffed.

    Raises InputError if the text would not load.
    """
    dump = json.JSONEncoder(ensure_ascii=False).encode

    def value(key: str) -> str:
        if key != "moves" or not record[key]:
            return dump(record[key])
        return "[\n  " + ",\n  ".join(map(dump, record[key])) + "\n ]"

    text = "{\n" + ",\n".join(f' "{key}": {value(key)}' for key in record) + "\n}\n"
    try:
        # The engine has checked the cards and the moves. That leaves the reader's limits.
        parse_json(decoded(text.encode(errors="backslashreplace")))
    except InputError as error:
        raise InputError(f"The game is not saved, since it would not load again. {error}") from None
    return text


def read_record(record: Any) -> Tree:
    check_format(record, FORMAT, VERSION)
    rules = read_rules(field(record, "rules", dict, "The file"))
    tree = Tree(_start(rules, record))
    entries = field(record, "moves", list, "The file")
    if len(entries) > MOST_MOVES:
        raise PositionError(f"The game has {len(entries):,} moves; the limit is {MOST_MOVES:,}.")
    tree.edit(tree.cursor, **_read_words(record, "The file"))
    for number, entry in enumerate(entries, 1):
        _read_move(tree, {"move": entry} if isinstance(entry, str) else entry, f"Move {number}")
    cursor = field(record, "cursor", int, "The file")
    if not 0 <= cursor <= len(entries):
        raise PositionError(f"'cursor' is {quoted(cursor)}, but there are {len(entries)} moves.")
    tree.has_added_lines = bool(optional_field(record, "review", bool, "The file"))
    tree.visit(tree.nodes[cursor])
    return tree


def _start(rules: Rules, record: dict[str, Any]) -> Position:
    """The cards count. The number is kept if it deals them."""
    try:
        start = Position.from_dict(rules, field(record, "start", dict, "The file"))
        number = record.get("number")
        if number is None:
            return start
        dealt = deal(rules, read_number(number) if isinstance(number, str) else number)
    except InputError as error:
        raise PositionError(f"The starting position: {error}") from None
    return dealt if dealt == start else start


def _write_move(node: Node, numbers: dict[Node, int]) -> str | dict[str, Any]:
    parent, details = node.parent, _write_words(node)
    assert parent is not None
    if numbers[parent] != numbers[node] - 1:
        details["after"] = numbers[parent]
    if node.is_joined:
        details["joined"] = True
    if node.is_main:
        details["main"] = True
    if parent.followed is node and (len(parent.children) > 1 or parent.fault):
        details["followed"] = True
    return {"move": str(node.move)} | details if details else str(node.move)


def _read_move(tree: Tree, entry: Any, place: str) -> None:
    count = len(tree.nodes)
    after = optional_field(entry, "after", int, place)
    if after is not None and not 0 <= after < count:
        raise PositionError(
            f"{place} comes after move {quoted(after)}, which is not an earlier one."
        )
    parent, notation = tree.nodes[-1 if after is None else after], field(entry, "move", str, place)
    details = _read_words(entry, place) if len(entry) > 1 else {}
    is_joined = bool(optional_field(entry, "joined", bool, place) and parent.depth)
    try:
        node = tree.grow(parent, Move(notation), is_joined=is_joined, **details)
    except InputError as error:
        raise PositionError(f"{place}, {quoted(notation)}: {error}") from None
    if node.index < count:
        raise PositionError(f"{place} repeats move {node.index}.")
    if optional_field(entry, "followed", bool, place):
        tree.prefer(parent, node)
    if optional_field(entry, "main", bool, place):
        tree.put_first(node)


def _write_words(node: Node) -> dict[str, Any]:
    words = {key: getattr(node, name) for key, name in _WORDS.items()} | {"score": node.score}
    if node.fault:
        words["fault"], words["fault_line"] = node.fault
    return {key: value for key, value in words.items() if value is not None}


def _read_words(entry: dict[str, Any], place: str) -> dict[str, Any]:
    def text(key: str) -> str | None:
        return optional_field(entry, key, str, place)

    words: dict[str, Any] = {name: text(key) for key, name in _WORDS.items()}
    if reason := text("fault"):
        words["fault"] = Fault(reason, text("fault_line"))
    elif (words["remark"] or "").startswith(_FAULT_AS_REMARK):
        words["fault"] = Fault(words.pop("remark").removeprefix(_FAULT_AS_REMARK), text("line"))
    if (score := entry.get("score")) is not None:
        if type(score) not in (int, float) or not abs(score) <= sys.float_info.max:
            raise PositionError(f"{place}: 'score' must be a number, not {quoted(score)}.")
        words["score"] = float(score)
    return words
