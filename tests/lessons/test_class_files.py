"""Files of answers as forms and course sites lay them out. The names in them are made up."""

import csv
import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import devils_widget as dw

FILES = Path(__file__).parent / "class_files"
ONE, TWO, SHORT = "t10-t6 t10-t6 t10-f t10-t1", "t6-c1 t6-c2 t6-f", "t10-t6"
RIGHT = [("Sara Lind", [True, True]), ("Ben Okoye", [False, True])]


@pytest.fixture(scope="module")
def sheet():
    first = dw.Exercise(dw.deal("forty_devils", 10), "empty any", within=4, answer=ONE)
    return dw.Worksheet([first, dw.Exercise(dw.deal("freecell", 1), "home AC", answer=TWO)])


def results(marks):
    return [(each.name, [grade.passed for grade in each.grades]) for each in marks.students]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8"))))


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.stem)
def test_each_program_s_export_is_graded_as_csv_and_as_xlsx(sheet, path, tmp_path):
    (book := tmp_path / "class.xlsx").write_bytes(workbook(Answers=rows_of(path)))
    second = "Sara Lind" if "namesakes" in path.name else "Ben Okoye"
    for source in path, book, io.BytesIO(book.read_bytes()):
        assert results(sheet.grade(source)) == [RIGHT[0], (second, [False, True])]


@pytest.mark.parametrize(
    "layout",
    [
        "1. Your name,2. Puzzle 1,3. Puzzle 2 | {name},{one},{two}",
        "Q1,Q2,Q3 | {name},{one},{two}",
        "Name,Puzzle 1,Puzzle 2 | {name},{two},{one}",
        "Timestamp,Who?,Bring the ace of clubs home,Empty a pile | 9:14,{name},{two},{one}",
        "Name,First puzzle (4 moves),Second puzzle (1 move) | {name},{one},{two}",
        "Name,Puzzle 1 (write moves like t10-t6),Puzzle 2 | {name},{one},{two}",
        "Class,Teacher's name,Pupil,a,b | 7b,Mr Lee,{name},{one},{two}",
        "Nachname,Vorname,Frage 1,Antwort 1,Antwort 2 | {last},{first},Los!,{one},{two}",
        "Name,Surname,1,2 | {first},{last},{one},{two}",
        "Username,Full Name,Question 1,Answer 1,Answer 2 | s{n},{name},{ONE},{one},<p>{two}</p>",
        "Name,Right answer 1,Response 1,Response 2,Right answer 2 | {name},{ONE},{one},{two},{two}",
        "Name,Solution 1,Your answer 1,2 | {name},{ONE},{one},{two}",
        "Name,Puzzle 1,Puzzle 1 [Feedback],Puzzle 2 | {name},{one},{ONE},{two}",
        "Name,Rough work,Puzzle 1,Puzzle 2 | {name},{ONE},{one},{two}",
        "Name,Puzzle 1: why?,Puzzle 1,Puzzle 2 | {name},It frees a pile,{one},{two}",
        "Email,Name,Your name,1,2 | anonymous,,{name},{one},{two}",
        "Example,{ONE}\nName,1,2 | {name},{one},{two}",
        "Class 7, Tuesday\nMr Lee, room 4\nName;1;2 | {name};{one};t6-c1, t6-c2, t6-f",
        " | {name},{one},{two}",
        "Who,Which,What | {name},1,{one}\n{name},2,{two}",
        "Name,Question,Response | {name},Get an ace,{two}\n{name},Empty one,{one}\n{name},Fun?,Yes",
        "Name,Puzzle,Answer,Correct answer | {name},Puzzle 1,{one},{ONE}\n{name},2,{two},{two}",
    ],
)
def test_columns_are_found_by_what_they_hold(sheet, layout):
    head, row = layout.split(" | ")
    lines = [head.format(ONE=ONE)]
    for n, (first, last, one) in enumerate([("Sara", "Lind", ONE), ("Ben", "Okoye", SHORT)]):
        name = f"{first} {last}"
        lines.append(row.format(n=n, name=name, first=first, last=last, one=one, two=TWO, ONE=ONE))
    assert results(sheet.grade("\n".join(lines))) == RIGHT


