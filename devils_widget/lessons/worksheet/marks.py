"""A class's grades, as a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from ...base.files import FilePath, write_whole
from ...base.frames import as_csv, as_frame
from ...pictures import html
from ..task import Grade
from .marker import NO_ANSWER


@dataclass(frozen=True)
class Submission:
    """A row of a file. ``grades`` are by the numbers of the exercises that it answers."""

    line: int
    grades: dict[int, Grade]
    counts: bool = True

    @property
    def solved(self) -> int:
        return sum(map(bool, self.grades.values()))


@dataclass(frozen=True)
class Student:
    name: str
    grades: list[Grade]
    """Those that count, one for each exercise."""
    id: str = ""
    """What the file has to tell namesakes apart, such as an email."""
    submissions: list[Submission] = field(default_factory=list, repr=False)

    @property
    def solved(self) -> int:
        return sum(map(bool, self.grades))

    @property
    def has_resubmitted(self) -> bool:
        return not all(each.counts for each in self.submissions)


@dataclass(frozen=True, repr=False)
class Marks:
    """``students`` are in the order given. ``notes`` say how a file was read, and what was not."""

    students: list[Student]
    notes: list[str]
    columns: dict[int | str, str] = field(default_factory=dict)
    """The heading that was taken for the ``"name"``, the ``"id"`` and each exercise's number."""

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
        columns: dict[str, Sequence[object]] = {
            "name": [each.name for each in self.students],
            "solved": [each.solved for each in self.students],
        }
        grades = dict(zip(self._numbers, self._by_exercise(), strict=True))
        columns |= {n: [int(grade.passed) for grade in grades[n]] for n in grades}
        columns |= {f"feedback {n}": [grade.feedback for grade in grades[n]] for n in grades}
        if any(each.id for each in self.students):
            columns["id"] = [each.id for each in self.students]
        if any(each.has_resubmitted for each in self.students):
            columns["submissions"] = [
                "; ".join(f"{_status(s)}, {s.solved} solved" for s in each.submissions)
                for each in self.students
            ]
        return list(zip(*columns.values(), strict=True)), list(columns)

    def _by_exercise(self) -> list[tuple[Grade, ...]]:
        return list(zip(*(each.grades for each in self.students), strict=True))

    def _shown(self) -> Iterator[tuple[str, Mapping[int, Grade], bool]]:
        """Each student's label and grades, and below them any submissions that were in rivalry."""
        names = Counter(each.name.casefold() for each in self.students)
        for each in self.students:
            is_shared = names[each.name.casefold()] > 1 and each.id
            label = f"{each.name} ({each.id})" if is_shared else each.name
            yield label, dict(enumerate(each.grades, 1)), True
            for submission in each.submissions if each.has_resubmitted else ():
                yield f"↳ {_status(submission)}", submission.grades, False

    def _signs(self, grades: Mapping[int, Grade]) -> list[str]:
        return [_sign(grades[n]) if n in grades else " " for n in map(int, self._numbers)]

    def __repr__(self) -> str:
        lines = [
            f"{' '.join(self._signs(grades))}  {sum(map(bool, grades.values()))} of {len(grades)}"
            f"  {label}"
            for label, grades, _ in self._shown()
        ]
        return "\n".join([*lines, *self.notes])

    def _repr_html_(self) -> str:
        rows = []
        for label, grades, is_mark in self._shown():
            solved = sum(map(bool, grades.values()))
            total = f"<b>{solved}</b>" if is_mark else f"({solved})"
            rows.append((label, *self._signs(grades), total, _faults(grades)))
        totals = (f"<b>{sum(map(bool, grades))}</b>" for grades in self._by_exercise())
        heads = ["Name", *self._numbers, "Solved", "What went wrong"]
        table = html.table(heads, [*rows, ("Solved by", *totals, "", "")])
        return table + "".join(map(html.paragraph, self.notes))


def _status(submission: Submission) -> str:
    return f"line {submission.line} {'counts' if submission.counts else 'does not count'}"


def _sign(grade: Grade) -> str:
    return "✓" if grade else "·" if grade == NO_ANSWER else "✗"


def _faults(grades: Mapping[int, Grade]) -> str:
    return "<br>".join(
        f"<b>{number}.</b> {escape(grade.feedback)}"
        for number, grade in grades.items()
        if not grade and grade != NO_ANSWER
    )
