"""Lists, tuples and dicts inside a text, as JSON writes them and as Python prints them.

Neither ``json`` nor ``ast`` will do: a solver's ``print`` may leave its moves without quotes,
and a fault must name its line.
"""

import json
import re
from contextlib import suppress
from typing import Any

from ...base.json_input import MOST_NESTING

NUMBER = r"[-+\u2212]?(?:\d++(?:\.\d++)?|\.\d++)(?:e[-+]?\d++)?"
_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<opening>(?:[a-z_][\w.]{0,40}(?=\())?[\[({])
    | (?P<mark>[\])},:=])
    | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
    | (?P<bare>[^\[\](){},:="'\n\#]++)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"null": None, "none": None, "true": True, "false": False}


class Text(str):
    """A string from a literal, with the line on which it stood."""

    line: int | None = None


class LiteralReader:
    """Reads one value. ``at`` and ``line`` are then at its end, or where it went wrong."""

    def __init__(self, text: str, at: int, line: int) -> None:
        self._text, self.at, self.line = text, at, line

    def read(self) -> Any:
        """Raises ValueError."""
        return self._value(self._next(), MOST_NESTING)

    def _next(self) -> re.Match[str]:
        token = _TOKEN.match(self._text, self.at)
        if token is None:
            raise ValueError
        self.at, self.line = token.end(), self.line + token[0].count("\n")
        return token

    def _value(self, token: re.Match[str], depth_left: int) -> Any:
        if token["opening"] and depth_left:
            return self._container(token["opening"], depth_left - 1)
        if token["quoted"]:
            words = _unquoted(token["quoted"])
        elif token["bare"]:
            words = token["bare"].strip()
            if words.lower() in _CONSTANTS:
                return _CONSTANTS[words.lower()]
            if re.fullmatch(r"[0-9]{1,9}", words):
                return int(words)
            if re.fullmatch(rf"{NUMBER}|nan|-?inf(inity)?", words, re.IGNORECASE | re.ASCII):
                return float(words.replace("\u2212", "-"))
        else:
            raise ValueError
        text = Text(words)
        text.line = self.line
        return text

    def _container(self, opening: str, depth_left: int) -> Any:
        items: list[Any] = []
        named: dict[Any, Any] = {}
        closing, token = _CLOSING[opening[-1]], self._next()
        while token["mark"] != closing:
            value, token = self._value(token, depth_left), self._next()
            if token["mark"] not in (":", "="):
                items.append(value)
            elif isinstance(value, str | int) and value not in named:
                named[value], token = self._value(self._next(), depth_left), self._next()
            else:
                raise ValueError
            if token["mark"] == ",":
                token = self._next()
            elif token["mark"] != closing:
                raise ValueError
        if (items and (named or opening == "{")) or (named and opening == "["):
            raise ValueError
        if named or opening == "{":
            return named
        if len(opening) > 1 and len(items) == 1:  # np.float64(0.5), Move('t1-t2')
            return items[0]
        return items if opening == "[" else tuple(items)


def _unquoted(quoted: str) -> str:
    inside = quoted[1:-1]
    if "\\" in inside:
        as_json = re.sub(r"""\\.|\"""", lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), inside)
        with suppress(ValueError):
            return str(json.loads(f'"{as_json}"', strict=False))
    return inside
