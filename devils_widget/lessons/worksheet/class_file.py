"""The marks for a spreadsheet of answers."""

from collections.abc import Sequence
from dataclasses import replace

from ...base.errors import InputError, quoted, suggestion
from ...engine.narration import listed
from . import headings, roster
from .layout import Choices, Keep, Labels, Layout, layout_of
from .marker import NO_ANSWER, Marker
from .marks import Marks, Student, Submission
from .spreadsheet import Row, read_tabs
from .table import Column, Table, names_of


def grade_file(source: object, marker: Marker, choices: Choices) -> Marks:
    rows, tab_notes = _tab_of_answers(read_tabs(source), marker, choices.tab)
    table = Table(rows, marker)
    names, ids = _chosen(table, choices.name), _chosen(table, choices.id)
    layout = layout_of(table, [c for c in table.columns if c not in names + ids], marker, choices)
    rest = [each for each in table.columns if each not in layout.columns.values()]
    names = names or roster.name_columns(rest)
    if choices.id is None:
        ids = [each for each in roster.id_columns(rest) if each not in names]
    people = roster.people(table, names, ids)
    totals = [each for each in people if _is_a_total(each, layout, marker)]
    people = [each for each in people if each not in totals]

    submissions = [
        Submission(line, {n: marker.grade(n, answer) for n, answer in answers.items()})
        for line, answers in zip(table.lines, layout.answers, strict=True)
    ]
    turns = _turns(table)
    students = []
    for person in people:
        theirs = [submissions[row] for row in sorted(person.rows, key=turns.__getitem__)]
        theirs = _with_those_that_count(theirs, choices.keep)
        counting = {n: grade for each in theirs if each.counts for n, grade in each.grades.items()}
        grades = [counting.get(number, NO_ANSWER) for number in marker.numbers]
        students.append(Student(person.name, grades, person.id, theirs))

    used = {"name": names, "id": ids} | {key: [each] for key, each in layout.columns.items()}
    unread = [each for each in rest if each not in names + ids and each.filled]
    notes = [
        _how_it_was_read(names, ids, layout),
        *tab_notes,
        *table.notes,
        *layout.notes,
        *_on_the_unread(unread, marker),
        *(f"The row {quoted(each.name)} is no student's, and was not graded." for each in totals),
        *roster.shared_emails(people),
        *(_on_submissions(each, choices.keep) for each in students if each.has_resubmitted),
    ]
    columns = {
        key: " + ".join(c.heading or c.letter for c in each) for key, each in used.items() if each
    }
    return Marks(students, notes, columns)


def _tab_of_answers(
    tabs: dict[str, list[Row]], marker: Marker, wanted: str | None
) -> tuple[list[Row], list[str]]:
    filled = [name for name in tabs if tabs[name]]
    if wanted is not None:
        if wanted not in filled:
            hint = suggestion(str(wanted), filled)
            raise InputError(f"There is no tab {quoted(wanted)} with anything in it.{hint}")
        return tabs[wanted], []
    if not filled:
        raise InputError("There are no answers to grade.")
    if len(filled) == 1:
        return tabs[filled[0]], []
    with_moves = [n for n in filled if any(marker.is_moves(c) for r in tabs[n] for c in r.cells)]
    if len(with_moves) != 1:
        names = with_moves or filled
        raise InputError(
            f"The answers could be in any of the tabs {listed([*map(quoted, names)])}. "
            f"Grade one at a time, as in tab={names[0]!r}."
        )
    return tabs[with_moves[0]], [
        f"Only the tab {quoted(with_moves[0])} holds moves, and was graded."
    ]


def _is_a_total(person: roster.Person, layout: Layout, marker: Marker) -> bool:
    answers = (answer for row in person.rows for answer in layout.answers[row].values())
    return headings.is_a_total(person.name) and not any(map(marker.is_moves, answers))


def _chosen(table: Table, labels: Labels | None) -> list[Column]:
    if labels is None:
        return []
    return [*map(table.called, labels if isinstance(labels, list | tuple) else [labels])]


def _turns(table: Table) -> list[tuple[int, int]]:
    """A key for each row, to put a student's submissions in order. Canvas lists the last first."""
    attempts = (each.cells for each in table.columns if headings.is_an_attempt(each.heading))
    cells = next(attempts, [""] * len(table.lines))
    return [(int(cell[:9]) if cell.isdecimal() else 0, row) for row, cell in enumerate(cells)]


def _with_those_that_count(submissions: Sequence[Submission], keep: Keep) -> list[Submission]:
    """Of those that answer the same exercises, one counts. Of equally good ones, the last does."""
    counting: dict[tuple[int, ...], Submission] = {}
    for each in submissions:
        held = counting.setdefault(exercises := tuple(each.grades), each)
        if keep == "last" or (keep == "best" and each.solved >= held.solved):
            counting[exercises] = each
    return [replace(each, counts=counting[tuple(each.grades)] is each) for each in submissions]


def _how_it_was_read(names: list[Column], ids: list[Column], layout: Layout) -> str:
    parts = [f"the name from {names_of(names)}"] + [f"the id from {names_of(ids)}"] * bool(ids)
    for key, column in layout.columns.items():
        parts.append(f"{'exercise' if isinstance(key, int) else 'the'} {key} from {column}")
    return f"Taken: {'; '.join(parts)}."


def _on_the_unread(columns: list[Column], marker: Marker) -> list[str]:
    with_moves = [each for each in columns if any(map(marker.is_moves, each.filled))]
    others = [
        quoted(each.heading) if each.heading else f"{each}, with {quoted(each.filled[0])}"
        for each in columns
        if each not in with_moves
    ]
    notes = [f"Not graded, though moves stand there: {names_of(with_moves)}."] * bool(with_moves)
    return notes + [f"Not graded: {listed(others)}."] * bool(others)


def _on_submissions(student: Student, keep: Keep) -> str:
    passed_over = [each for each in student.submissions if not each.counts]
    contested = {tuple(each.grades) for each in passed_over}
    counting = [s for s in student.submissions if s.counts and tuple(s.grades) in contested]
    ours, others = (listed([f"line {s.line}" for s in each]) for each in (counting, passed_over))
    return f"{student.name} submitted more than once. The {keep} counts: {ours}, and not {others}."
