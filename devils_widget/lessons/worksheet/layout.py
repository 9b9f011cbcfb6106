"""Where a table keeps its answers: in a row for each submission, or in a row for each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ...base.errors import InputError, quoted
from ...engine.narration import listed
from . import headings
from .marker import Marker
from .matching import Candidate, candidates, match
from .table import Column, Table, names_of

Keep = Literal["best", "first", "last"]
Labels = str | Sequence[str]


@dataclass(frozen=True)
class Choices:
    """The arguments of ``Worksheet.grade``. None leaves the choice to the file."""

    name: Labels | None
    id: Labels | None
    columns: Mapping[int, str] | Labels | None
    exercise: str | None
    tab: str | None
    keep: Keep


@dataclass(frozen=True)
class Layout:
    columns: dict[int | str, Column]
    """By the number of an exercise; or else the columns of the "exercise" and the "answer"."""
    answers: list[dict[int, str]]
    """For each row, by the number of the exercise."""
    notes: list[str]


def layout_of(table: Table, columns: Sequence[Column], marker: Marker, choices: Choices) -> Layout:
    found = candidates(columns, marker)
    if choices.exercise is not None:
        labels: Column | None = table.called(choices.exercise)
    elif choices.columns is None or isinstance(choices.columns, str):
        labels = _column_of_exercises(found, marker)
    else:
        labels = None
    if labels is None:
        return _by_submission(table, found, marker, _given(table, choices.columns, marker))
    if choices.columns is None:
        answers = _column_of_answers([each for each in found if each.column is not labels])
    else:
        answers = table.called(choices.columns)
    return _by_answer(table, labels, answers, marker)


def exercise_number(label: object, marker: Marker, place: str) -> int:
    number = label if isinstance(label, int) else headings.number_in(str(label))
    if number is None or number not in marker.numbers:
        last = len(marker.numbers)
        raise InputError(f"{place}: {quoted(label)} is no exercise. The sheet has 1 to {last}.")
    return number


def _given(table: Table, labels: object, marker: Marker) -> dict[int, Column]:
    if not isinstance(labels, Mapping):
        in_order = labels if isinstance(labels, list | tuple) else [labels]
        labels = dict(enumerate(in_order, 1))
    return {
        exercise_number(number, marker, "columns"): table.called(label)
        for number, label in labels.items()
        if label is not None
    }


def _by_submission(
    table: Table, found: list[Candidate], marker: Marker, given: dict[int, Column]
) -> Layout:
    if not (taken := match(found, marker.numbers, given)):
        raise InputError(
            "No column holds moves, or is headed with the number of an exercise. The columns are "
            f"{names_of(table.columns[:12])}. Choose with columns=, as in columns={{1: 'B'}}."
        )
    absent = [str(number) for number in marker.numbers if number not in taken]
    notes = [f"No column holds the answers to {listed(absent)}."] * bool(absent)
    answers = [{n: each.cells[row] for n, each in taken.items()} for row in range(len(table.lines))]
    return Layout(dict(taken.items()), answers, notes + _doubts(taken, marker))


def _by_answer(table: Table, labels: Column, answers: Column, marker: Marker) -> Layout:
    """The answers under each label are matched to an exercise as a column of them would be."""
    keys = [headings.number_in(label) or label.casefold() for label in labels.cells]
    groups: dict[int | str, Column] = {}
    for key, label, answer in zip(keys, labels.cells, answers.cells, strict=True):
        groups.setdefault(key, Column(label, labels.letter, [])).cells.append(answer)
    found = [Candidate(group, marker) for key, group in groups.items() if key]
    taken = match(found, marker.numbers, {}, "Give them one label, or labels of their own.")
    numbers = {group: number for number, group in taken.items()}

    for line, key, answer in zip(table.lines, keys, answers.cells, strict=True):
        if groups[key] in numbers or not marker.is_moves(answer):
            continue
        label = quoted(groups[key].heading)
        if isinstance(key, int) and key in taken:
            raise InputError(
                f"Line {line}: both {label} and {quoted(taken[key].heading)} label answers to "
                f"exercise {key}. Give them one label."
            )
        raise InputError(
            f"Line {line}: {label} is no exercise. The sheet has 1 to {len(marker.numbers)}."
        )
    notes = [
        f"The rows for {quoted(group.heading)} were "
        + (f"taken as exercise {numbers[group]}." if group in numbers else "not graded.")
        for key, group in groups.items()
        if numbers.get(group) != key and group.filled
    ]
    rows = [
        {numbers[groups[key]]: answer} if groups[key] in numbers else {}
        for key, answer in zip(keys, answers.cells, strict=True)
    ]
    return Layout({"exercise": labels, "answer": answers}, rows, notes + _doubts(taken, marker))


def _column_of_exercises(found: list[Candidate], marker: Marker) -> Column | None:
    """One that says which exercise each row answers, if the table has such a column."""
    with_moves = [each.column for each in found if each.answers]
    if any(each.number is not None for each in with_moves):
        return None
    for each in found:
        is_lone_answer = each.solves or with_moves == [each.column]
        if headings.is_an_exercise(each.column.heading) and not is_lone_answer:
            return each.column
    others = (each.column for each in found if not each.answers and len(with_moves) == 1)
    return next((each for each in others if _tells_exercise(each, with_moves[0], marker)), None)


def _tells_exercise(labels: Column, answers: Column, marker: Marker) -> bool:
    """Whether several of its labels go with right answers, and each with another exercise's."""
    solved = {
        (label, number)
        for label, answer in zip(labels.cells, answers.cells, strict=True)
        for number in marker.numbers
        if marker.grade(number, answer)
    }
    numbered = {(label, n) for label, n in solved if headings.number_in(label) == n}
    is_few = len({*map(headings.number_in, labels.filled)}) <= len(marker.numbers)
    return is_few and len({n for _, n in numbered}) > 1 and 2 * len(numbered) > len(solved)


def _column_of_answers(found: list[Candidate]) -> Column:
    theirs = [each for each in found if not headings.is_a_question(each.column.heading)]
    responses = [each.column for each in theirs if headings.is_a_response(each.column.heading)]
    with_moves = [each.column for each in theirs if each.is_for_answers]
    headed = [each.column for each in theirs if headings.is_an_answer(each.column.heading)]
    likely = responses or with_moves or headed or [each.column for each in theirs if each.answers]
    if not likely:
        raise InputError("No column holds moves. Choose one with columns=, as in columns='C'.")
    if len(likely) > 1:
        raise InputError(
            f"The answers could be in {names_of(likely)}. Choose one, as in "
            f"columns={likely[0].letter!r}."
        )
    return likely[0]


def _doubts(taken: Mapping[int, Column], marker: Marker) -> list[str]:
    hopeless = [
        str(number)
        for number, column in taken.items()
        if len(column.filled) > 1 and not any(marker.grade(number, a).moves for a in column.filled)
    ]
    words = f"No answer to {listed(hopeless)} starts with a legal move. Is this the right sheet?"
    return [words] * bool(hopeless)
