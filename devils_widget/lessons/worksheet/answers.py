"""A class's answers, from a mapping or from a spreadsheet's CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ...base.errors import InputError, quoted
from ...base.files import MOST_BYTES, naming, text_of
from ...engine.narration import listed

_DELIMITERS = ",;\t|"
_EXERCISE = r"(?:puzzle|exercise|question|problem|answer|task|number|no|ex|q|p)"
_NUMBERED = re.compile(
    rf"(?is)(?:answer\W+(?:to|for)?\W*)?{_EXERCISE}?[\W_]*(\d{{1,3}})(?:\.0+)?[.:)]?(?:[\s_]\D.*)?"
)
_NAME = re.compile(r"(?i)name|student|pupil|team")

_Row = tuple[int, list[str]]  # with the number of its line


@dataclass
class Script:
    """What one student handed in, by the exercises' numbers."""

    name: str
    answers: dict[int, object] = field(default_factory=dict)


def read_answers(source: object, count: int) -> tuple[list[Script], list[str]]:
    """The scripts, and notes on whatever was not taken for a name or an answer."""
    if isinstance(source, Mapping):
        return [_script(str(name), given, count) for name, given in source.items()], []
    if isinstance(source, str) and source.strip() and not {"\n", "\r"} & set(source):
        source = Path(source)
    if (text := text_of(source, MOST_BYTES)) is None:
        raise InputError(
            "Answers are a CSV file, or a mapping such as {'Ada': ['t1-t2 t1-f', ...]}, "
            f"not {quoted(source)}."
        )
    if not isinstance(source, Path):
        return _read_table(text, count)
    with naming(source):
        return _read_table(text, count)


def _script(name: str, given: object, count: int) -> Script:
    if isinstance(given, str) and count == 1:
        given = [given]
    if isinstance(given, Sequence) and not isinstance(given, str | bytes):
        given = dict(enumerate(given, 1))
    if not isinstance(given, Mapping):
        raise InputError(
            f"{name}: give a list with an answer for each exercise, or a mapping from their "
            f"numbers, not {quoted(given)}."
        )
    script = Script(name)
    for label, answer in given.items():
        _enter(script, _number(str(label), count, name), answer, name)
    return script


def _number(label: str, count: int, place: str) -> int:
    match = _NUMBERED.fullmatch(label)
    if not (match and 1 <= int(match[1]) <= count):
        raise InputError(f"{place}: {quoted(label)} is no exercise. The sheet has 1 to {count}.")
    return int(match[1])


def _enter(script: Script, number: int, answer: object, place: str) -> None:
    if number in script.answers:
        raise InputError(f"{place}: {script.name} has two answers to exercise {number}.")
    script.answers[number] = answer


def _read_table(text: str, count: int) -> tuple[list[Script], list[str]]:
    if text.startswith("PK\x03\x04"):
        raise InputError("This is a workbook. Save it from the spreadsheet as CSV.")
    delimiter = max(_DELIMITERS, key=lambda each: _heading(_rows(text, each))[0])
    _require_closed_quotes(text, delimiter)
    rows = list(_rows(text, delimiter))
    likeness, start = _heading(rows)
    if not likeness:
        raise InputError(
            "No row of headings was found. Head the columns 'Name, 1, 2, …' for a row to each "
            "student, or 'Name, Puzzle, Answer' for a row to each answer."
        )
    notes = [
        f"Line {line}, above the headings, was not graded: {quoted(' '.join(filter(None, cells)))}."
        for line, cells in rows[:start]
        if not cells[0].startswith("sep=")
    ]
    table = _Table(rows[start], count)
    for row in rows[start + 1 :]:
        table.read(row)
    if not table.scripts:
        raise InputError(f"There are no answers below the headings on line {rows[start][0]}.")
    return table.scripts, notes + table.notes


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """Those that are not blank."""
    lines = io.StringIO(text, newline=None).readlines()
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line} cannot be read as CSV: {error}.") from None


