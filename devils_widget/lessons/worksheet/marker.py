"""Grades one answer, and tells an answer from other text."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...base.errors import IllegalMoveError, InputError
from ..task import Grade, Task

NO_ANSWER = Grade(False, "No answer.", [])


class Marker:
    """Exercises are numbered from 1. A class repeats itself, so each text is graded once."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks = dict(enumerate(tasks, 1))
        self.numbers = list(self._tasks)
        self._one_for_each_game = {task.start.rules: n for n, task in self._tasks.items()}.values()
        self._grade_text = cache(self._grade)

    def grade(self, number: int, answer: object) -> Grade:
        if answer is None or (isinstance(answer, float) and math.isnan(answer)):
            return NO_ANSWER
        if not isinstance(answer, str):
            return self._grade(number, answer)
        is_blank = answer.strip() in ("", "-")  # Moodle writes a dash for no answer
        return NO_ANSWER if is_blank else self._grade_text(number, answer)

    def is_moves(self, text: str) -> bool:
        """Whether it starts with a move, legal or not. A figure, or the class 7b, does not."""
        if len(text) < 3 or not re.search(r"[^\W\d]", text):
            return False
        grades = (self.grade(number, text) for number in self._one_for_each_game)
        return any(grade.moves or isinstance(grade.error, IllegalMoveError) for grade in grades)

    def _grade(self, number: int, answer: Any) -> Grade:
        try:
            return self._tasks[number].grade(answer)
        except InputError as error:  # it is far too long
            return Grade(False, str(error), [], error)
