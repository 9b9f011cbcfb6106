"""Moves in lists, tuples and dicts, and in the rows of a table."""

import math
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...base.errors import quoted
from ...engine.moves import Move
from .entries import Entry, UnreadableError, only_numbers, unreadable
from .literals import NUMBER, Text
from .phrases import CARD, Scanner, take_moves

TextReader = Callable[[str], Iterator[Entry]]

_ROLES = {
    "move": "move action notation",
    "moves": "moves solution line steps path actions plan",
    "source": "from source src",
    "target": "to onto target dest destination dst",
    "card": "card cards",
    "size": "size count",
    "note": "note notes comment comments reason remark why description annotation",
    "score": "score eval evaluation value",
}
_ROLE_OF = {key: role for role, keys in _ROLES.items() for key in keys.split()}
_BLANKS = ("", "na", "n/a", "#n/a", "nan")
_PLACE = r"(?i)\s*(?:[tc]\d+|[frw]|waste|reserve|foundations?|home|stock)\s*"


def role_of(key: object) -> str | None:
    """What a key or a column's heading stands for."""
    if not isinstance(key, str):
        return None
    plain = re.sub(
        r"^(?:best|winning)[ _]?|[ _]?(?:pile|column|col|list)$", "", key.strip().lower()
    )
    return _ROLE_OF.get(plain)


def names_moves(keys: Iterable[object]) -> bool:
    roles = set(map(role_of, keys))
    return "move" in roles or ("target" in roles and not roles.isdisjoint(("source", "card")))


def read_items(items: Iterable[Any], read_text: TextReader) -> Iterator[Entry]:
    """A Python list. Each item is text, a record, or a tuple that starts with its move."""
    for item in items:
        if isinstance(item, tuple | list) and item and not _is_pair(item):
            yield _with_extras(_one_move(item[0], None), item[1:])
        elif isinstance(item, str | Mapping) or _is_pair(item):
            yield from read_value(item, read_text)
        else:
            raise unreadable(item, None)


def read_value(value: Any, read_text: TextReader, line: int | None = None) -> Iterator[Entry]:
    """Any value that holds moves. ``line`` is where it starts, if it comes from a text."""
    line = _line_of(value) or line
    if isinstance(value, Move):
        yield Entry(value)
    elif isinstance(value, str):
        try:
            for entry in read_text(value):
                entry.line = line
                yield entry
        except UnreadableError as error:
            raise UnreadableError(error.subject, error.reason, line) from None
    elif isinstance(value, Mapping):
        yield from _read_mapping(value, read_text, line)
    elif isinstance(value, list | tuple):
        yield from _read_sequence(value, read_text, line)
    else:
        raise unreadable(value, line)


def read_record(fields: Collection[tuple[Any, Any]], line: int | None) -> Entry:
    """One move from keys and their values. Keys that mean nothing here are passed over."""
    by_role: dict[str | None, list[Any]] = {}
    for key, value in fields:
        if not _is_blank(value):
            by_role.setdefault(role_of(key), []).append(value)

    def first(role: str) -> Any:
        return by_role.get(role, [""])[0]

    has_places = "target" in by_role and ("source" in by_role or "card" in by_role)
    # "move" may hold the move's number, or beside "from" and "to", the word "move".
    moves = [each for each in by_role.get("move", []) if as_number(each) is None]
    if not (moves or has_places):  # {"type": "draw"}
        moves = [each for key, each in fields if key in ("type", "kind")]
    if moves and (not has_places or whole_move(moves[0], line)):
        entry = _one_move(moves[0], line)
    elif has_places:
        lifted = first("card") or (f"{first('size')} cards" if "size" in by_role else "")
        lifted = " ".join(map(str, lifted)) if isinstance(lifted, list | tuple) else lifted
        source = f" from {first('source')}" if "source" in by_role else ""
        words = f"{lifted}{source} to {first('target')}".strip()
        entry = _one_move(re.sub(r"\.0\b", "", words), line)  # pandas makes floats beside a blank
    else:
        reason = "has no move. Give each record a 'move', such as 't3-t7', or a 'from' and a 'to'."
        raise UnreadableError("the record", reason, line)
    for note in by_role.get("note", []):
        entry.notes.append(str(note))
    for score in by_role.get("score", [])[:1]:
        if (number := as_number(score)) is None:
            raise UnreadableError(f"the score {quoted(score)}", "is not a number.", line)
        entry.set_score(number)
    return entry


def whole_move(value: object, line: int | None) -> Entry | None:
    """The move, if the value is one move and nothing more."""
    if not isinstance(value, str):
        return None
    scanner = Scanner(value.strip())
    entries = take_moves(scanner, _line_of(value) or line)
    return entries[0] if len(entries) == 1 and scanner.at == len(scanner.text) else None


def as_number(value: object) -> float | None:
    """Text may have a decimal comma, as spreadsheets write it."""
    if isinstance(value, numbers.Real):
        return math.inf if isinstance(value, int) and abs(value) > 1e308 else float(value)
    if isinstance(value, str):
        text = value.strip().replace(",", ".").replace("\u2212", "-")
        if re.fullmatch(NUMBER, text, re.IGNORECASE):
            return float(text)
    return None


