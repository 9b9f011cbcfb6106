import dataclasses
import re

import ipywidgets
import pytest

import devils_widget as dw
from devils_widget.analysis import win_rates
from devils_widget.lessons.knob_pictures import knob_picture
from devils_widget.lessons.knobs import KNOBS, as_python, rules_from, turned

from ..client import Client, settle
from ..surveys.inline import Inline

KLONDIKE = dw.GAMES["klondike"]


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(win_rates, "MOST_DEALS", 0)
    monkeypatch.setattr(win_rates, "_solved", {})
    monkeypatch.setattr(win_rates, "_played", {})


def control(lab, name):
    return lab._controls.tiles[name].control


def turn(lab, **choices):
    for name, choice in choices.items():
        control(lab, name).value = choice


def standing_out(lab):
    tiles = lab._controls.tiles.items()
    return {name for name, tile in tiles if "dw-tile-changed" in tile._dom_classes}


def headline(lab):
    return lab._headline.result.value


def test_a_control_changes_the_rules_the_board_the_diff_and_the_code():
    lab, heard = dw.RuleLab("klondike", 7), []
    lab.observe(lambda change: heard.append(change.new), "rules")
    turn(lab, draw="1", spaces="any card")
    assert heard == [KLONDIKE.replace(draw=1), KLONDIKE.replace(draw=1, spaces="any")]
    assert lab.board.position == dw.deal(lab.rules, 7)
    assert lab.code == 'dw.GAMES["klondike"].replace(draw=1, spaces="any")'
    assert dw.diff(KLONDIKE, lab.rules)._repr_html_() in lab._changes.value


def test_a_rule_in_which_piles_differ_can_be_changed_and_brought_back():
    piles = [dw.PileRule(cards=3), dw.PileRule(cards=1, build="alternate")]
    lab = dw.RuleLab(dw.Rules(tableau=piles))
    turn(lab, build="any suit")
    assert {pile.build for pile in lab.rules.tableau} == {"any"}
    turn(lab, build="differs by pile")
    assert lab.rules == lab.start


def test_a_senseless_combination_says_why_until_it_is_mended():
    lab = dw.RuleLab("forty_devils")
    game = lab.board.game
    turn(lab, reserve_fills_spaces="yes")
    assert "“Reserve fills spaces” needs a reserve" in lab._objection.value
    assert (lab.rules, lab.board.game) == (lab.start, game)
    turn(lab, reserve="5")
    assert (lab._objection.value, lab.rules.reserve_fills_spaces) == ("", True)


def test_the_controls_follow_python_and_the_menu_of_games():
    lab = dw.RuleLab("klondike")
    lab.rules = KLONDIKE.replace(redeals=17)
    assert (control(lab, "redeals").value, lab.board.position.redeals_left) == ("17", 17)
    Client(lab.board).send({"do": "choose", "name": "freecell"})
    assert (lab.code, control(lab, "cells").value) == ('dw.GAMES["freecell"]', "4")
    lab._reset()
    assert lab.board.position.rules == KLONDIKE
    with pytest.raises(dw.InputError, match="no game called"):
        lab.rules = "chess"


@pytest.mark.parametrize("name", ["klondike", "freecell", "demons_and_thieves"])
def test_the_code_makes_the_rules_for_every_choice(name):
    start, made = dw.GAMES[name], 0
    values = {knob.name: knob.choices[knob.choice_in(start)] for knob in KNOBS}
    for knob in KNOBS:
        for value in knob.choices.values():
            try:
                rules = rules_from(values | {knob.name: value}, start)
            except dw.InputError:
                continue
            made += 1
            assert eval(as_python(rules)) == rules
            assert turned(start, rules) == [knob] or rules == start
            assert knob_picture(knob.name, rules).startswith("<svg")
            assert not {*"{}()"} & {*knob.subject(rules)}
    assert made > 50


def test_a_game_of_ones_own_is_written_out_and_its_name_stays_text():
    piles = [dw.PileRule(cards=3)] * 2 + [dw.PileRule(cards=1, build="any")]
    lab = dw.RuleLab(dw.Rules(name='<b>"Mine"', tableau=piles))
    turn(lab, wrap="yes")
    assert (eval(lab.code), eval(lab.code).name) == (lab.rules, '<b>"Mine"')
    assert '<b>"Mine' not in lab._changes.value


