"""Moves as the rows of a CSV file or a Markdown table."""

import csv
import re
from collections.abc import Iterator

from .entries import Item, UnreadError
from .phrases import CARD, COMMENT, NOTATION, compiled
from .records import TextReader, names_moves, read_record

_NO_ROW = r"(?i)[-=_*~+|:;,\s]*$|\W*(?:total|sum|mean|average)\b"


def delimiter_of(heading: str) -> str | None:
    """What parts the cells, if the line is the headings of a table of moves."""
    if len(heading) > 1000 or compiled(rf"\b(?:{NOTATION}|{CARD})\b").search(heading):
        return None
    found = (each for each in "\t;|," if each in heading and names_moves(heading.split(each)))
    return next(found, "\0" if names_moves([heading]) else None)


def read_table(lines: list[str], at: int, delimiter: str, read_text: TextReader) -> Iterator[Item]:
    """``at`` is the line of the headings. A line that is no row is read as text."""
    is_comment = compiled(rf" ?(?!#\d){COMMENT}").match
    rest = ("\n" if is_comment(line) else f"{line}\n" for line in lines[at - 1 :])
    rows, line = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), at
    try:
        headings, line = next(rows), at + 1
        for row in rows:
            cells = [cell.strip() for cell in row]
            is_text = len(cells) < 2 or re.match(_NO_ROW, lines[line - 1])
            for item in read_text(lines[line - 1]) if is_text else [_read_row(headings, cells)]:
                item.line = line
                yield item
            line = at + rows.line_num
    except csv.Error:
        yield UnreadError(lines[line - 1], "has a quote that is out of place.", line)


def _read_row(headings: list[str], cells: list[str]) -> Item:
    if extra := [*filter(None, cells[len(headings) :])]:
        return UnreadError(extra[0], "is in a column that has no heading.")
    try:
        return read_record([*zip(headings, cells, strict=False)])
    except UnreadError as fault:
        return fault
