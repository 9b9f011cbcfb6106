import io
import json

import pytest

import devils_widget as dw
from devils_widget import solvitaire

ITS_CANFIELD = dw.GAMES["canfield"].replace(groups="run", build_on_base=False)
TEXT = solvitaire.write_rules(ITS_CANFIELD)


def piles(**keys):
    return {"tableau piles": {key.replace("_", " "): value for key, value in keys.items()}}


def shape(data):
    return [(pile.cards, pile.face_down) for pile in solvitaire.read_rules(data).tableau]


def test_keys_that_are_left_out_take_its_defaults():
    tableau = [dw.PileRule(cards=cards, build="any") for cards in (7, 7, 7, 7, 6, 6, 6, 6)]
    assert solvitaire.read_rules({}) == dw.Rules(decks=1, tableau=tableau)


def test_a_path_a_file_text_and_a_dict_read_alike(tmp_path):
    path = tmp_path / "rules.json"
    path.write_text(TEXT, encoding="utf-16")
    for source in (
        path,
        str(path),
        io.StringIO(TEXT),
        TEXT,
        TEXT.upper().replace("TRUE", "true").replace("FALSE", "false"),
        json.loads(TEXT),
    ):
        assert solvitaire.read_rules(source) == ITS_CANFIELD


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_described_preset_takes_its_name_from_the_heading(newline):
    text = f"About 'little-demon' we say:\n{TEXT}\nTry '--describe-game-rules default' too\n"
    rules = solvitaire.read_rules(text.replace("\n", newline))
    assert (rules, rules.name) == (ITS_CANFIELD, "Little Demon")
    assert solvitaire.read_rules(text, name="Mine").name == "Mine"


@pytest.mark.parametrize(
    ("stock", "sizes"), [(42, [1, 2, 3, 4]), (44, [1, 2, 2, 3]), (40, [2, 3, 3, 4])]
)
def test_a_diagonal_deal_stops_short_or_goes_on_in_rows(stock, sizes):
    data = piles(count=4, diagonal_deal=True, face_up_cards="top") | {"stock": {"size": stock}}
    assert shape(data) == [(size, size - 1) for size in sizes]


def test_aces_that_are_dealt_home_are_not_dealt_to_the_piles():
    assert shape({"foundations": {"initial cards": "all"}, "two decks": True}) == [(12, 0)] * 8


def test_its_shortcut_for_runs_is_read_as_any_run_only_with_one_deck():
    data = piles(move_built_group="partial-if-card-above-buildable")
    assert solvitaire.read_rules(data).tableau[0].groups == "run"
    with pytest.raises(dw.InputError, match="splits a run"):
        solvitaire.read_rules(data | {"two decks": True})


@pytest.mark.parametrize(("card", "base"), [("2", 2), ("10", 10), ("q", 12)])
def test_a_fixed_base_is_read_as_written_with_a_warning(card, base):
    with pytest.warns(UserWarning, match="plays from the ace"):
        rules = solvitaire.read_rules({"foundations": {"base card": card}})
    assert (rules.base, rules.wrap, rules.build_on_base) == (base, True, False)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (piles(count=33), "33 tableau piles"),
        (piles(build_policy="no-build"), "never built on"),
        (piles(spaces_policy="no-build"), "never filled"),
        (piles(spaces_policy="auto-reserve-then-waste"), "kept for the waste"),
        (piles(spaces_policy="auto-waste-then-stock"), "kept for the waste"),
        (piles(spaces_policy="auto-reserve-then-any"), "reserve that it lacks"),
        (piles(move_built_group="whole-pile"), "only whole"),
        (piles(move_built_group="maximal-group"), "full length"),
        (piles(move_built_group="yes", move_built_group_policy="same-suit"), "another rule"),
        ({"foundations": {"only complete pile moves": True}}, "complete suits"),
        ({"foundations": {"base card": "random"}}, "base is random"),
        ({"foundations": {"initial cards": "one"}}, "just one card"),
        ({"stock": {"size": 8, "deal type": "tableau piles"}}, "deals to the tableau"),
        ({"stock": {"size": 53}}, "take 53 cards"),
        ({"reserve": {"size": 2}}, "reserve is free"),
        ({"accordion": {"size": 9}}, "accordion"),
        ({"sequences": {"count": 4}}, "gaps"),
        ({"max rank": 9}, "stop at 9"),
        ({"foundations": {"present": False}, "hole": {"present": True}}, "no foundations; .*hole"),
        (
            piles(spaces_policy="no-build") | {"cells": {"count": 1, "pre-filled": 1}},
            "never filled; .*dealt to its free cells",
        ),
    ],
)
def test_what_cannot_be_played_here_is_refused_with_every_reason(data, reason):
    with pytest.raises(dw.InputError, match=reason):
        solvitaire.read_rules(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"stock": {"sise": 3}}, "no key 'stock/sise'. Did you mean 'stock/size'"),
        ({"jokers": {}}, "no key 'jokers'"),
        ({"stock": {"size": "3"}}, "'stock/size' must be a whole number from 0 to 255, not '3'"),
        ({"stock": {"size": True}}, "whole number"),
        ({"stock": {"size": 3, "Size": 4}}, "given twice"),
        ({"two decks": 1}, "'two decks' must be true or false"),
        (piles(face_up_cards="some"), "one of 'all', 'top'"),
        (solvitaire.write_deal(dw.deal("maria", 1)), "read_deal"),
    ],
)
def test_a_mistake_names_its_key(data, message):
    with pytest.raises(dw.InputError, match=message):
        solvitaire.read_rules(data)
