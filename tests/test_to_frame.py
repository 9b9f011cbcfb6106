"""Each ``to_frame`` of the product, with the real pandas."""

import io
import sys

import pandas
import pytest

import devils_widget as dw

from .positions import forty
from .surveys.inline import survey

ENDGAME = "t1: KS | t2: KH | f: rest"


def of_a_survey():
    return (found := survey(range(1, 5))), "verdict", [r.verdict for r in found.results.values()]


def of_paired_surveys():
    return survey([1], ["canfield", "freecell"]), "game", ["Canfield", "FreeCell"]


def of_an_arena():
    return dw.arena({"idle": lambda seen: None}, "canfield", [7, 10**19]), "number", [7, 10**19]


def of_marks():
    sheet = dw.Worksheet(dw.Exercise(forty(ENDGAME)))
    return sheet.grade("Name,1\nZoë,t1-f t2-f\nBo,t1-f\n"), "solved", [1, 0]


def of_a_trace():
    (trace := dw.Trace(start := forty(ENDGAME))).add(start, "t1-f", score=2.5)
    return trace, "depth", [0, 1]


def of_a_review():
    (game := dw.Game(forty(ENDGAME))).play("t1-f")
    return dw.review(game, progress=False), "depth", [0, 1]


@pytest.mark.parametrize(
    "make", [of_a_survey, of_paired_surveys, of_an_arena, of_marks, of_a_trace, of_a_review]
)
def test_a_frame_holds_its_source_s_rows_and_survives_a_csv_file(make, monkeypatch):
    source, column, values = make()
    frame = source.to_frame()
    read_back = pandas.read_csv(io.StringIO(frame.to_csv(index=False)))
    assert list(frame[column]) == list(read_back[column]) == values
    assert list(read_back) == list(frame)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        source.to_frame()
