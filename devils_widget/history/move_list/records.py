"""Moves in lists, tuples and dicts, and in the rows of a table."""

import math
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...engine.moves import DRAW, Move
from .entries import COULD_CHANGE, Entry, Item, UnreadError, only_numbers
from .literals import Text
from .phrases import CARD, NOTATION, NUMBER, PLACE, Scanner, blame, compiled, take_moves, whole_move
from .prose import CHANGE, DROPPED, could_change_a_move

TextReader = Callable[[str], Iterator[Item]]

_AMOUNT = "count|cnt|size|len|length|qty|quantity|amount|num|number|n|many"
_REPEATS = "times|repeats?|repetitions?|reps|multiplicity|draws|x"
_ROLES = {
    "move": "move|action|notation",
    "moves": "moves|solution|line|steps|path|actions|plan",
    "source": "from|source|src",
    "target": "to|onto|target|dest|destination|dst",
    "card": "cards?",
    "note": "notes?|comments?|reason|remark|why|description|annotation",
    "score": "score|eval|evaluation|value",
    "numbering": "n|num|number",
    "times": rf"(?:(?:{_AMOUNT}|of) ?)*(?:{_REPEATS})(?: ?count)?",
    "count": rf"(?:(?:{_AMOUNT}|cards?|run|seq|draw|of|how|moved|k) ?)+",
    "undo": rf"(?:\w+ )*{CHANGE}(?: \w+)*|(?:is |was )?{DROPPED}",
    "more": r"(?:then|next|follow\w*|auto\w*)(?: \w+)*",
    "played": "(?:is )?(?:played|applied|made|kept|accepted|chosen|legal|valid|executed|ok)",
}
_NAME_A_KIND = "type", "kind"
_CHANGING = {"count", "times", "undo"}


@lru_cache(maxsize=1024)
def role_of(key: object) -> str | None:
    """What a key or a column's heading stands for."""
    words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", str(key)[:60])).lower()
    words = re.sub(r"^(?:best|winning) ?| ?(?:pile|column|col|list)$", "", words)
    return next((role for role, keys in _ROLES.items() if re.fullmatch(keys, words)), None)


def names_moves(keys: Iterable[object]) -> bool:
    roles = set(map(role_of, keys))
    return "move" in roles or ("target" in roles and not roles.isdisjoint(("source", "card")))


def read_value(
    value: Any, read_text: TextReader, line: int | None = None, *, is_inner: bool = False
) -> Iterator[Item]:
    """Any value that holds moves. ``line`` is where it starts, if it comes from a text."""
    parts = value if isinstance(value, list | tuple | Mapping) else [value]
    line = next((each.line for each in parts if isinstance(each, Text)), line)
    if isinstance(value, str):
        for item in [Entry(value)] if isinstance(value, Move) else read_text(value):
            item.line = line
            if isinstance(item, UnreadError):
                item.is_in_a_list = True
            yield item
        return
    try:
        found: Item | Iterable[Any] = _move_or_parts(value, is_inner)
    except UnreadError as fault:
        found = fault
    if isinstance(found, Entry | UnreadError):
        found.line = line
        yield found
    else:
        for part in found:
            yield from read_value(part, read_text, line, is_inner=True)


def _move_or_parts(data: Any, is_inner: bool) -> Entry | Iterable[Any]:
    if isinstance(data, list | tuple):
        return _as_one_step(data, may_have_a_note=is_inner or isinstance(data, tuple)) or data
    if not isinstance(data, Mapping):
        raise UnreadError(data)
    if data.get("format") == "devils-widget game":
        raise UnreadError(data["format"], "marks a saved game, which Game.load opens.")
    if all(re.fullmatch(r"(?i)(?:move|step)?[ _]?\d+", str(key)) for key in data):
        return data.values()
    keys = [key for key in data if role_of(key) == "moves" and as_number(data[key]) is None]
    if names_moves(data) or not keys:
        return read_record(data.items())
    if len(keys) > 1:
        raise UnreadError(keys[1], "holds a second list of moves. Give one of them.")
    for key, value in data.items():
        if role_of(key) in ("undo", "times") and value and as_number(value) != 1:
            raise UnreadError(key, COULD_CHANGE)
    return moves if isinstance(moves := data[keys[0]], list | tuple) else [moves]


def read_record(fields: Collection[tuple[Any, Any]]) -> Entry:
    """One move from keys and their values. Raises UnreadError."""
    given = [(role_of(key), key, value) for key, value in fields if not _is_blank(value)]
    first = {role: value for role, _, value in reversed(given)}
    cards = first.get("card", "") if as_number(first.get("card")) is None else ""
    cards = " ".join(map(str, cards)) if isinstance(cards, list | tuple) else cards
    # "move" may hold the move's number, or beside "from" and "to", the word "move".
    moves = [value for role, _, value in given if role == "move" and as_number(value) is None]
    moves += [value for _, key, value in given if key in _NAME_A_KIND]
    if "target" in first and ("source" in first or cards) and not any(map(whole_move, moves[:1])):
        source = f" from {first['source']}" if "source" in first else ""
        moves = [re.sub(r"\.0\b", "", f"{cards}{source} to {first['target']}")]  # pandas' floats
    if not (moves or cards):
        reason = "is not a move, as it has no move. Give it a 'move', or a 'from' and a 'to'."
        raise UnreadError(dict(fields), reason, prose=str(dict(fields)))
    entry = _one_move(moves[0] if moves else cards)
    for index, (role, key, value) in enumerate(given):
        if (role, index) != ("numbering", 0) and (role != "score" or entry.score is None):
            _obey(entry, role, f"{key}: {value}", value)
    entry.unread_keys = [str(k) for role, k, _ in given if not role and k not in _NAME_A_KIND]
    return entry


