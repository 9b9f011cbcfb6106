"""Exercises on paper: ``pages`` prints them, and a class's ``answers`` become ``marks``."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from ...base.errors import InputError, quoted, require_text
from ...base.files import FilePath, Source, write_whole
from ...engine.narration import counted
from ..exercise import Exercise
from ..task import Grade, Task
from . import pages
from .answers import read_answers
from .marks import NO_ANSWER, Marks, Student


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
        self._items = [pages.Item(e.task, e.title, e.prompt, e.answer) for e in given]

    def save_html(self, path: FilePath) -> None:
        """Write the students' sheet, with no answer in it, to be printed from a browser."""
        write_whole(path, pages.document(self.title, self._repr_html_()))

    def save_key(self, path: FilePath) -> None:
        """Write the answers, as HTML."""
        title = f"{self.title}: answers"
        write_whole(path, pages.document(title, pages.key(title, self._items)))

    def grade(self, answers: Mapping[str, Any] | Source) -> Marks:
        """Grade a CSV file, or a mapping from each name to that student's answers, in order.

        A wrong or unreadable answer just fails. Raises InputError for a table that is ambiguous.
        """
        scripts, notes = read_answers(answers, len(self))
        if not scripts:
            raise InputError("There are no answers to grade.")
        tasks = {number: item.task for number, item in enumerate(self._items, 1)}
        students = [
            Student(script.name, [_grade(tasks[n], script.answers.get(n)) for n in tasks])
            for script in scripts
        ]
        return Marks(students, notes)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"<Worksheet: {self.title}, {counted(len(self), 'exercise')}>"

    def _repr_html_(self) -> str:
        return pages.questions(self.title, self._items)


def _grade(task: Task, answer: Any) -> Grade:
    is_missing = answer is None or (isinstance(answer, float) and math.isnan(answer))
    if is_missing or (isinstance(answer, str) and not answer.strip()):
        return NO_ANSWER
    try:
        return task.grade(answer)
    except InputError as error:  # it is far too long
        return Grade(False, str(error), [], error)