def test_the_result_says_which_columns_it_took(sheet):
    marks = sheet.grade(FILES / "marks-moodle.csv")
    names = {"name": "First name + Last name", "id": "Email address"}
    assert marks.columns == names | {1: "Response 1", 2: "Response 2"}
    assert "exercise 2 from 'Response 2' (column L)" in repr(marks)


def test_an_answer_in_the_wrong_box_does_not_move_the_column(sheet):
    marks = sheet.grade(f"Name,1,2\nAda,{ONE},{TWO}\nBo,{TWO},{ONE}\nCy,{SHORT},{ONE}\n")
    assert [each.solved for each in marks.students] == [2, 0, 0]


def test_a_right_answer_outweighs_a_number_that_a_wrong_one_agrees_with(sheet):
    assert results(sheet.grade(f"Name,Q1,Q2\nAda,draw,{ONE}\n")) == [("Ada", [True, False])]
    assert sheet.grade(f"Name,Q1,Q2,Notes B\nAda,draw,,{ONE}\n").columns[1] == "Q1"


def test_the_key_earns_no_mark_when_nobody_answers(sheet):
    marks = sheet.grade(f"Name,Response 1,Right answer 1,Response 2\nAda,-,{ONE},{TWO}\n")
    assert marks.students[0].grades[0].feedback == "No answer."
    with pytest.raises(dw.InputError, match=r"'Antwort 1' .* and 'Die Lösung'"):
        sheet.grade(f"Name,Antwort 1,Die Lösung\nAda,-,{ONE}\nBo,-,{ONE}\n")


@pytest.mark.parametrize("heads", ["Puzzle 1,Solution 1", "Monday,Tuesday", "1,1"])
def test_two_columns_that_could_be_one_answer_are_refused_until_one_is_chosen(sheet, heads):
    text = f"Name,{heads},2\nAda,{SHORT},{ONE},{TWO}\n"
    with pytest.raises(
        dw.InputError, match=r"\(column B\) and .* \(column C\).*columns=\{1: 'B'\}"
    ):
        sheet.grade(text)
    assert [sheet.grade(text, columns={1: c}).students[0].solved for c in "BC"] == [1, 2]


def test_arguments_choose_other_columns(sheet):
    text = f"Name,Alias,Desk,x,y\nAda,Owl,1,{ONE},{TWO}\nAda,Owl,2,{TWO},{ONE}\n"
    marks = sheet.grade(text, name="alias", id="Desk", columns=["y", "x"])
    assert results(marks) == [("Owl", [False, False]), ("Owl", [True, True])]
    text = f"Name,k,x,y\nAda,1,{SHORT},{ONE}\n"
    assert results(sheet.grade(text, exercise="k", columns="y")) == [("Ada", [True, False])]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"name": "Nmae"}, "Did you mean 'Name'"),
        ({"columns": {3: "B"}}, "3 is no exercise"),
        ({"columns": {1: "x"}}, "Give a column's letter"),
        ({"keep": "worst"}, "'best', 'first' or 'last'"),
        ({"tab": "Monday"}, "no tab 'Monday'"),
    ],
)
def test_a_senseless_choice_is_refused(sheet, options, words):
    with pytest.raises(dw.InputError, match=words):
        sheet.grade(f"Name,x,x\nAda,{ONE},{TWO}\n", **options)


@pytest.mark.parametrize(
    ("heads", "first", "second", "students"),
    [
        ("Name", "Ada  Berg", "ada berg", 1),
        ("Name,Email", "Ada,a@x.org", "ADA,A@x.org", 1),
        ("Name,Email", "Ada,", "Ada,a@x.org", 1),
        ("ID,Start time,Name", "1,3/3/26 9:01,Ada", "2,3/3/26 9:30,Ada", 1),
        ("Name,Email", "Ada,a@x.org", "Ada,b@x.org", 2),
        ("Name,Email", "Ada,home@x.org", "Eve,home@x.org", 2),
        ("ID,Name", "1,Ada", "2,Ada", 2),
        ("Name,Student number", "Ada,501", "Ada,502", 2),
        ("Name,Class", "Ada,7a", "Ada,7b", 2),
    ],
)
def test_rows_are_one_student_s_only_if_nothing_differs(sheet, heads, first, second, students):
    marks = sheet.grade(f"{heads},1,2\n{first},{ONE},{TWO}\n{second},{SHORT},{TWO}\n")
    assert [each.solved for each in marks.students] == [2, 1][:students]
    assert len({(each.name, each.id) for each in marks.students}) == students


