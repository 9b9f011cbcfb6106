"""Moves as the rows of a CSV file or a Markdown table."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass

from .entries import Entry, UnreadError
from .phrases import CARD, NOTATION, Scanner, compiled
from .records import names_moves, read_record


@dataclass(frozen=True)
class Table:
    delimiter: str
    headings: list[str]

    def take_row(self, scanner: Scanner, line: int) -> Entry | None:
        """The move in the row that starts here. A line with no cells, or a total, is left."""
        cells, end = _cells(scanner, self.delimiter)
        filled = [cell.lower() for cell in cells if cell]
        if len(cells) < 2 or not filled or filled[0] in ("total", "sum", "mean", "average"):
            return None
        scanner.at = end
        try:
            for cell in filter(None, cells[len(self.headings) :]):
                raise UnreadError(cell, "is in a column that has no heading.")
            entry = read_record(list(zip(self.headings, cells, strict=False)))
        except UnreadError as fault:
            fault.line = line
            raise
        entry.line = line
        return entry


def table_headed(line: str) -> Table | None:
    """The table of which this line is the heading, if it is one."""
    if len(line) < 1000 and not compiled(rf"\b(?:{NOTATION}|{CARD})\b").search(line):
        for delimiter in sorted("\t;|,", key=line.count, reverse=True):
            if names_moves(headings := _cells(Scanner(line), delimiter)[0]):
                return Table(delimiter if delimiter in line else "\0", headings)
    return None


def _cells(scanner: Scanner, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts here, and its end. A quoted cell may span some lines."""
    text, end = scanner.text, scanner.at - 1

    def lines() -> Iterator[str]:
        nonlocal end
        for _ in range(20):
            start, end = end + 1, text.find("\n", end + 1)
            end = len(text) if end < 0 else end
            yield text[start:end] + "\n"

    try:
        row = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [], scanner.at
    return [cell.strip() for cell in row], end
