"""Which column holds the answers to which exercise. What it holds counts before its heading."""

from collections.abc import Mapping, Sequence

from ...base.errors import InputError
from . import headings
from .marker import Marker
from .table import Column

_ANSWERS_TRIED = 60  # on every exercise, from each column


class Candidate:
    """A column, with what its cells tell."""

    def __init__(self, column: Column, marker: Marker) -> None:
        self.column = column
        self.answers = [*filter(marker.is_moves, column.filled)]
        tried = self.answers[:_ANSWERS_TRIED]
        grades = {n: [marker.grade(n, each) for each in tried] for n in marker.numbers}
        solved = {n: sum(map(bool, grades[n])) for n in grades}
        self.solves = any(solved.values())
        # Where no answer is right, the legal ones still show which position they were meant for.
        self.fit = (
            solved if self.solves else {n: sum(bool(g.moves) for g in grades[n]) for n in grades}
        )

    def suits(self, number: int) -> bool:
        """A few answers that were put in the wrong box do not decide it."""
        return 0 < 2 * self.fit[number] >= max(self.fit.values())

    def claim_on(self, number: int) -> tuple[bool, ...]:
        """The grounds for taking it as that exercise's, strongest first."""
        suits, is_named = self.suits(number), self.column.number == number
        return (
            suits and is_named,
            suits and self.solves,
            is_named and bool(self.answers),
            suits and self._may_be_answers,
            is_named and self._may_be_answers,
            self.is_for_answers and self.column.number is None,
        )

    def rivals(self, chosen: "Candidate", number: int) -> bool:
        """Whether it could as well be that exercise's column as the one that was chosen."""
        if self.column.number == number:
            may_be_a_key = chosen.column.number is None and len(set(chosen.column.cells)) == 1
            return self.is_for_answers or (may_be_a_key and self._may_be_answers)
        return chosen.column.number != number and self.suits(number) and self.is_for_answers

    @property
    def is_for_answers(self) -> bool:
        """An explanation that names a move here and there is not."""
        return self.solves or 2 * len(self.answers) > len(self.column.filled)

    @property
    def _may_be_answers(self) -> bool:
        """Answers may all be blank or unreadable, but figures would be marks."""
        column = self.column
        return not (column.is_mostly(r"[\d\W]+") or headings.is_a_name(column.heading))


def candidates(columns: Sequence[Column], marker: Marker) -> list[Candidate]:
    """All but those whose headings say that they are not the students' answers."""
    theirs = [each for each in columns if not headings.is_the_teachers(each.heading)]
    return [
        Candidate(column, marker)
        for column in theirs
        if not any(_gives_way(column, other) for other in theirs if other.number == column.number)
    ]


def match(
    found: Sequence[Candidate],
    numbers: Sequence[int],
    given: Mapping[int, Column],
    advice: str = "",
) -> dict[int, Column]:
    """A column for each exercise that has one. Raises InputError if two could be the same one's."""
    free = [each for each in found if each.column not in given.values()]
    pairs = [(each, number) for each in free for number in numbers if number not in given]
    # The sort is stable, so where nothing tells, columns and exercises are paired in order.
    pairs.sort(key=lambda pair: (pair[0].claim_on(pair[1]), pair[0].fit[pair[1]]), reverse=True)
    chosen: dict[int, Candidate] = {}
    for each, number in pairs:
        if number not in chosen and each in free and any(each.claim_on(number)):
            chosen[number] = each
            free.remove(each)
    for number, each in chosen.items():
        if rival := next((other for other in free if other.rivals(each, number)), None):
            first, second = sorted((each, rival), key=found.index)
            advice = advice or f"Choose one, as in columns={{{number}: {first.column.letter!r}}}."
            raise InputError(
                f"Both {first.column} and {second.column} could hold the answers to exercise "
                f"{number}. {advice}"
            )
    taken = {number: each.column for number, each in chosen.items()} | dict(given)
    return dict(sorted(taken.items()))


def _gives_way(column: Column, other: Column) -> bool:
    """Of two columns with one number, whether the headings say that the other is the answer."""
    ours, theirs = column.heading, other.heading
    if other is column or column.number is None or headings.is_a_response(ours):
        return False
    is_the_prompt = headings.is_a_question(ours) and len(set(column.filled)) <= 1
    return headings.is_a_response(theirs) or (is_the_prompt and headings.is_an_answer(theirs))
