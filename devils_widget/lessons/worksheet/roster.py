"""Who handed in each row."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...base.errors import InputError
from ...engine.narration import listed
from . import headings
from .table import Column, Table

_EMAIL = r"[^@\s]+@[^@\s]+"
_WORDS = r"[^\d@]*[^\W\d][^\d@]*"
_FIGURES = r"[\d\W]+"
_TIME = r".*(\d:\d\d|\d[-/.]\d+[-/.]\d).*"


@dataclass
class Person:
    name: str
    ids: list[str]
    rows: list[int] = field(default_factory=list)

    @property
    def id(self) -> str:
        return ", ".join(filter(None, self.ids))


def name_columns(columns: Sequence[Column]) -> list[Column]:
    """A column of whole names, or those of the given name and the family name."""
    ids, usable = id_columns(columns), [each for each in columns if _may_be_names(each)]
    others = [
        each for each in usable if each not in ids and not headings.is_another_name(each.heading)
    ]
    named = [c for c in others if headings.is_a_name(c.heading) and not c.is_mostly(_FIGURES)]
    given = [each for each in named if headings.is_a_given_name(each.heading)]
    family = [
        each for each in named if headings.is_a_family_name(each.heading) and each not in given
    ]
    whole = [each for each in named if each not in given + family]
    if given and family:
        return [given[0], family[0]]
    if len(named) == 2 and (given or family) and whole and whole[0].is_mostly(r"\S+"):
        return given + whole + family  # as in "Name, Surname"
    words = [each for each in others if each.is_mostly(_WORDS)]
    students = [each for each in words if headings.is_a_student(each.heading)]
    for likely in (whole, named, students, words, ids, usable):
        if likely:
            return [max(likely, key=lambda each: len({*map(_folded, each.filled)}))]
    raise InputError("There is no column for the students' names. Choose one with name=.")


def id_columns(columns: Sequence[Column]) -> list[Column]:
    """Those that tell namesakes apart: emails and ids, or else the class."""
    filled = [each for each in columns if each.filled]
    emails = [each for each in filled if _holds_emails(each)]
    ids = [each for each in filled if headings.is_an_id(each.heading) and each not in emails]
    # Microsoft Forms numbers the submissions, in a column "ID" just before the time.
    if ids and ids[0].letter == "A" and columns[1:] and columns[1].is_mostly(_TIME):
        ids = ids[1:] if ids[0].heading.lower() == "id" else ids
    return emails + ids or [each for each in filled if headings.is_a_group(each.heading)]


def people(table: Table, names: Sequence[Column], ids: Sequence[Column]) -> list[Person]:
    """In order of their first rows. Rows are one person's if the name and every id agree."""
    by_name = defaultdict[str, list[Person]](list)
    found = []
    keys = [[_id(each.cells[row]) for each in ids] for row in range(len(table.lines))]
    # A row that lacks an id can be placed only when all who have one are known.
    for row in sorted(range(len(keys)), key=lambda row: keys[row].count("")):
        name = " ".join(word for each in names for word in each.cells[row].split())
        name = name or next(filter(None, keys[row]), f"(no name, line {table.lines[row]})")
        namesakes = by_name[_folded(name)]
        matches = [each for each in namesakes if each.ids == keys[row]] or [
            each
            for each in namesakes
            if all(ours in ("", theirs) for ours, theirs in zip(keys[row], each.ids, strict=True))
        ]
        if len(matches) != 1:
            namesakes += (matches := [Person(name, keys[row])])
            found += matches
        matches[0].rows.append(row)
    return sorted(found, key=lambda person: min(person.rows))


def shared_emails(found: Sequence[Person]) -> list[str]:
    """Notes on those who may be one student with a misspelt name, or may be sisters."""
    names = defaultdict[str, list[str]](list)
    for person in found:
        for email in (each for each in dict.fromkeys(person.ids) if "@" in each):
            names[email].append(person.name)
    return [
        f"{listed(sharing)} have the same email, {email}, and were graded apart."
        for email, sharing in names.items()
        if 1 < len(sharing) < 5  # more would be sharing their teacher's
    ]


def _holds_emails(column: Column) -> bool:
    if headings.is_an_email(column.heading):
        return any(re.fullmatch(_EMAIL, cell) for cell in column.filled)
    return column.is_mostly(_EMAIL)


def _may_be_names(column: Column) -> bool:
    is_other = column.is_mostly(_TIME) or headings.is_the_teachers(column.heading)
    return bool(column.filled) and not is_other


def _id(cell: str) -> str:
    return "" if cell in ("-", "anonymous") else _folded(cell)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
