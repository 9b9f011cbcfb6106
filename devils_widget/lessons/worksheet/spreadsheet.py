"""The rows of a CSV file, or of each tab of a workbook, as text."""

import csv
import html
import io
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ...base.errors import InputError, quoted
from ...base.files import MOST_BYTES, as_path, text_of

_DELIMITERS = "\t;,|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from the spreadsheet as .xlsx or CSV."


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_tabs(source: object) -> dict[str, list[Row]]:
    """The rows that are not blank, by the name of their tab. A CSV file's one tab has no name."""
    if isinstance(source, os.PathLike):
        with as_path(source).open("rb") as file:
            source = file.read(MOST_BYTES + 1)
    elif isinstance(source, io.BufferedIOBase | io.RawIOBase):
        source = source.read(MOST_BYTES + 1)
    if isinstance(source, bytes) and source.startswith(_OLD_EXCEL):
        raise InputError(f"This is an .xls workbook, or one with a password. {_SAVE_AGAIN}")
    if isinstance(source, bytes) and source.startswith(_ZIP):
        return _workbook(source)
    if (text := text_of(source, MOST_BYTES)) is None:
        raise InputError(
            "Answers are a CSV or .xlsx file, or a mapping such as {'Ada': ['t1-t2 t1-f', ...]}, "
            f"not {quoted(source)}."
        )
    return {"": _csv(text)}


def _workbook(data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # slow to import

    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > 5 * MOST_BYTES:
            raise ValueError(f"it unpacks to more than {5 * MOST_BYTES / 1e6:g} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for tab in book.worksheets:
                tab.reset_dimensions()  # some programs misstate them, which would drop rows
            return {tab.title: _of_tab(tab.values) for tab in book.worksheets}
    except Exception as error:  # each part of a damaged workbook fails in its own way
        raise InputError(f"This cannot be read as a workbook ({error}). {_SAVE_AGAIN}") from None


def _of_tab(values: Iterable[Iterable[object]]) -> list[Row]:
    lines = (["" if cell is None else str(cell) for cell in row] for row in values)
    rows = list(_tidy(enumerate(lines, 1)))
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _csv(text: str) -> list[Row]:
    if stated := re.match(r'"?sep=(.)"?\1*(?=[\r\n])', text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _evenness(_tidy(_split(text, each))))
    _require_closed_quotes(text, delimiter)
    return list(_tidy(_split(text, delimiter)))


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line} cannot be read as CSV: {error}.") from None


def _tidy(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in rows:
        if any(cell.strip().strip("-:=") for cell in cells):  # nor is a ruled line a row
            yield Row(line, [_plain(cell.strip()) for cell in cells])


def _plain(cell: str) -> str:
    """A course's site may export an answer as the HTML of its editor."""
    if not re.match(r"<(p|div)\b", cell):
        return cell
    lines = re.sub(r"<br\b[^<>]*>|</p>|</div>", "\n", cell)
    return html.unescape(re.sub(r"</?\w+\b[^<>]*>", "", lines)).strip()


def _evenness(rows: Iterable[Row]) -> tuple[int, int, int]:
    """How like a table they are. Commas within answers split some rows, but not the headings."""
    widths = [len(row.cells) for row in rows]
    runs = [len([*run]) for is_split, run in groupby(widths, lambda width: width > 1) if is_split]
    alike = max(((n, width) for width, n in Counter(widths).items() if width > 1), default=(0, 0))
    return max(runs, default=0), *alike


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
