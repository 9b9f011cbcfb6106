"""A position and its rules as one line, such as ``dw1-forty-devils-…-1a2b3c4d``.

docs/formats.md describes version 1, whose meaning never changes.
"""

import base64
import dataclasses
import json
import re
import string
import zlib
from itertools import count, islice
from typing import Any

from ..base.errors import InputError, PositionError, quoted
from ..base.json_input import parse_json
from .cards import RANKS, SUITS
from .catalogue import GAMES
from .dict_form import read_rules, write_rules
from .moves import cell_name, tableau_name
from .piles import Setup, named_cells
from .rules import PileRule, Rules
from .text_form import read_text, write_text

_PREFIX, _OWN_RULES = "dw1", "rules-"
_CARDS = [rank + suit for suit in SUITS for rank in RANKS]
_LETTER_OF = dict(zip(_CARDS, string.ascii_letters, strict=True))
_CARD_OF = dict(zip(string.ascii_letters, _CARDS, strict=True))
# A digit ends each line of the text form. 9 is free for a kind of pile to come.
_END_OF_TABLEAU_PILE, _END_OF_FACE_DOWN, _END_OF_CELL = "0", "1", "8"
_END_OF = {"f": "2", "r": "3", "stock": "4", "w": "5", "base": "6", "redeals": "7"}
_LABEL_OF = {digit: label for label, digit in _END_OF.items()}
_DIGITS, _DIGIT_LETTERS = string.digits, string.ascii_lowercase[:10]

_START = re.compile(r"(?<![a-z0-9])dw([0-9]{1,3})[-\u2010-\u2014]", re.IGNORECASE)
# What mail and chat programs do to a long word: they wrap it, quote it and restyle its hyphens.
_MENDED = str.maketrans("\u2010\u2011\u2012\u2013\u2014", "-----", ">\u00ad\u200b")
_MOST_RULE_BYTES = 100_000


def write_code(setup: Setup) -> str:
    code = f"{_PREFIX}-{_write_rules(setup.rules)}-{_write_piles(setup)}"
    return f"{code}-{_checksum(code)}"


def is_code(text: str) -> bool:
    """Whether the text holds a code, and not as a remark on piles that it lists too."""
    return bool(_START.search(text)) and not re.search(r"(?im)^[ \t]*(t\d+|f|stock)[ \t]*:", text)


def read_code(text: str) -> Setup:
    """Words around the code make no difference."""
    game, _, piles = _checked_code(text).removeprefix(f"{_PREFIX}-").rpartition("-")
    rules = _read_rules(game)
    return read_text(rules, _as_text(piles))


def _checked_code(text: str) -> str:
    """The code in the text, without its checksum."""
    starts = list(_START.finditer(text))
    if not starts:
        raise PositionError(f"{quoted(text)} is not a position's code, which starts with 'dw1-'.")
    if len(starts) > 1:
        raise PositionError(f"The text holds {len(starts)} codes. Give one at a time.")
    code = f"{_PREFIX}-" + "".join(text[starts[0].end() :].split()).translate(_MENDED)
    if starts[0][1] != "1":
        raise _from_later_release(f"is of version {starts[0][1]}")
    for ending in islice(re.finditer("-(?=([0-9a-f]{8}))", code), 10):
        if ending[1] == _checksum(code[: ending.start()]):
            return code[: ending.start()]
    raise PositionError(
        "The code is mistyped or cut short. Copy all of it again, with its capitals as they are."
    )


def _checksum(code: str) -> str:
    return f"{zlib.crc32(code.encode(errors='replace')):08x}"


def _from_later_release(reason: str) -> PositionError:
    return PositionError(
        f"The code {reason}, which this release does not know. Upgrade devils-widget."
    )


def _write_rules(rules: Rules) -> str:
    for key, standard in GAMES.items():
        if (standard, standard.name) == (rules, rules.name):
            return key.replace("_", "-")
    data = _without_defaults(Rules, write_rules(rules))
    data["tableau"] = [_without_defaults(PileRule, pile) for pile in data["tableau"]]
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9, wbits=-15)
    return _OWN_RULES + base64.b32encode(packed).decode().rstrip("=").lower()


def _without_defaults(kind: type, data: dict[str, Any]) -> dict[str, Any]:
    """So that a rule which is added later leaves the codes of other games as they were."""
    defaults = {each.name: each.default for each in dataclasses.fields(kind)}
    return {key: value for key, value in data.items() if value != defaults[key]}


def _read_rules(game: str) -> Rules:
    if not game.startswith(_OWN_RULES):
        if (rules := GAMES.get(game.replace("-", "_"))) is None:
            raise _from_later_release(f"is for the game {quoted(game)}")
        return rules
    letters = game.removeprefix(_OWN_RULES).upper()
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
        text = zlib.decompressobj(wbits=-15).decompress(packed, _MOST_RULE_BYTES).decode()
        return read_rules(parse_json(text))
    except InputError as error:
        raise PositionError(f"The code may need a later release. {error}") from None
    except (ValueError, zlib.error):
        raise PositionError("The rules in the code are damaged.") from None


def _write_piles(setup: Setup) -> str:
    lines = dict(line.split(": ") for line in write_text(setup).splitlines())
    parts = []
    for index, hidden in enumerate(setup.face_down):
        cards = _letters(lines.pop(tableau_name(index), ""))
        parts += [cards[:hidden], _END_OF_FACE_DOWN * (hidden > 0), cards[hidden:]]
        parts.append(_END_OF_TABLEAU_PILE)
    parts += [_letters(lines.pop(name, "")) + _END_OF_CELL for name, _ in named_cells(setup)]
    for label, words in lines.items():
        if label == "redeals":
            parts.append(words.translate(str.maketrans(_DIGITS, _DIGIT_LETTERS)))
        else:
            parts.append(_letters(words + SUITS[0] * (label == "base")))
        parts.append(_END_OF[label])
    return "".join(parts)


def _letters(cards: str) -> str:
    return "".join(_LETTER_OF[card.strip("[]")] for card in cards.split())


def _as_text(piles: str) -> str:
    if not re.fullmatch("(?:[a-zA-Z]*+[0-8])+", piles):
        raise _from_later_release("has a kind of pile")
    lines: list[str] = []
    face_down, index, cells = "", 0, map(cell_name, count())
    for letters, end in re.findall("([a-zA-Z]*)([0-8])", piles):
        cards = [_CARD_OF[letter] for letter in letters]
        if end == _END_OF_FACE_DOWN:
            face_down = "".join(f"[{card}] " for card in cards)
        elif end == _END_OF_TABLEAU_PILE:
            lines.append(f"{tableau_name(index)}: {face_down}{' '.join(cards)}")
            face_down, index = "", index + 1
        elif end == _END_OF_CELL:
            lines.append(f"{next(cells)}: {' '.join(cards)}")
        elif _LABEL_OF[end] == "redeals":
            lines.append(f"redeals: {letters.translate(str.maketrans(_DIGIT_LETTERS, _DIGITS))}")
        elif _LABEL_OF[end] == "base":
            lines.append(f"base: {' '.join(card[0] for card in cards)}")
        else:
            lines.append(f"{_LABEL_OF[end]}: {' '.join(cards)}")
    return "\n".join(lines)
