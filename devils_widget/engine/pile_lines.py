"""Finding the piles in a typed position: which words belong to which label."""

import difflib
import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile, zip_longest

from ..base.errors import PositionError, quoted, suggestion
from .cards import CARD_PATTERN, SUIT_FIRST_PATTERN, read_rank
from .moves import cell_name, tableau_name
from .narration import counted
from .rules import Rules

REST, UNKNOWN, HIDDEN, NO_LIMIT = "rest", "unknown", "??", "unlimited"

_LABELS = ("base", "f", "r", "stock", "w", "redeals")
_LONG_LABELS = {"foundation": "f", "foundations": "f", "reserve": "r", "waste": "w"}
_OTHER_LABELS = {"founds": "f", "talon": "stock", "discard": "w", "discards": "w"}
_NUMBERED_LABEL = re.compile(r"(?:pile|column|col|stack|tableau)?[ .]*([0-9]{1,3})")
_ALL_CELLS = ("cells", "freecells", "free cells", "fc")
_NUMBERED_CELL = re.compile(r"(?:c|(?:free ?)?cell ?)([0-9]{1,3})")
_HEADINGS = ("tableau", "piles", "columns", *_ALL_CELLS)
"""Skipped when no card follows on their line."""
_EMPTY_MARKS = ("-", "--", "\u2013", "\u2014", "empty", "(empty)", "none", "[]")
_CARD = re.compile(rf"[\[<]?(?:{CARD_PATTERN}|\?\?)[\]>]?", re.IGNORECASE)
_SUIT_FIRST = re.compile(SUIT_FIRST_PATTERN, re.IGNORECASE)
# Some programs print ## for a face-down card. Before anything but a card, it starts a comment.
_HASHES = re.compile(
    rf"##(?=[\]>]?[\s,;]*+(?:##|\?\?|[\[<]?(?:{CARD_PATTERN}|{SUIT_FIRST_PATTERN})++\b|$))|#.*",
    re.IGNORECASE,
)
_FOUNDATION_TOP = re.compile(r"([cdhs])-(10|[0a2-9tjqk])", re.IGNORECASE)  # fc-solve's H-5
_RULED_LINE = re.compile(r"[-=_*~]{3,}")


@dataclass
class _Line:
    number: int
    text: str
    indent: int
    label: str | None
    """In lower case. None without a colon, and empty for the bare colon that fc-solve prints."""
    words: list[str]

    @property
    def is_bare_pile(self) -> bool:
        words = self.words
        return self.label is None and (not words or _cards(words[:1]) == 1)


