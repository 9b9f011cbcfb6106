"""A rule that is new to the solver is refused, and proofs take no shortcut under it."""

import dataclasses
import random

import pytest

import devils_widget as dw
from devils_widget.solver import packing, shortcuts
from devils_widget.solver.shortcuts import BY_SETS, SHORTCUTS, shortcuts_for

from ..positions import typed
from .endgames import FORTY, SMALL_GAMES, is_winnable, random_endgame
from .runs import by_stages, proved
from .test_verdicts import verdict_of


@dataclasses.dataclass(frozen=True, kw_only=True)
class RulesWithJokers(dw.Rules):
    jokers: int = 0


@dataclasses.dataclass(frozen=True, kw_only=True)
class PileWithLid(dw.PileRule):
    lid: bool = True


def with_a_new_way_to_lift():
    pile = dw.PileRule(cards=4)
    rules = dw.Rules(tableau=[pile] * 10)
    object.__setattr__(pile, "groups", "any")
    return rules


NEW_RULES = {
    "jokers=0": RulesWithJokers(tableau=FORTY.tableau),
    "lid=True": dw.Rules(tableau=[*FORTY.tableau[1:], PileWithLid(cards=4)]),
    "groups='any'": with_a_new_way_to_lift(),
}


@pytest.mark.parametrize("rule", NEW_RULES)
def test_a_new_rule_turns_every_shortcut_off_and_is_refused_by_name(rule):
    position = dataclasses.replace(dw.deal(FORTY, 1), rules=NEW_RULES[rule])
    assert not shortcuts_for(position)
    with pytest.raises(dw.InputError, match=f"does not know the rule {rule}"):
        dw.solve(position, nodes=10)


@pytest.mark.parametrize(
    ("name", "off"),
    [
        ("forty_devils", "TURNS_TO_PLAY SPLITS_TO_GO_HOME"),
        (
            "forty_devils_strict",
            "DRAWS_COME_LAST SAFE_CARDS SAFE_WASTE_CARD TURNS_TO_PLAY SPLITS_TO_GO_HOME",
        ),
        ("demons_and_thieves", "WASTE_TEST TURNS_TO_PLAY SPLITS_TO_GO_HOME"),
        ("canfield", "SAFE_WASTE_CARD WASTE_TEST SPLITS_TO_GO_HOME"),
        ("klondike", "SAFE_WASTE_CARD WASTE_TEST"),
        ("bakers_game", "WASTE_TEST TURNS_TO_PLAY SPLITS_TO_GO_HOME"),
    ],
)
def test_a_game_has_the_shortcuts_that_hold_for_it(name, off):
    expected = set(SHORTCUTS) - {getattr(shortcuts, each) for each in off.split()}
    only_for = {BY_SETS: "klondike", shortcuts.PARKS_TO_USE: "forty_devils"}
    expected -= {each for each, game in only_for.items() if game != name}
    assert shortcuts_for(dw.deal(name, 1)) == expected


@pytest.mark.parametrize(
    "shortcut", [s for s in SHORTCUTS if s is not BY_SETS], ids=lambda each: each.name
)
def test_turning_a_shortcut_off_costs_work_and_changes_no_verdict(shortcut, monkeypatch):
    chooser, rules = random.Random(1), SMALL_GAMES["forty_devils"]
    if shortcut in (shortcuts.TURNS_TO_PLAY, shortcuts.SPLITS_TO_GO_HOME):
        rules = rules.replace(groups="run", redeals=None, draw=3)
    endgames = [random_endgame(rules, chooser, 14) for _ in range(60)]
    lost = [each for each in endgames if not is_winnable(each)]

    def states_in_proofs():
        return sum(by_stages(each, is_traced=True).states_expanded() for each in lost)

    with_it = states_in_proofs()
    monkeypatch.setattr(packing, "shortcuts_for", lambda start: shortcuts_for(start) - {shortcut})
    assert states_in_proofs() > with_it
    for each in endgames:
        assert verdict_of(each) == proved(each) == ("unwinnable" if each in lost else "winnable")


@pytest.mark.parametrize(
    ("shortcut", "game", "text"),
    [
        (
            shortcuts.SAFE_WASTE_CARD,
            "demons, draw three",
            "base: A | t1: KC KD TC QD 8S | t2: JS QC JC | r: 7S | stock: QS KS JD TS | w: 9S",
        ),
        (
            shortcuts.WASTE_TEST,
            "streets",
            "t1: QH JC TC TH 9C | t2: KH | stock: 6C 7C QC 9H JH 8C | w: KC",
        ),
    ],
    ids=["safe waste card", "waste test"],
)
def test_a_shortcut_taken_where_it_does_not_hold_would_miss_a_win(
    shortcut, game, text, monkeypatch
):
    position = typed(SMALL_GAMES[game], f"{text} | f: rest")
    assert verdict_of(position) == proved(position) == "winnable"
    monkeypatch.setattr(packing, "shortcuts_for", lambda start: shortcuts_for(start) | {shortcut})
    assert by_stages(position).verdict == "unwinnable"