@pytest.mark.parametrize(
    ("keep", "line", "solved"), [("best", 3, 2), ("first", 4, 0), ("last", 2, 1)]
)
def test_each_submission_is_shown_and_one_counts(sheet, keep, line, solved):
    text = f"name,attempt,1,2\nAda,3,,{TWO}\nAda,2,{ONE},{TWO}\nAda,1,{SHORT},\n"
    marks = sheet.grade(text, keep=keep)
    (ada,) = marks.students
    assert [(each.line, each.solved) for each in ada.submissions] == [(4, 0), (3, 2), (2, 1)]
    assert ([each.line for each in ada.submissions if each.counts], ada.solved) == ([line], solved)
    for shown in repr(marks), marks._repr_html_(), marks.to_csv():
        assert (f"line {line} counts" in shown, shown.count("does not count")) == (True, 2)


def test_with_a_row_for_each_answer_one_counts_for_each_exercise(sheet):
    text = f"Name,Puzzle,Answer\nAda,1,{ONE}\nAda,2,{TWO}\nAda,1,{SHORT}\n"
    assert results(sheet.grade(text)) == [("Ada", [True, True])]
    assert results(last := sheet.grade(text, keep="last")) == [("Ada", [False, True])]
    assert "The last counts: line 4, and not line 2." in repr(last)


def test_a_row_of_totals_is_no_student(sheet):
    marks = sheet.grade(f"Name,1,2\nSum,{ONE},{TWO}\nOverall average,,\n".encode())
    assert results(marks) == [("Sum", [True, True])]
    assert "'Overall average' is no student's" in marks.notes[-1]


def test_two_labels_for_one_exercise_are_both_named(sheet):
    text = (FILES / "marks-namesakes.csv").read_text("utf-8").replace(",1,", ",#DIV/0!,", 1)
    with pytest.raises(dw.InputError, match="Line 4: both '1' and '#DIV/0!' label answers"):
        sheet.grade(text.encode())


def test_answers_to_another_sheet_are_remarked_on(sheet):
    marks = sheet.grade(f"Name,1,2,3\nAda,t1-t2,{TWO},t3-f\nBo,t1-f,,\n")
    assert "No answer to 1 starts with a legal move" in repr(marks)
    assert "though moves stand there: '3' (column D)" in repr(marks)


def test_a_workbook_s_tab_of_answers_is_found(sheet):
    answers = [["When", "Name", 1, 2.0], [], [datetime.datetime(2026, 3, 3), "Ada", ONE, TWO]]
    marks = sheet.grade(workbook(About=[["Class 7"]], Answers=answers, Empty=[]))
    assert (results(marks), marks.students[0].submissions[0].line) == ([("Ada", [True, True])], 3)
    both = workbook(Monday=answers, Friday=[["Name", 1], ["Bo", ONE]])
    with pytest.raises(dw.InputError, match="'Monday' and 'Friday'"):
        sheet.grade(both)
    assert results(sheet.grade(both, tab="Friday")) == [("Bo", [True, False])]


def test_other_kinds_of_workbook_are_refused_with_what_to_do(sheet, tmp_path):
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<office/>")
    for data in other.getvalue(), workbook(A=[[ONE]])[:900], b"\xd0\xcf\x11\xe0\xa1\xb1":
        (path := tmp_path / "class.bin").write_bytes(data)
        with pytest.raises(dw.InputError, match=r"class\.bin: .*as \.xlsx or CSV"):
            sheet.grade(path)