def pile_lines(rules: Rules, text: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The words of each pile by its label, and the line on which that pile starts."""
    lines = _content(text)
    if not lines:
        raise PositionError("The text lists no piles. Write one a line, as in 't1: 4S 3H'.")
    is_labelled = any(_pile_number(line.label) is not None for line in lines)
    lines = _unwrapped(lines, all_bare_lines=is_labelled)
    if not is_labelled:
        lines = _with_rows_as_piles(rules, lines)
        _label_in_order(rules, lines)
    first_number = 0 if any(re.fullmatch(r"(?!t0)\D*0", line.label or "") for line in lines) else 1

    words: dict[str, list[str]] = {}
    places: dict[str, str] = {}
    for line in (each for whole in lines for each in _cell_by_cell(rules, whole)):
        label = _standard_label(rules, line, first_number)
        if label in words:
            raise _refusal(line, f"{label} was already given on {places[label]}.")
        words[label] = _foundation_tops(line.words) if label == "f" else line.words
        places[label] = f"line {line.number} ({label})"
    return words, places


def _content(text: str) -> list[_Line]:
    """The lines that are not blank, a comment, a heading or a title above the piles."""
    lines: list[_Line] = []
    for number, whole in enumerate(text.splitlines(), 1):
        written = _HASHES.sub(lambda found: HIDDEN * (found[0] == "##"), whole).strip()
        if not written or _RULED_LINE.fullmatch(written) or not whole.strip().strip("#"):
            continue
        given, colon, content = written.partition(":")
        label = " ".join(given.lower().split()) if colon else None
        indent = len(whole) - len(whole.lstrip())
        line = _Line(number, written, indent, label, _words(content if colon else written))
        if not colon and re.fullmatch(rf"(?i)c\d\s+{CARD_PATTERN}", written):
            raise _refusal(line, f"{quoted(written)} needs a colon after its label.")
        comment = _words(whole.partition("#")[2].replace("#", " "))
        if colon and not line.words and comment and _cards(comment) == len(comment):
            reason = (
                "the cards stand after a #, which starts a comment. Write ?? for a hidden card."
            )
            raise _refusal(line, reason)
        if not (label in _HEADINGS and not line.words) and (lines or not _is_title(line)):
            lines.append(line)
    return lines


def _words(content: str) -> list[str]:
    """With cards that were run together taken apart, each rank first, and no marks for a space."""
    words: list[str] = []
    for word in re.findall(r"[^\s,;]+", content):
        spellings = ((each, _CARD.findall(each)) for each in (word, _SUIT_FIRST.sub(r"\2\1", word)))
        words += next((cards for each, cards in spellings if "".join(cards) == each), [word])
    return [] if all(word.lower() in _EMPTY_MARKS for word in words) else words


def _cards(words: list[str]) -> int:
    return sum(
        bool(_CARD.fullmatch(word) or _FOUNDATION_TOP.fullmatch(word))
        or word.lower() in (REST, UNKNOWN)
        for word in words
    )


def _is_title(line: _Line) -> bool:
    """Whether a line above the piles is prose, and not a pile with a slip in it."""
    if line.label is None:
        if not line.words:
            return False
        label, *words = (word for each in line.words for word in each.lower().split("="))
        is_numbered = _NUMBERED_LABEL.fullmatch(" ".join([label, *words[:1]]))  # "Pile 1 4S"
        is_mostly_cards = 2 * _cards(line.words) > len(line.words)
        has_a_card_at_an_end = _cards([label, line.words[-1]])
        if ((is_numbered or is_mostly_cards) and has_a_card_at_an_end) or _cards(line.words) > 3:
            return False
    else:
        label, words = line.label, line.words
    cards = _cards(words)
    is_value = len(words) == 1 and bool(
        read_rank(words[0]) or words[0].isdigit() or words[0].lower() == NO_LIMIT
    )
    if not label or label in (*_LABELS, *_LONG_LABELS) or re.fullmatch(r"[tc]\d+", label):
        return line.label is None and 2 * cards < len(words) and not is_value
    if line.label and (label in (*_OTHER_LABELS, *_ALL_CELLS) or _pile_number(label) is not None):
        return not cards and len(words) > 1
    if difflib.get_close_matches(label[:20], [*_LABELS, *_LONG_LABELS], cutoff=0.8):
        return 2 * cards <= len(words) and not is_value
    return not (line.label and _cards(words[:1]) and (2 * cards > len(words) or _cards(words[-1:])))


def _unwrapped(lines: list[_Line], *, all_bare_lines: bool) -> list[_Line]:
    """Join each pile's further lines to its first. Indented ones are always such lines."""
    joined: list[_Line] = []
    for line in lines:
        above = joined[-1] if joined else None
        if (
            above
            and above.label is not None
            and line.is_bare_pile
            and (all_bare_lines or line.indent > above.indent)
        ):
            above.words += line.words
        else:
            joined.append(line)
    return joined


def _with_rows_as_piles(rules: Rules, lines: list[_Line]) -> list[_Line]:
    """A whole pack may be written in rows across the piles, if the rows cannot be piles."""
    rows, count = [line for line in lines if line.label is None], len(rules.tableau)
    if rules.stock_size or len(rows) in (0, count) or any(len(row.words) > count for row in rows):
        return lines
    columns = [*zip_longest(*(row.words for row in rows), fillvalue="-")]
    piles = [[*takewhile(lambda word: word not in _EMPTY_MARKS, each)] for each in columns]
    cards = sum(word not in _EMPTY_MARKS for row in rows for word in row.words)
    is_as_dealt = [*map(len, piles)] == [pile.cards for pile in rules.tableau]
    is_flush = max(row.indent for row in rows) - min(row.indent for row in rows) < 2
    has_gaps_marked = cards < count * len(rows) == sum(len(row.words) for row in rows)
    if cards != sum(map(len, piles)) or not ((is_as_dealt and is_flush) or has_gaps_marked):
        return lines
    named = [replace(rows[0], label=tableau_name(i), words=pile) for i, pile in enumerate(piles)]
    return [line for line in lines if line.label is not None] + named


def _label_in_order(rules: Rules, lines: list[_Line]) -> None:
    """Name the piles of a position that gives one a line, as fc-solve and PySolFC print it."""
    piles = [line for line in lines if line.label == "" or line.is_bare_pile]
    if not piles:
        return
    for line in (each for each in lines if not each.label):
        strays = [word for word in line.words if not (_cards([word]) or word in _EMPTY_MARKS)]
        if strays and _cards(line.words):
            raise _refusal(line, f"{quoted(strays[0])} is not a card, and the line has no label.")
    count, first = len(rules.tableau), piles[0]
    sizes = [len(line.words) for line in piles]
    if first.label is None and sizes[0] == count > 1 and all(a >= b for a, b in pairwise(sizes)):
        raise _refusal(
            first,
            f"these lines could be rows across the {count} piles. Write one pile a line, bottom "
            "card first, and start each with its label, as in 't1: 4S 3H'.",
        )
    indexes = list(range(len(piles)))
    if len(piles) < count == piles[-1].number - first.number + 1:  # a blank line for each space
        others = [line for line in lines if first.number <= line.number <= piles[-1].number]
        indexes = [line.number - first.number for line in piles] if others == piles else indexes
    if indexes[-1] + 1 != count:
        raise _refusal(
            first,
            f"{rules.name} has {counted(count, 'pile')}, but the text has "
            f"{counted(len(piles), 'line')} of cards with no label. Write one pile a line, with "
            "'-' for an empty one, or label them, as in 't1: 4S 3H'. Indent the further lines of "
            "a long pile.",
        )
    for index, line in zip(indexes, piles, strict=True):
        line.label = tableau_name(index)
    for line in lines:
        if line.label == "talon" and {REST, UNKNOWN}.isdisjoint(map(str.lower, line.words)):
            line.words.reverse()  # those programs put the next card first


def _cell_by_cell(rules: Rules, line: _Line) -> list[_Line]:
    """A line that lists all the cells, as one line for each that holds a card."""
    if line.label not in _ALL_CELLS or not rules.cells:
        return [line]
    held = [(i, word) for i, word in enumerate(line.words) if word.lower() not in _EMPTY_MARKS]
    for index, word in held:
        if index >= rules.cells:
            raise _refusal(
                line, f"no room for {word}: {rules.name} has {counted(rules.cells, 'cell')}."
            )
    return [replace(line, label=cell_name(index), words=[word]) for index, word in held]


def _pile_number(label: str | None) -> int | None:
    match = re.fullmatch(r"t([0-9]{1,3})", label or "") or _NUMBERED_LABEL.fullmatch(label or "")
    return int(match[1]) if match else None


def _standard_label(rules: Rules, line: _Line, first_number: int) -> str:
    if not line.label:
        raise _refusal(line, f"{quoted(line.text)} needs a label and a colon, as in 't1: 4S 3H'.")
    label = (_LONG_LABELS | _OTHER_LABELS).get(line.label, line.label)
    if match := _NUMBERED_LABEL.fullmatch(label):
        label = tableau_name(int(match[1]) - first_number)
    elif match := _NUMBERED_CELL.fullmatch(label):
        label = cell_name(int(match[1]) - 1)
    others = [*map(cell_name, range(rules.cells)), *_LABELS]
    labels = [*map(tableau_name, range(len(rules.tableau))), *others]
    if label not in labels:
        hint = "" if label[1:].isdigit() else suggestion(label, labels)
        raise _refusal(
            line,
            f"{rules.name} has no {quoted(line.text.partition(':')[0].strip())}.{hint} The labels "
            f"are t1 to t{len(rules.tableau)}, {', '.join(others)}. A comment starts with #.",
        )
    return label


def _foundation_tops(words: list[str]) -> list[str]:
    tops = ((word, _FOUNDATION_TOP.fullmatch(word)) for word in words)
    return [top[2] + top[1] if top else word for word, top in tops if not (top and top[2] == "0")]


def _refusal(line: _Line, reason: str) -> PositionError:
    return PositionError(f"line {line.number}: {reason}")
