"""Which column holds the answers to which exercise. What it holds counts before its heading."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...base.errors import InputError
from . import headings
from .marker import Marker
from .table import Column

_ANSWERS_TRIED = 60  # on every exercise, from each column
_VOTES_OF_A_RIGHT_ANSWER = 3


class Candidate:
    """A column, with what its cells tell."""

    def __init__(self, column: Column, marker: Marker) -> None:
        self.column = column
        self.answers = [*filter(marker.is_moves, column.filled)]
        self.solves: set[int] = set()
        self.fit = Counter[int]()
        # Each answer votes for the exercises that it solves, or else goes furthest in.
        for answer in self.answers[:_ANSWERS_TRIED]:
            grades = {number: marker.grade(number, answer) for number in marker.numbers}
            if solved := {number for number in grades if grades[number]}:
                self.solves |= solved
                self.fit.update(dict.fromkeys(solved, _VOTES_OF_A_RIGHT_ANSWER))
            elif furthest := max(len(grade.moves) for grade in grades.values()):
                self.fit.update(n for n in grades if len(grades[n].moves) == furthest)

    def suits(self, number: int) -> bool:
        """A few answers that were put in the wrong box do not decide it."""
        return 0 < 2 * self.fit[number] >= max(self.fit.values(), default=0)

    def claim_on(self, number: int) -> tuple[bool, ...]:
        """The grounds for taking it as that exercise's, strongest first."""
        suits, is_named = self.suits(number), self.column.number == number
        solves = suits and number in self.solves
        return (
            solves and is_named,
            solves and self.column.number is not None,  # the form numbers them otherwise
            suits and is_named,
            solves,
            is_named and bool(self.answers),
            suits and self._may_be_answers,
            is_named and self._may_be_answers,
            self.is_for_answers and self.column.number is None,
        )

    def rivals(self, chosen: "Candidate", number: int) -> bool:
        """Whether it could as well be that exercise's column as the one that was chosen."""
        if self.column.number == number and chosen.column.number in (None, number):
            may_be_a_key = chosen.column.number is None and len(set(chosen.column.cells)) == 1
            return self.is_for_answers or (may_be_a_key and self._may_be_answers)
        is_outdone = chosen.column.number is not None and number in chosen.solves - self.solves
        is_settled = chosen.column.number == number or is_outdone
        return not is_settled and self.suits(number) and self.is_for_answers

    @property
    def is_for_answers(self) -> bool:
        """An explanation that names a move here and there is not."""
        return bool(self.solves) or 2 * len(self.answers) > len(self.column.filled)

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
