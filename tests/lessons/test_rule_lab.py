import dataclasses

import ipywidgets
import pytest

import devils_widget as dw
from devils_widget.analysis import win_rates
from devils_widget.lessons.knobs import KNOBS, as_python

from ..client import Client, settle

KLONDIKE = dw.GAMES["klondike"]


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(win_rates, "MOST_DEALS", 0)
    monkeypatch.setattr(win_rates, "_measured", {})


def turn(lab, **choices):
    for name, choice in choices.items():
        lab._controls[name].value = choice


def test_a_control_changes_the_rules_the_board_the_diff_and_the_code():
    lab, heard = dw.RuleLab("klondike", 7), []
    lab.observe(lambda change: heard.append(change.new), "rules")
    turn(lab, draw="1", spaces="any card")
    assert heard == [KLONDIKE.replace(draw=1), KLONDIKE.replace(draw=1, spaces="any")]
    assert lab.board.position == dw.deal(lab.rules, 7)
    assert lab.code == 'dw.GAMES["klondike"].replace(draw=1, spaces="any")'
    assert dw.diff(KLONDIKE, lab.rules)._repr_html_() in lab._changes.value


def test_a_rule_in_which_piles_differ_can_be_changed_and_brought_back():
    lab = dw.RuleLab("demons_and_thieves")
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
    assert (lab._controls["redeals"].value, lab.board.position.redeals_left) == ("17", 17)
    Client(lab.board).send({"do": "choose", "name": "freecell"})
    assert (lab.code, lab._controls["cells"].value) == ('dw.GAMES["freecell"]', "4")
    lab._reset()
    assert lab.board.position.rules == KLONDIKE
    with pytest.raises(dw.InputError, match="no game called"):
        lab.rules = "chess"


@pytest.mark.parametrize("name", ["klondike", "freecell", "demons_and_thieves", "canfield"])
def test_the_code_makes_the_rules_for_every_choice(name):
    start, made = dw.GAMES[name], 0
    for knob in KNOBS:
        for value in knob.choices.values():
            try:
                rules = start.replace(**{knob.name: value})
            except dw.InputError:
                continue
            made += 1
            assert eval(as_python(rules)) == rules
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


@pytest.mark.slow
def test_the_rates_are_those_of_the_first_deals_for_both_games(monkeypatch):
    monkeypatch.setattr(win_rates, "MOST_DEALS", 6)
    monkeypatch.setattr(win_rates, "_NODES_A_DEAL", 20_000)
    lab = dw.RuleLab("forty_devils")
    turn(lab, piles="13")
    settle()
    for rules in (lab.start, lab.rules):
        verdicts = [dw.solve(dw.deal(rules, n), nodes=20_000).verdict for n in range(1, 7)]
        rates = win_rates.rates_so_far(rules)
        assert (rates.won, rates.unknown) == (verdicts.count("winnable"), verdicts.count("unknown"))
        assert str(rates.solver) in lab._rates.value
    assert "Over 6 deals, with" in lab._rates.value


def test_closing_leaves_no_widget_open():
    def opened():
        return set(ipywidgets.widgets.widget._instances)

    before = opened()
    dw.RuleLab().close()
    assert len(opened() - before) <= 1  # ipywidgets keeps a box's own layout
