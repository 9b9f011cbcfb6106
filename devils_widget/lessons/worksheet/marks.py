"""A class's grades, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from ...base.files import FilePath, write_whole
from ...base.frames import as_csv, as_frame
from ...pictures import html
from ..task import Grade

NO_ANSWER = Grade(False, "No answer.", [])


@dataclass(frozen=True)
class Student:
    name: str
    grades: list[Grade]

    @property
    def solved(self) -> int:
        return sum(map(bool, self.grades))


@dataclass(frozen=True, repr=False)
class Marks:
    """``students`` are in the order given. ``notes`` name whatever in a file was not graded."""

    students: list[Student]
    notes: list[str]

    def to_frame(self) -> Any:
        """A pandas frame with a row for each student: 1 or 0 for each exercise, and feedback."""
        return as_frame(*self._rows())

    def to_csv(self, path: FilePath | None = None) -> str:
        """The same rows as CSV, which is also written to ``path`` if one is given."""
        text = as_csv(*self._rows())
        if path is not None:
            write_whole(path, "\ufeff" + text)  # without the mark, Excel garbles names and suits
        return text

    @property
    def _numbers(self) -> list[str]:
        return [str(number) for number in range(1, len(self.students[0].grades) + 1)]

    def _rows(self) -> tuple[Sequence[Sequence[object]], list[str]]:
        rows = [
            [
                each.name,
                each.solved,
                *(int(g.passed) for g in each.grades),
                *(g.feedback for g in each.grades),
            ]
            for each in self.students
        ]
        return rows, ["name", "solved", *self._numbers, *(f"feedback {n}" for n in self._numbers)]

    def __repr__(self) -> str:
        lines = [
            f"{' '.join(map(_sign, each.grades))}  {each.solved} of {len(each.grades)}  {each.name}"
            for each in self.students
        ]
        return "\n".join([*lines, *self.notes])

    def _repr_html_(self) -> str:
        rows = [
            (each.name, *map(_sign, each.grades), f"<b>{each.solved}</b>", _faults(each))
            for each in self.students
        ]
        columns = zip(*(each.grades for each in self.students), strict=True)
        totals = ("Solved by", *(f"<b>{sum(map(bool, grades))}</b>" for grades in columns), "", "")
        table = html.table(["Name", *self._numbers, "Solved", "What went wrong"], [*rows, totals])
        return table + "".join(map(html.paragraph, self.notes))


def _sign(grade: Grade) -> str:
    return "✓" if grade else "·" if grade == NO_ANSWER else "✗"


def _faults(student: Student) -> str:
    return "<br>".join(
        f"<b>{number}.</b> {escape(grade.feedback)}"
        for number, grade in enumerate(student.grades, 1)
        if not grade and grade != NO_ANSWER
    )
