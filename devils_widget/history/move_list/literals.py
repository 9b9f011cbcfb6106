"""JSON and Python's printed lists, tuples and dicts, where they stand inside a text."""

import ast
import json
import math
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ...base.json_input import MOST_NESTING
from .entries import UnreadError
from .phrases import Scanner

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TOKEN = re.compile(rf"{_STRING}|'(?:[^'\\\n]|\\.)*+'|[\[\](){{}}]")
_RECORD = r"""\{\s*+(?:(?:["'][^"'\n]*+["']|\w++)\s*+:\s*+["']|["'][^"'\n]*+["']\s*+:)"""
_CONSTANTS = {"null": None, "true": True, "false": False, "nan": math.nan, "inf": math.inf}
_WRAPPER = r"(?i)(?:\w+\.)*(?:move|step|action|(?:float|int|str)\w*|array|tensor|decimal)"


class Text(str):
    """A string from a literal, with the line on which it stood."""

    line: int | None = None


def take_literal(scanner: Scanner, line: int) -> Any:
    """The value that starts here; None if there is none, or it has no quotes and so is text."""
    opening = scanner.sees(r"(?=(?:move|step|action)?[\[({])")
    if not opening:
        return None
    source, lines_down = _balanced(scanner.text, opening.end()), 0
    try:
        if re.search("[\"']", source):
            value = _parsed(source, line)
            scanner.at = opening.end() + len(source)
            return value
    except (ValueError, SyntaxError, RecursionError, MemoryError) as error:
        lines_down = (getattr(error, "lineno", None) or 1) - 1
    if record := scanner.sees(rf"(?=\[?\s*+{_RECORD})\s*+(.{{,40}})"):
        reason = (
            "is damaged or cut short, or lacks quotes, so it is neither JSON nor a Python dict."
        )
        blamed = source.split("\n")[lines_down].strip() if lines_down else record[1]
        raise UnreadError(blamed, reason, line + lines_down)
    return None


def _balanced(text: str, start: int) -> str:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "[({") - (token[0] in "])}")
        if not 0 < depth <= MOST_NESTING:
            return "" if depth else text[start : token.end()]
    return ""


def _parsed(source: str, line: int) -> Any:
    try:
        value = json.loads(source, object_pairs_hook=_without_doubles)
    except json.JSONDecodeError:
        with warnings.catch_warnings(action="ignore"):  # of odd escapes and numbers
            return _from_python(ast.parse(source, mode="eval").body, line)
    rows = enumerate(source.split("\n"), line)
    return _located(value, (at for at, row in rows for _ in re.finditer(_STRING, row)))


def _without_doubles(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    if not all(isinstance(key, str | int) for key, _ in pairs) or len(dict(pairs)) < len(pairs):
        raise ValueError
    return dict(pairs)


def _located(value: Any, lines: Iterator[int]) -> Any:
    """``lines`` has the line of each string, in the order of the source."""
    if isinstance(value, dict):
        return {_located(key, lines): _located(each, lines) for key, each in value.items()}
    if isinstance(value, list):
        return [_located(each, lines) for each in value]
    return _text(value, next(lines)) if isinstance(value, str) else value


def _from_python(node: ast.expr | None, line: int) -> Any:
    def values(nodes: list[Any]) -> list[Any]:
        return [_from_python(each, line) for each in nodes]

    match node:
        case ast.List(items) | ast.Tuple(items):
            return values(items) if isinstance(node, ast.List) else tuple(values(items))
        case ast.Dict(keys, items):
            return _without_doubles([*zip(values(keys), values(items), strict=True)])
        case ast.Call(name, items, named) if re.fullmatch(_WRAPPER, ast.unparse(name)):
            if named and not items:  # Move(source='t1', target='t2')
                return {each.arg: _from_python(each.value, line) for each in named}
            if not named:  # np.float64(0.5)
                return _from_python(items[0], line) if len(items) == 1 else tuple(values(items))
        case ast.Constant(str(words)):
            return _text(words, line + node.lineno - 1)
        case ast.Name(name):
            return _CONSTANTS.get(name.lower(), name)
        case ast.Constant() | ast.UnaryOp():
            return ast.literal_eval(node)
    raise ValueError


def _text(words: str, line: int) -> Text:
    text = Text(words)
    text.line = line
    return text
