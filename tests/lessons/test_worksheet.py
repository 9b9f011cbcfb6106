import csv
import io
import re

import pytest

import devils_widget as dw
from devils_widget.pictures.paper import on_paper

from ..positions import forty, typed

HOSTILE = "<script>alert(1)</script> & $x$"
FIRST, SECOND = "t1-t2 t1-f", "draw w-f"


@pytest.fixture(scope="module")
def sheet():
    start = forty("t1: AS 8H | t2: 9H | stock: rest 4D AC")
    first = dw.Exercise(start, "home AS", within=2, title=HOSTILE, prompt=HOSTILE)
    return dw.Worksheet([first, dw.Exercise(start, "home AC", within=2)], title=HOSTILE)


def results(marks):
    return [(each.name, [grade.passed for grade in each.grades]) for each in marks.students]


def test_the_sheet_has_lines_for_answers_and_the_key_has_the_answers(sheet, tmp_path):
    sheet.save_html(tmp_path / "sheet.html")
    sheet.save_key(tmp_path / "key.html")
    page, key = ((tmp_path / name).read_text("utf-8") for name in ("sheet.html", "key.html"))
    assert page.count("<li></li>") == 4
    assert "Down in suit" in page
    assert "w-f" not in page
    assert "<span>w-f</span> A♣ to foundation" in key
    assert "<script" not in page + key
    assert "&lt;script&gt;" in page


def cards_shown(svg):
    cards = re.findall(r">(\w+)</text><use xlink:href='#dw-(\w)'", svg)
    return ["".join(card) for card in cards]


def test_paper_shows_the_hidden_cards_that_could_come_into_play():
    start = forty("t1: AS 8H | stock: rest KH 4D AC")
    assert cards_shown(on_paper(start, 2)) == ["AC", "4D", "AS", "8H"]
    assert len(cards_shown(on_paper(dw.deal("klondike", 1), 2))) == 28 + 6
    assert len(cards_shown(on_paper(dw.deal("canfield", 1), None))) == 52
    assert "9H" in cards_shown(on_paper(typed("freecell", "c2: 9H | t1: TH JH QH KH | f: rest"), 1))


def test_a_mapping_is_graded(sheet):
    marks = sheet.grade({"Ada": [FIRST, SECOND], "Bo": {2: ["draw", "w-f"]}, "Cy": ["t2-t1", None]})
    assert results(marks) == [("Ada", [True, True]), ("Bo", [False, True]), ("Cy", [False, False])]
    assert [each.solved for each in marks.students] == [2, 1, 0]
    assert "9♥ cannot go on 8♥" in marks.students[2].grades[0].feedback
    assert marks.students[2].grades[1].feedback == "No answer."


@pytest.mark.parametrize(
    "text",
    [
        f"Name,1,2\nZoë B,{FIRST},{SECOND}\nCy,no idea,\n",
        f"Class 7\r\n\r\nPuzzle 2;Puzzle 1;Student\r\n{SECOND};t1-t2, t1-f;Zoë B\r\n;;\r\n;;Cy",
        f'sep=,\n,Q1,Q2\nZoë B,"8H to 9H\nAS home",{SECOND}\nCy\n',
        f"Timestamp\tFirst name\tLast name\t1. Ace\t2. Ace\n9:00\tZoë\tB\t{FIRST}\t{SECOND}\n\tCy",
        f"name,puzzle,answer\nZoë B,2,{SECOND}\nCy,1,t1-f\nZoë B,1.0,{FIRST}\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_s_file_is_graded(sheet, tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    for source in (path, str(path), text):
        assert results(sheet.grade(source)) == [("Zoë B", [True, True]), ("Cy", [False, False])]


def test_nothing_is_dropped_in_silence(sheet):
    marks = sheet.grade(f"Tuesday\nName,1,,Email\nAda,{FIRST},late\n,{FIRST}\nBo,t1-f,,b\n")
    assert [each.name for each in marks.students] == ["Ada", "(no name, line 4)", "Bo"]
    for words in ("Tuesday", "Email", "late", "answers to 2"):
        assert words in repr(marks)


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("Name,Colour\nAda,red\n", "No column holds moves"),
        ("Name,1,2\n", "no answers"),
        (f"Name,Puzzle,Answer\nAda,1,{FIRST}\nAda,3,t1-f\nAda,2,{SECOND}", "Line 3: '3' is no"),
        ("Name,1,2\nAda,t1-t2,t1-f,draw\n", "Line 2: 'draw' stands beyond"),
        ('Name,1,2\nAda,"t1-t2,\nBo,,\n', "Line 2 opens a quotation"),
        ('Name,1,2\nAda,"t1-t2,\nBo,"t1-f,\n', "Line 2 opens a quotation"),
        ({"Ada": {1: FIRST, "Puzzle 1": FIRST}}, "Ada has two answers"),
        ({"Ada": FIRST}, "Ada: give a list"),
        ({"Ada": {0: FIRST}}, "has 1 to 2"),
        ({}, "no answers"),
        (7, "a CSV or .xlsx file, or a mapping"),
    ],
)
def test_answers_that_are_ambiguous_are_refused(sheet, answers, words):
    with pytest.raises(dw.InputError, match=words):
        sheet.grade(answers)


def test_names_and_answers_stay_text(sheet, tmp_path):
    marks = sheet.grade({"=1+1": [FIRST], HOSTILE: [HOSTILE]})
    assert "<script" not in marks._repr_html_()
    marks.to_csv(tmp_path / "marks.csv")
    rows = list(csv.reader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig"))))
    assert rows[0] == ["name", "solved", "1", "2", "feedback 1", "feedback 2"]
    assert rows[1] == ["'=1+1", "1", "1", "0", "Solved in 2 moves.", "No answer."]
    assert list(marks.to_frame()["name"]) == ["=1+1", HOSTILE]


@pytest.mark.parametrize("given", [[], "forty_devils", [dw.deal("forty_devils", 1)]])
def test_a_worksheet_takes_only_exercises(given):
    with pytest.raises(dw.InputError, match="one or more exercises"):
        dw.Worksheet(given)
