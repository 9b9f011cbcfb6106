"""JSON from users' files, with errors that name the place."""

import json
import re
from collections import Counter
from typing import Any, TypeVar

from .errors import PositionError, quoted
from .json_faults import (
    NOTEBOOK_START,
    other_kind_of_file,
    why_damaged,
    why_no_object,
    why_other_format,
)

Value = TypeVar("Value")
MOST_NESTING = 20
_MOST_CONTAINERS = 500_000
_KINDS = {
    str: "text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}


def parse_json(text: str) -> Any:
    """Lines of prose above the first brace are skipped. Raises PositionError."""
    brace = re.search(r"^[ \t]*\{", text, re.MULTILINE)
    if brace is None or re.match(rf"\s*\[|{NOTEBOOK_START}", text):
        raise PositionError(why_no_object(text))
    body = "\n" * text.count("\n", 0, brace.start()) + text[brace.start() :]
    if _has_too_many_parts(body) and _has_too_many_parts(_outside_strings(body)):
        raise PositionError(f"The JSON has too many parts: the limit is {_MOST_CONTAINERS:,}.")
    try:
        return _shallow(json.loads(body, object_pairs_hook=_with_lower_case_keys))
    except RecursionError:
        raise PositionError(f"The JSON is nested more than {MOST_NESTING} deep.") from None
    except json.JSONDecodeError as error:
        raise PositionError(other_kind_of_file(text) or why_damaged(error)) from None
    except PositionError:
        raise
    except ValueError:
        raise PositionError("The JSON holds a number that is too long.") from None


def field(data: object, key: str, kind: type[Value], place: str) -> Value:
    value = optional_field(data, key, kind, place)
    if value is None:
        raise PositionError(f"{place} has no {key!r}.")
    return value


def optional_field(data: object, key: str, kind: type[Value], place: str) -> Value | None:
    if not isinstance(data, dict):
        raise PositionError(f"{place} must be an object, not {quoted(data)}.")
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise PositionError(f"{place}: {key!r} must be {_KINDS[kind]}, not {quoted(value)}.")
    return value


def check_format(data: object, name: str, version: int) -> None:
    found = data.get("format") if isinstance(data, dict) else None
    if not isinstance(found, str) or found.lower() != name:
        raise PositionError(why_other_format(data, name))
    written = field(data, "version", int, "The file")
    if written > version:
        raise PositionError(
            f"The file has a newer format (version {quoted(written)}) than this release reads "
            f"({version}). Upgrade devils-widget."
        )
    if written < 1:
        raise PositionError(f"There is no format version {quoted(written)}.")


def _has_too_many_parts(text: str) -> bool:
    containers = text.count("{") + text.count("[")
    return containers > _MOST_CONTAINERS or text.count(",") > 6 * _MOST_CONTAINERS


def _outside_strings(text: str) -> str:
    return re.sub(r'"[^"]*"', "", text.replace("\\\\", "").replace('\\"', ""))


def _shallow(data: Any) -> Any:
    level = [data]
    for _ in range(MOST_NESTING):
        parts = (each.values() if type(each) is dict else each for each in level)
        if not (level := [part for each in parts for part in each if type(part) in (list, dict)]):
            return data
    raise RecursionError


def _with_lower_case_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {key.lower(): value for key, value in pairs}
    if len(data) < len(pairs):
        twice = Counter(key.lower() for key, _ in pairs).most_common(1)[0][0]
        raise PositionError(f"The key {quoted(twice)} is given twice.")
    return data