def test_each_rule_has_a_control_but_for_the_order_of_dealing():
    fields = {each.name for kind in (dw.Rules, dw.PileRule) for each in dataclasses.fields(kind)}
    assert fields - {knob.name for knob in KNOBS} == {"name", "tableau", "deal_order"}


def test_the_controls_alone_lead_from_one_of_our_games_to_the_other_and_back():
    lab = dw.RuleLab("forty_devils", 1)
    there = {"groups": "any run", "wrap": "yes", "build": "4 colours, rest suit", "redeals": "2"}
    there |= {"base": "a dealt card", "reserve": "13", "piles": "9", "cards": "four of 1, rest 8"}
    back = {name: control(lab, name).value for name in there}
    turn(lab, **there)
    assert (lab.code, standing_out(lab)) == ('dw.GAMES["demons_and_thieves"]', {*there})
    assert "You have reached <b>Demons and Thieves" in lab._named.value
    assert lab._controls.get_title(1) == "Layout (4)"
    turn(lab, redeals="1")
    assert (lab.code, lab._named.value) == ('dw.GAMES["demons_and_thieves"].replace(redeals=1)', "")
    lab = dw.RuleLab("demons_and_thieves", 1)
    turn(lab, **back)
    assert lab.board.position == dw.deal("forty_devils", 1)


def test_a_named_game_is_reached_though_the_first_was_dealt_in_another_order():
    lab = dw.RuleLab("klondike", 1)
    turn(lab, decks="2", cards="4")
    assert standing_out(lab) == {"decks", "cards"}
    turn(lab, piles="10", face_down="0", build="suit", groups="one card")
    turn(lab, spaces="any card", draw="1", redeals="0")
    assert lab.board.position == dw.deal("forty_devils", 1)


def test_every_game_has_a_usual_choice_on_every_control():
    assert all(knob.choice_in(game) for game in dw.GAMES.values() for knob in KNOBS)


def test_the_headline_is_the_paired_change_that_the_chart_has():
    lab, worth = dw.RuleLab("forty_devils"), dw.effects("forty_devils", "demons_and_thieves")
    turn(lab, groups="any run")
    assert f"Moving any run wins {worth['What moves'].added.fair.in_words()}" in headline(lab)


def test_other_changes_are_measured_on_the_first_deals(monkeypatch):
    monkeypatch.setattr(win_rates, "MOST_DEALS", 2)
    monkeypatch.setattr(win_rates, "_NODES_A_DEAL", 2000)
    lab = dw.RuleLab("storehouse")
    turn(lab, redeals="3")
    settle()
    (row,) = dw.effects(lab.start, lab.rules, range(1, 11), nodes=1, executor=Inline()).rows
    assert f"too close to tell: {row.added.fair.in_figures()}" in headline(lab)
    (row,) = dw.effects(lab.start, lab.rules, [1, 2], nodes=2000, executor=Inline()).rows
    assert row.added.winnable.in_figures() in headline(lab)
    assert "10 deals of fair play, and 2 of the solver" in headline(lab)


def test_a_guess_comes_before_the_result_and_is_judged():
    lab = dw.RuleLab("forty_devils", guess=True)
    parts = lab._headline
    assert parts.result.layout.display is None
    turn(lab, redeals="2")
    assert parts.result.layout.display == "none"
    parts.slider.value = 5
    parts.button.click()
    assert (parts.result.layout.display, "+5 is too low" in headline(lab)) == (None, True)
    turn(lab, wrap="yes")
    assert (parts.result.layout.display, "Your guess" in headline(lab)) == ("none", False)


def test_changes_can_be_measured_from_other_rules_than_the_first():
    lab = dw.RuleLab("klondike")
    lab.rules = "demons_and_thieves"
    lab._from_here.click()
    turn(lab, groups="one card")
    assert standing_out(lab) == {"groups"}
    assert re.search(r"Moving one card wins \d+ fewer", headline(lab))
    lab._reset()
    assert (lab.rules, standing_out(lab)) == (KLONDIKE, set())


def test_closing_leaves_no_widget_open():
    def opened():
        return set(ipywidgets.widgets.widget._instances)

    before = opened()
    dw.RuleLab().close()
    assert len(opened() - before) <= 1  # ipywidgets keeps a box's own layout


def test_the_board_offers_the_last_game_only_if_a_move_was_made_in_it():
    lab = dw.RuleLab("forty_devils", 7)
    turn(lab, wrap="yes")
    assert lab.board.view["previous"] is None
    lab.board.game.play("draw")
    turn(lab, wrap="no")
    assert lab.board.view["previous"] is not None
