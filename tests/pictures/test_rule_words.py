"""Rules in words and pictures, and the differences between two sets."""

import base64
import dataclasses
import re
from xml.etree import ElementTree

import pytest

import devils_widget as dw
from devils_widget.pictures import rule_pictures

from ..positions import allows, demons, forty, typed

FORTY, CANFIELD = dw.GAMES["forty_devils"], dw.GAMES["canfield"]
CHANGES = {
    "decks": 3,
    "tableau": FORTY.tableau[:9],
    "wrap": True,
    "build_on_base": False,
    "base": 2,
    "deal_bases": True,
    "foundation_build": "alternate",
    "reserve": 6,
    "reserve_fills_spaces": True,
    "draw": 2,
    "redeals": None,
    "strict_draw": True,
    "take_back": True,
    "deal_order": "tableau_last",
    "spaces": "king",
    "cells": 2,
}
PILE_CHANGES = {"cards": 5, "face_down": 1, "build": "any", "groups": "whole"}
HOSTILE = "<script>alert('a & b')</script>"


def pictures_in(html):
    return [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)', html)]


def test_every_rule_shows_in_the_words():
    rules = FORTY.replace(reserve=5)
    for field in dataclasses.fields(dw.Rules):
        if field.compare:
            assert dw.diff(rules, rules.replace(**{field.name: CHANGES[field.name]})).rows
    for field in dataclasses.fields(dw.PileRule):
        pile = dataclasses.replace(rules.tableau[0], **{field.name: PILE_CHANGES[field.name]})
        changed = rules.replace(tableau=(*rules.tableau[1:], pile))
        assert "t10: " in dw.diff(rules, changed).rows[0][2]


def test_a_diff_holds_only_what_differs():
    assert [row[0] for row in dw.diff(FORTY, "number_ten").rows] == [
        "Face-down cards",
        "Building",
        "What moves",
    ]
    assert not dw.diff(FORTY, FORTY.replace(name="Other"))
    assert "same rules" in str(dw.diff(FORTY, FORTY))


@pytest.mark.parametrize("name", dw.GAMES)
def test_every_game_shows_and_prints(name):
    rules = dw.GAMES[name]
    stock = len(dw.deal(rules, 1).stock)
    assert (f"{stock} cards." if stock else "There is no stock.") in str(rules)
    assert max(map(len, str(dw.diff(rules, CANFIELD)).splitlines())) <= 100
    pictures = pictures_in(rules._repr_html_() + dw.diff(rules, CANFIELD)._repr_html_())
    assert {ElementTree.fromstring(picture).tag[-4:] for picture in pictures} == {"}svg"}


def test_the_ticks_in_a_picture_follow_the_rules():
    def ticks(picture):
        return [fill == "#1f8a5e" for fill in re.findall(r"<circle[^>]*fill='([^']+)", picture)]

    building = pictures_in(dw.diff(FORTY, FORTY.replace(build="other_suit"))._repr_html_())
    assert [*map(ticks, building)] == [[True, False, False], [False, True, True]]
    lifting = pictures_in(dw.diff(CANFIELD, CANFIELD.replace(groups="run"))._repr_html_())
    assert [*map(ticks, lifting)] == [[True, False, True], [True, True, True]]
    spaces = pictures_in(dw.diff(FORTY, FORTY.replace(spaces="king"))._repr_html_())
    assert [*map(ticks, spaces)] == [[True, True], [True, False]]


@pytest.mark.parametrize("base", range(1, 14))
def test_the_engine_gives_each_tick_whatever_the_base(base, monkeypatch):
    rules, shown = FORTY.replace(base=base, build_on_base=False, wrap=True, groups="run"), []
    monkeypatch.setattr(rule_pictures._Strip, "pile", lambda strip, *pile: shown.append(pile))
    for topic in ("Building", "King on ace"):
        rule_pictures.picture_of(topic, rules)
    for (under, card), is_ticked in shown:
        assert allows(typed(rules, f"t1: {under} | t2: {card}"), "t2-t1") == is_ticked
    assert [is_ticked for _, is_ticked in shown] == [True, False, False, base != 1]
    rule_pictures.picture_of("What moves", rules)
    assert [pile[1] for pile in shown[4:]] == [True] * 3


def test_the_rules_say_that_their_picture_is_an_example():
    assert "An example: deal 1" in pictures_in(FORTY._repr_html_())[0]
    assert "An example: deal 1" in dw.Solitaire(FORTY, 7).rulebook["picture"]


def test_names_and_titles_stay_text():
    rules = FORTY.replace(name=HOSTILE, wrap=True)
    diagram = dw.Diagram(dw.deal(rules, 1), title=HOSTILE + "\x00")
    for shown in (rules, dw.diff(rules, FORTY), diagram, dw.find_move(rules, FORTY)):
        assert "<script" not in shown._repr_html_()
        assert "&lt;script&gt;" in shown._repr_html_()
    assert HOSTILE in "".join(ElementTree.fromstring(diagram.svg).itertext())


def test_a_diagram_does_not_give_hidden_cards_away():
    one, other = (
        typed("indian", "t1: [{}] 9C | stock: rest {}".format(*cards))
        for cards in [("9C", "2H"), ("KD", "9C")]
    )
    assert one != other
    assert dw.Diagram(one).svg == dw.Diagram(other).svg
    assert dw.Diagram(one.play("draw")).svg != dw.Diagram(other.play("draw")).svg


def test_a_diagram_marks_both_twins_and_colours_arrows_by_legality(tmp_path):
    diagram = dw.Diagram(forty("t1: 8H | t2: 9H | t3: 9H"), arrows="t1-t2, t2-f", marks=["9♥"])
    assert diagram.svg.count("#fff1bd") == 2
    assert re.findall(r"opacity='.8' fill='([^']+)", diagram.svg) == ["#2278f0", "#c62032"]
    diagram.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == diagram.svg


@pytest.mark.parametrize(
    "options",
    [{"marks": "KD"}, {"marks": [3]}, {"arrows": "t2-t1"}, {"arrows": "t1-t12"}, {"arrows": 5}],
)
def test_a_diagram_refuses_what_it_cannot_show(options):
    with pytest.raises(dw.InputError):
        dw.Diagram(demons("t1: 8H"), **options)
