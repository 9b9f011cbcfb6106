"""Exercises on paper: ``pages`` prints them, and a class's answers become ``marks``.

A ``class_file`` is read as a ``spreadsheet``, and then as a ``table`` under its ``headings``. Its
``layout`` says where the answers are, by ``matching`` columns to exercises, and its ``roster`` says
whose they are.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, get_args

from ...base.errors import InputError, quoted, require_text
from ...base.files import FilePath, Source, naming, write_whole
from ...engine.narration import counted
from ..exercise import Exercise
from ..puzzles import Puzzle
from . import pages
from .class_file import grade_file
from .layout import Choices, Keep, Labels, exercise_number
from .marker import Marker
from .marks import Marks, Student


class Worksheet:
    """Exercises to print and grade: ``Worksheet(puzzles("forty_devils")).save_html(path)``."""

    def __init__(
        self, exercises: Iterable[Exercise] | Exercise, *, title: str = "Patience puzzles"
    ) -> None:
        require_text("title", title)
        given = [*exercises] if isinstance(exercises, Iterable) else [exercises]
        if not given or not all(isinstance(each, Exercise) for each in given):
            raise InputError(
                f"A Worksheet takes one or more exercises, not {quoted(exercises)}. "
                "Try Worksheet(puzzles('forty_devils'))."
            )
        self.title = title
        self._items = [
            pages.Item(
                e.task, e.title, e.prompt, e.answer, e.reply if isinstance(e, Puzzle) else ""
            )
            for e in given
        ]

    def save_html(self, path: FilePath) -> None:
        """Write the students' sheet, with no answer in it, to be printed from a browser."""
        write_whole(path, pages.document(self.title, self._repr_html_()))

    def save_key(self, path: FilePath) -> None:
        """Write the answers, as HTML."""
        title = f"{self.title}: answers"
        write_whole(path, pages.document(title, pages.key(title, self._items)))

    def grade(
        self,
        answers: Mapping[str, Any] | Source,
        *,
        name: Labels | None = None,
        id: Labels | None = None,
        columns: Mapping[int, str] | Labels | None = None,
        exercise: str | None = None,
        tab: str | None = None,
        keep: Keep = "best",
    ) -> Marks:
        """Grade a CSV or .xlsx file, or a mapping from each name to that student's answers.

        A file's columns are found by what they hold, and the result says which were taken. To
        choose others, give their headings or letters: ``name``, ``id``, and ``columns`` by the
        exercises' numbers. With a row for each answer, ``columns`` is the one of the answers, and
        ``exercise`` is the one that numbers them. ``keep`` says which of a student's submissions
        counts. A wrong or unreadable answer just fails. Raises InputError for an ambiguous file.
        """
        if keep not in get_args(Keep):
            raise InputError(f"keep is 'best', 'first' or 'last', not {quoted(keep)}.")
        marker = Marker([item.task for item in self._items])
        if isinstance(answers, Mapping):
            if not answers:
                raise InputError("There are no answers to grade.")
            return Marks([_student(str(who), given, marker) for who, given in answers.items()], [])
        if isinstance(answers, str) and answers.strip() and not {"\n", "\r"} & set(answers):
            answers = Path(answers)
        with naming(answers) if isinstance(answers, os.PathLike) else nullcontext():
            return grade_file(answers, marker, Choices(name, id, columns, exercise, tab, keep))

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"<Worksheet: {self.title}, {counted(len(self), 'exercise')}>"

    def _repr_html_(self) -> str:
        return pages.questions(self.title, self._items)


def _student(name: str, given: object, marker: Marker) -> Student:
    if isinstance(given, str) and len(marker.numbers) == 1:
        given = [given]
    if isinstance(given, Sequence) and not isinstance(given, str | bytes):
        given = dict(enumerate(given, 1))
    if not isinstance(given, Mapping):
        raise InputError(
            f"{name}: give a list with an answer for each exercise, or a mapping from their "
            f"numbers, not {quoted(given)}."
        )
    answers = {exercise_number(label, marker, name): answer for label, answer in given.items()}
    if len(answers) < len(given):
        raise InputError(f"{name} has two answers to one exercise, among {quoted([*given])}.")
    return Student(name, [marker.grade(number, answers.get(number)) for number in marker.numbers])
