"""Moves as the rows of a CSV file or a Markdown table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .entries import Entry, UnreadableError, unreadable
from .phrases import CARD, NOTATION, Scanner
from .prose import is_like_a_move, is_like_an_action
from .records import as_number, names_moves, read_record, role_of, whole_move

_DELIMITERS = "\t;|,"


@dataclass(frozen=True)
class Table:
    delimiter: str
    headings: list[str]

    def take_row(self, scanner: Scanner, line: int) -> Entry | None:
        """The move in the row that starts here. Any other kind of line is left as it is."""
        cells, end = _cells(scanner, self.delimiter)
        if not 2 <= len(cells) <= len(self.headings) or cells[0].startswith(("#", "//")):
            return None
        fields = list(zip(self.headings, cells, strict=False))
        given = {role_of(key): cell for key, cell in fields if cell}
        if _is_total(cells):
            return None
        if not _names_piles(given):
            moves = [i for i, cell in enumerate(cells) if whole_move(cell, line)]
            written = given.get("move", "")
            is_counted = any(as_number(cell) is not None for cell in cells)
            is_misspelt = _is_one_word(written) or (is_counted and _is_words(written))
            if not moves and len(given) > 1 and is_misspelt:
                raise unreadable(written, line, is_certain=True)
            if not moves or role_of(self.headings[moves[0]]) != "move":
                return None
            # A lone number after the move is its score, whatever its column is called.
            others = [cell for key, cell in fields[moves[0] :] if not role_of(key) and cell]
            if "score" not in given and len(others) == 1 and as_number(others[0]) is not None:
                fields.append(("score", others[0]))
        scanner.at = end
        try:
            return read_record(fields, line)
        except UnreadableError as error:
            error.is_certain = True
            raise


def table_headed(line: str) -> Table | None:
    """The table of which this line is the heading, if it is one."""
    for delimiter in _DELIMITERS:
        if delimiter in line and len(line) < 1000:
            headings = _cells(Scanner(line), delimiter)[0]
            if names_moves(headings) and not is_like_a_move(line):
                return Table(delimiter, headings)
    return None


def bare_row(written: str, line: int) -> Entry | None:
    """A row with no heading above it: perhaps a number, a move, and then a note and a score."""
    for delimiter in _DELIMITERS:
        cells = list(filter(None, _cells(Scanner(written), delimiter)[0]))
        cells = cells[1:] if cells and cells[0].isdecimal() else cells
        if len(cells) not in (2, 3) or not whole_move(cells[0], line):
            continue
        scores = [cell for cell in cells[1:] if as_number(cell) is not None]
        notes = [cell for cell in cells[1:] if as_number(cell) is None]
        if len(notes) == 1 and _is_plainly_a_note(notes[0], is_scored=bool(scores)):
            fields = [("move", cells[0]), ("note", notes[0]), *(("score", s) for s in scores)]
            return read_record(fields, line)
    return None


def _names_piles(given: dict[str | None, str]) -> bool:
    """Whether a row gives its move by a card or a target, however badly."""
    place = r"(?i)\d|^[fw]\b|found|home|waste|stock|space"
    has_card = "move" not in given and re.match(f"(?i){CARD}", given.get("card", ""))
    return bool(has_card or re.search(place, given.get("target", "")))


def _is_one_word(cell: str) -> bool:
    is_word = cell.isalnum() and cell[0].isalpha()
    return is_word and not is_like_a_move(cell) and role_of(cell) is None


def _is_words(cell: str) -> bool:
    return " " in cell and not NOTATION.search(cell)


def _is_total(cells: list[str]) -> bool:
    return cells[0].lower() in ("total", "sum", "mean", "average")


def _is_plainly_a_note(cell: str, *, is_scored: bool) -> bool:
    is_wordy = re.search(r"[^\W\d] [^\W\d]", cell) or (is_scored and cell.isalpha())
    return bool(is_wordy) and not is_like_a_move(cell) and not is_like_an_action(cell.split()[0])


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
