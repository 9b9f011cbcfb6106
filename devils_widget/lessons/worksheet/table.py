"""A class's answers as columns under their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...base.errors import InputError, quoted, suggestion
from ...engine.narration import listed
from . import headings
from .marker import Marker
from .spreadsheet import Row

_MOST_LINES_ABOVE = 30


@dataclass(eq=False)
class Column:
    heading: str
    letter: str
    """As a spreadsheet calls it."""
    cells: list[str] = field(repr=False)

    @cached_property
    def number(self) -> int | None:
        return headings.number_in(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip("-")]

    def is_mostly(self, pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in self.filled) > len(self.filled)

    def __str__(self) -> str:
        return (
            f"{quoted(self.heading)} (column {self.letter})"
            if self.heading
            else f"column {self.letter}"
        )


class Table:
    """``lines`` has the line of each row in its file, and ``notes`` names the lines passed over."""

    def __init__(self, rows: list[Row], marker: Marker) -> None:
        top = _row_of_headings(rows, marker)
        if top is None:
            titles, body = [""] * max(len(row.cells) for row in rows), rows
            self.notes = ["No row of headings was found, so every row was graded."]
        else:
            titles, body = rows[top].cells, rows[top + 1 :]
            self.notes = [
                f"Line {line}, above the headings, was not graded: "
                f"{quoted(' '.join(filter(None, cells)))}."
                for line, cells in rows[:top]
            ]
            self.notes += [
                f"Line {n} repeats the headings." for n, cells in body if cells == titles
            ]
            if not (body := [row for row in body if row.cells != titles]):
                raise InputError(
                    f"There are no answers below the headings on line {rows[top].line}."
                )
        for line, cells in body:
            if beyond := next(filter(None, cells[len(titles) :]), None):
                raise InputError(
                    f"Line {line}: {quoted(beyond)} stands beyond the last heading. If an answer "
                    "has commas in it, put it in quotation marks."
                )
        self.lines = [row.line for row in body]
        self.columns = [
            Column(title, _letter(i), [cells[i] if i < len(cells) else "" for _, cells in body])
            for i, title in enumerate(titles)
        ]

    def called(self, label: object) -> Column:
        """The column with this heading, or else this letter."""
        wanted = str(label).casefold().split()
        found = [each for each in self.columns if each.heading.casefold().split() == wanted]
        found = found or [each for each in self.columns if [each.letter.lower()] == wanted]
        if len(found) > 1:
            raise InputError(f"{names_of(found)} have the same heading. Give a column's letter.")
        if not found:
            hint = suggestion(str(label), [each.heading for each in self.columns])
            raise InputError(f"No column has the heading or letter {quoted(label)}.{hint}")
        return found[0]


def names_of(columns: Sequence[Column]) -> str:
    return listed([*map(str, columns)])


def _row_of_headings(rows: list[Row], marker: Marker) -> int | None:
    """It lies above the first answer, unless its own words, or a title's, read as moves."""
    answering = [
        (index, places)
        for index, row in enumerate(rows[: 2 * _MOST_LINES_ABOVE])
        if (places := {i for i, cell in enumerate(row.cells) if marker.is_moves(cell)})
    ]
    first_answer = answering[0][0] if answering else len(rows)
    answer_places = set[int]().union(*(places for _, places in answering))

    def is_possible(index: int) -> bool:
        cells = rows[index].cells
        is_first_copy = all(row.cells != cells for row in rows[:index])
        return is_first_copy and (index < first_answer or any(map(_only_heads_a_column, cells)))

    def likeness(index: int) -> tuple[int, int, int]:
        cells = rows[index].cells
        meanings = sum(
            1 + (i in answer_places) for i, cell in enumerate(cells) if _has_meaning(cell)
        )
        covered = sum(bool(cell) for i, cell in enumerate(cells) if i in answer_places)
        # With nothing to go by, it is safer to grade a title than to pass over a student.
        return covered + meanings, meanings, index if meanings else -index

    possible = filter(is_possible, range(min(len(rows), _MOST_LINES_ABOVE)))
    return max(possible, key=likeness, default=None)


def _only_heads_a_column(cell: str) -> bool:
    is_plain = len(cell.split()) <= 4 and not re.search(r"[@\d]", cell)
    tests = headings.is_a_name, headings.is_an_email, headings.is_a_timestamp
    return is_plain and any(test(cell) for test in tests)


def _has_meaning(cell: str) -> bool:
    tests = headings.is_an_answer, headings.is_an_exercise, headings.is_an_id, _only_heads_a_column
    return headings.number_in(cell) is not None or any(test(cell) for test in tests)


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