def _is_blank(value: object) -> bool:
    """As pandas, R and spreadsheets mark a cell with nothing in it."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or (isinstance(value, str) and value.strip().lower() in _BLANKS)


def _read_mapping(
    data: Mapping[Any, Any], read_text: TextReader, line: int | None
) -> Iterator[Entry]:
    if data.get("format") == "devils-widget game":
        raise UnreadableError("the JSON", "is a saved game, which Game.load opens.", line)
    lists = [
        value
        for key, value in data.items()
        if role_of(key) == "moves"
        and isinstance(value, list | tuple | str)
        and not as_number(value)
    ]
    is_numbered = all(re.fullmatch(r"(?i)(?:move|step)?[ _]?\d+", str(key)) for key in data)
    if names_moves(data) or not (lists or is_numbered):
        yield read_record(data.items(), line)
    elif len(lists) > 1:
        raise UnreadableError("the record", "has several lists of moves. Give one of them.", line)
    else:
        for value in lists or data.values():
            yield from read_value(value, read_text, line)


def _read_sequence(
    items: Sequence[Any], read_text: TextReader, line: int | None, *, is_inner: bool = False
) -> Iterator[Entry]:
    """Printed lists and tuples, which may hold one move with its extras, or many moves."""
    line = _line_of(items) or line
    if len(items) > 2 and isinstance(items[0], str) and items[0].lower() == "move":
        items = items[1:]
    if _is_pair(items):
        yield _read_pair(items, line)
        return
    if is_inner or isinstance(items, tuple):
        lead = 1 if len(items) > 1 and isinstance(items[0], int | float) else 0
        entry = whole_move(items[lead], line) if items else None
        others = filter(None, (whole_move(item, line) for item in items[lead + 1 :]))
        # After notation, "8H onto 9H" is a note.
        if entry and not any(isinstance(each.move, Move | type(entry.move)) for each in others):
            score = [each for each in items[:lead] if isinstance(each, float)]
            yield _with_extras(entry, [*score, *items[lead + 1 :]])
            return
    is_numbered = bool(items) and isinstance(items[0], int)
    entries: list[Entry] = []
    for item in items:
        if isinstance(item, numbers.Real) and is_numbered and isinstance(item, int):
            continue
        if isinstance(item, numbers.Real) and entries:
            _with_extras(entries[-1], [item])
            continue
        yield from entries
        entries = []
        if isinstance(item, list | tuple):
            yield from _read_sequence(item, read_text, line, is_inner=True)
        elif isinstance(item, str):
            entries = list(read_value(item, read_text, line))
        else:
            yield from read_value(item, read_text, line)
    if all(isinstance(item, numbers.Real) for item in items) and items:
        raise unreadable(items, line)
    yield from entries


def _is_pair(item: object) -> bool:
    """Whether it is ``(source, target)``, each a pile, a pile's number or a card."""
    return (
        isinstance(item, list | tuple)
        and len(item) in (2, 3)
        and all(
            (type(each) is int and 0 <= each <= 32)
            or (isinstance(each, str) and re.fullmatch(f"{_PLACE}|{CARD}", each))
            for each in item[:2]
        )
        and (len(item) == 2 or isinstance(item[2], numbers.Real))
    )


def _read_pair(items: Sequence[Any], line: int | None) -> Entry:
    source, target, *extras = items
    if isinstance(source, int) and isinstance(target, int):
        raise only_numbers(f"{source}, {target}", source, target, line)
    if isinstance(source, str) and re.fullmatch(CARD, source, re.IGNORECASE):
        return _with_extras(_one_move(f"{source} to {target}", line), extras)
    size = f"{extras.pop()} cards " if extras and type(extras[0]) is int else ""
    return _with_extras(_one_move(f"{size}from {source} to {target}", line), extras)


def _one_move(value: object, line: int | None) -> Entry:
    if isinstance(value, list | tuple) and _is_pair(value):
        return _read_pair(value, line)
    if isinstance(value, str) and (pair := re.fullmatch(r"(\d\d?)[- >,]+(\d\d?)", value)):
        raise only_numbers(value, int(pair[1]), int(pair[2]), line)
    entry = Entry(value, line) if isinstance(value, Move) else whole_move(value, line)
    if entry is None:
        raise unreadable(value, _line_of(value) or line)
    return entry


def _with_extras(entry: Entry, extras: Iterable[Any]) -> Entry:
    for extra in extras:
        if isinstance(extra, str):
            entry.notes.append(extra)
        elif (score := as_number(extra)) is not None:
            entry.set_score(score)
        elif extra is not None:
            reason = "is neither a note (text) nor a score (a number)."
            raise UnreadableError(quoted(extra), reason, entry.line)
    return entry


def _line_of(value: object) -> int | None:
    """The line of a string from a text, or of the first such string directly in a container."""
    parts = value if isinstance(value, list | tuple | Mapping) else [value]
    return next((each.line for each in parts if isinstance(each, Text)), None)
