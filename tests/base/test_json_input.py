import io
import json
import zipfile
from pathlib import Path

import pytest

import devils_widget as dw
from devils_widget.base.json_input import parse_json

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("words", ["[{", ",,,,,,", '\\"[', '"\\\\{'])
def test_brackets_and_commas_in_text_are_not_parts(words):
    data = {"before": "\\", "note": words * 600_000, "after": [[]]}
    assert parse_json(json.dumps(data)) == data


def test_parts_are_counted_after_text_that_ends_in_a_backslash():
    with pytest.raises(dw.PositionError, match="too many parts"):
        parse_json(json.dumps({"note": "\\", "parts": [[]] * 600_000, "end": ""}))


def test_a_file_cut_anywhere_is_said_to_be_cut_short():
    text = json.dumps({"a": [True, None, -1.5e30, {"b": 'é "x" ]}'}], "c": {}}, indent=1)
    for end in range(1, len(text)):
        with pytest.raises(dw.PositionError, match=r"^line \d+, column \d+: the file is cut short"):
            parse_json(text[:end])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('Title\n{"a": 1\n "b": 2}', "line 3, column 2: a comma or a closing bracket is missing"),
        ('{"a" 1}', "a colon is missing"),
        ("{'a': 1}", "double quotes"),
        ('{"a": draw}', "double quotes, at 'draw}'"),
        ('{"a": 1,}', "a comma too many"),
        ('{"a": "b\n}', "a closing quote is missing"),
        ('{"a": "C:\\games"}', "a backslash"),
        ('{"a": 1} x', "more follows"),
    ],
)
def test_a_slip_of_the_hand_is_named_with_its_place_and_its_cure(text, words):
    with pytest.raises(dw.PositionError, match=f"{words}.*Mend it in a text editor"):
        parse_json(text)


def archive():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        file.writestr("game.json", '\n{"format": "devils-widget game"}')
    return data.getvalue()


WRONG_FILES = {
    "The file is empty": b" \n",
    "Jupyter notebook": (ROOT / "notebooks" / "play.ipynb").read_bytes(),
    "open it in Jupyter": b'{"nbformat": 4, "cells": []}',
    "may be a picture": (ROOT / "docs" / "compare.png").read_bytes(),
    "an archive": archive(),
    "web page": b"<!DOCTYPE html>\n<style>p\n{margin: 0}</style>",
    "nothing in it says what it is": b'{"name": "package"}',
}


@pytest.mark.parametrize("load", [dw.Game.load, dw.Survey.load], ids=["game", "survey"])
@pytest.mark.parametrize("words", WRONG_FILES)
def test_a_file_chosen_by_mistake_is_called_what_it_is(load, words, tmp_path):
    (path := tmp_path / "chosen").write_bytes(WRONG_FILES[words])
    with pytest.raises(dw.PositionError, match=f"chosen: .*{words}"):
        load(path)


def test_a_game_and_a_survey_are_not_taken_for_each_other(tmp_path):
    with pytest.raises(dw.PositionError, match=r"dw\.Survey\.load"):
        dw.Game.load(ROOT / "tests" / "released" / "survey-1.jsonl")
    dw.Game(dw.deal("canfield", 1)).save(tmp_path / "game.json")
    with pytest.raises(dw.PositionError, match="it says it is 'devils-widget game'"):
        dw.Survey.load(tmp_path / "game.json")