def _obey(entry: Entry, role: str | None, written: str, value: Any) -> None:
    """A field that could change the move is obeyed or refused. Any other is passed over."""
    number, is_no = as_number(value), str(value).lower() in ("false", "no", "n", "0", "0.0")
    if role == "card" and isinstance(value, list | tuple) and len(value) > 1:
        number = None if entry.move == DRAW else float(len(value))
    if role == "note":
        entry.notes.append(str(value))
    elif role == "score":
        if number is None:
            raise UnreadError(value, "is not a number, so it is no score.")
        entry.set_score(number)
    elif role in ("count", "times") or (role == "card" and number is not None):
        count = int(number) if number and number.is_integer() else 0
        entry.set_count(written, count, of_cards=role != "times")
    elif (
        (role == "undo" and not is_no)
        or (role == "more" and compiled(NOTATION).search(str(value)))
        or (role is None and isinstance(value, Mapping) and _CHANGING & set(map(role_of, value)))
        or (role == "played" and is_no)
        or (role == "numbering" and number != 1)
        or (isinstance(value, str) and compiled(CHANGE).match(value) and not whole_move(value))
        or (role is None and isinstance(value, str) and compiled(DROPPED).fullmatch(value))
    ):
        raise UnreadError(written, COULD_CHANGE)


def _as_one_step(items: Sequence[Any], *, may_have_a_note: bool = False) -> Entry | None:
    """``(move, note, score)`` or ``(source, target, count)``, perhaps after its number."""
    if len(items) in (2, 3) and all(type(each) is int and 0 <= each <= 32 for each in items):
        raise only_numbers(f"{items[0]}, {items[1]}", items[0], items[1])
    if len(items) > 1 and (type(items[0]) is int or items[0] == "move"):
        items = items[1:]
    if _is_a_pair(items):
        entry, extras = _one_move(f"{items[0]} to {items[1]}"), [*items[2:]]
        if extras and type(extras[0]) is int:
            entry.set_count(str(extras[0]), extras.pop(0), of_cards=True)
    elif items and (found := _one_move(items[0]) if _is_a_pair(items[0]) else whole_move(items[0])):
        entry, extras = found, [*items[1:]]
        rest = [each for each in extras if not isinstance(each, numbers.Real | None)]
        other = whole_move(rest[0]) if rest else None  # after notation, "8H onto 9H" is a note
        is_a_list = len(rest) > 1 or (other and isinstance(other.move, Move | type(entry.move)))
        if is_a_list or (rest and not (isinstance(rest[0], str) and may_have_a_note)):
            return None
    else:
        return None
    for extra in extras:
        if isinstance(extra, str) and could_change_a_move(extra):
            raise UnreadError(extra, COULD_CHANGE)
        if extra is not None:
            _obey(entry, "note" if isinstance(extra, str) else "score", "", extra)
    return entry


def _is_a_pair(value: object) -> bool:
    """Whether it starts with where a move is from and where it goes, each a pile or a card."""
    ends = value[:2] if isinstance(value, list | tuple) else ()
    matches = [compiled(f"{PLACE}|{CARD}").fullmatch(str(end).strip()) for end in ends]
    return len(matches) == 2 and all(matches)


def _one_move(value: Any) -> Entry:
    if isinstance(value, Mapping):
        return read_record(value.items())
    if isinstance(value, str) and (pair := re.fullmatch(r"(\d\d?)[- >,]+(\d\d?)", value)):
        raise only_numbers(value, int(pair[1]), int(pair[2]))
    if entry := _as_one_step(value) if _is_a_pair(value) else whole_move(value):
        return entry
    scanner = Scanner(str(value))
    fault = UnreadError(value) if take_moves(scanner) else blame(scanner)
    fault.prose = ""
    raise fault


def as_number(value: object) -> float | None:
    """Text may have a decimal comma, as spreadsheets write it."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return math.inf if isinstance(value, int) and abs(value) > 1e308 else float(value)
    text = value.strip().replace(",", ".").replace("\u2212", "-") if isinstance(value, str) else ""
    return float(text) if compiled(NUMBER).fullmatch(text) else None


def _is_blank(value: object) -> bool:
    """As pandas, R and spreadsheets mark a cell with nothing in it."""
    is_simple = isinstance(value, str | float | None)
    return is_simple and str(value).strip().lower() in ("", "none", "na", "n/a", "#n/a", "nan")