def _require_closed_quotes(text: str, delimiter: str) -> None:
    """A quotation mark that is left open would swallow the rows below it."""
    lines = [line.rstrip() + "\n" for line in io.StringIO(text, newline=None)]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (first := reader.line_num + 1) <= len(lines):
        try:
            next(reader)
        except csv.Error:
            if reader.line_num > first:
                raise InputError(
                    f"Line {first} opens a quotation mark that is not closed."
                ) from None


def _heading(rows: Iterable[_Row]) -> tuple[int, int]:
    """The most columns that one of the first rows would give a meaning to, and its index."""
    best = 0, 0
    for index, (_, cells) in enumerate(islice(rows, 30)):
        numbered = sum(bool(_NUMBERED.fullmatch(cell)) for cell in cells)
        if _long_columns(cells):
            return len(cells), index
        if numbered and any(map(_is_a_name, cells)):
            return numbered + 1, index
        if numbered > best[0] and any(map(_NUMBERED.fullmatch, cells[1:])):
            best = numbered, index
    return best


def _is_a_name(heading: str) -> bool:
    return bool(_NAME.search(heading)) and not _NUMBERED.fullmatch(heading)


def _long_columns(headings: list[str]) -> tuple[int, int] | None:
    """The columns of the exercise and of the answer, in a table with a row for each answer."""
    found = [
        next((i for i, cell in enumerate(headings) if re.fullmatch(pattern, cell)), None)
        for pattern in (
            r"(?i)(puzzle|exercise|question|problem|task)([\W_]*(number|no\.?|#))?",
            r"(?i)answers?|moves?|solution",
        )
    ]
    return None if found[0] is None or found[1] is None else (found[0], found[1])


class _Table:
    def __init__(self, heading: _Row, count: int) -> None:
        (line, self._headings), self._count = heading, count
        self.scripts: list[Script] = []
        self.notes: list[str] = []
        self._long = _long_columns(self._headings)
        self._numbers = {
            column: _number(cell, count, f"Line {line}")
            for column, cell in enumerate(self._headings)
            if _NUMBERED.fullmatch(cell) and not self._long
        }
        others = [i for i in range(len(self._headings)) if i not in (self._long or self._numbers)]
        self._names = [i for i in others if _is_a_name(self._headings[i])] or others[:1]
        if not self._names:
            raise InputError(f"Line {line}: there is no column for the students' names.")
        if unread := [
            quoted(h) for i in others if i not in self._names and (h := self._headings[i])
        ]:
            self.notes.append(f"These columns were not graded: {listed(unread)}.")
        absent = [str(n) for n in range(1, count + 1) if n not in self._numbers.values()]
        if absent and not self._long:
            self.notes.append(f"No column holds the answers to {listed(absent)}.")

    def read(self, row: _Row) -> None:
        (line, cells), headings = row, self._headings
        place = f"Line {line}"
        if cells == headings:
            self.notes.append(f"{place} repeats the headings.")
            return
        for column, cell in enumerate(cells):
            if cell and column >= len(headings):
                raise InputError(
                    f"{place}: {quoted(cell)} stands beyond the last heading. If an answer has "
                    "commas in it, put it in quotation marks."
                )
            if cell and not headings[column] and column not in self._names:
                self.notes.append(f"{place}: {quoted(cell)} has no heading, and was not graded.")
        cells = cells + [""] * len(headings)
        name = " ".join(word for column in self._names for word in cells[column].split())
        script = self._script_of(name or f"(no name, line {line})", place)
        if self._long:
            number, answer = (cells[column] for column in self._long)
            _enter(script, _number(number, self._count, place), answer, place)
        for column, exercise in self._numbers.items():
            _enter(script, exercise, cells[column], place)

    def _script_of(self, name: str, place: str) -> Script:
        if earlier := next((script for script in self.scripts if script.name == name), None):
            if self._long:
                return earlier
            self.notes.append(f"{place}: {quoted(name)} has an earlier row too. Both are graded.")
        self.scripts.append(Script(name))
        return self.scripts[-1]
