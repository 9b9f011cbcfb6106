"""Game names, deal numbers, move notation and changed rules."""

import random
import re

import pytest

import devils_widget as dw


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Forty Devils", "forty_devils"),
        (" forty-devils ", "forty_devils"),
        ("Demons & Thieves", "demons_and_thieves"),
        *((rules.name, key) for key, rules in dw.GAMES.items()),
    ],
)
def test_a_name_does_for_rules(name, key):
    assert dw.deal(name, 7).rules is dw.GAMES[key]


def test_an_unknown_game_suggests_the_nearest():
    with pytest.raises(dw.InputError, match="Did you mean 'demons_and_thieves'"):
        dw.deal("demon and theives", 1)


@pytest.mark.parametrize(
    "number", [0, -1, 10**20, pytest.param(10**5000, id="huge"), 1.0, "7", True, None]
)
def test_a_bad_deal_number_is_refused(number):
    with pytest.raises(dw.InputError, match="whole number from 1 to"):
        dw.deal("forty_devils", number)


def test_dealing_leaves_the_random_seed_alone():
    state = random.getstate()
    assert dw.deal("forty_devils", 10**20 - 1).number == 10**20 - 1
    dw.Solitaire()
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("text", "notation"),
    [(" T3 - T7/4 ", "t3-t7/4"), ("t3-t7/1", "t3-t7"), ("DRAW", "draw"), ("w\u2013f", "w-f")],
)
def test_a_move_is_kept_in_its_plain_notation(text, notation):
    assert str(dw.Move(text)) == notation


@pytest.mark.parametrize("text", ["", "t0-t1", "t1", "t1-t2/0", "t1-t2-t3", "x-y", None, 3])
def test_bad_notation_is_refused(text):
    with pytest.raises(dw.NotationError, match="is not a move"):
        dw.deal("forty_devils", 1).play(text)


def test_build_and_groups_change_every_pile_of_a_copy():
    rules = dw.GAMES["demons_and_thieves"]
    changed = rules.replace(build="any", groups="single", redeals=0)
    assert {(pile.build, pile.groups) for pile in changed.tableau} == {("any", "single")}
    assert (changed.redeals, rules.redeals) == (0, 2)


def test_rules_that_play_alike_are_equal():
    assert len({dw.GAMES["forty_devils"].replace(strict_draw=True), *dw.GAMES.values()}) == len(
        dw.GAMES
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"redeal": 1}, "Did you mean 'redeals'?"),
        ({"redeals": -1}, "redeals must be a whole number"),
        ({"draw": 0}, "draw must be a whole number"),
        ({"wrap": "no"}, "wrap must be one of True, False"),
        ({"groups": "runs"}, "groups must be one of 'single', 'run', 'whole'"),
        ({"tableau": 10}, "tableau must list"),
        ({"decks": 1, "reserve": 13}, "needs 53 cards, but the pack has 52"),
        ({"reserve_fills_spaces": True}, "needs a reserve"),
        ({"base": None, "deal_bases": True}, "needs a fixed base rank"),
    ],
)
def test_senseless_rules_are_refused(changes, message):
    with pytest.raises(dw.InputError, match=re.escape(message)):
        dw.GAMES["forty_devils"].replace(**changes)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Forty Thieves", "forty_devils"),
        ("40 thieves", "forty_devils"),
        ("FortyThieves", "forty_devils"),
        ("Napoleon at St. Helena", "forty_devils"),
        ("Forty Thieves (strict)", "forty_devils_strict"),
        ("Demon", "canfield"),
        ("No. 10", "number_ten"),
    ],
)
def test_a_game_answers_to_its_other_names(name, key):
    assert dw.deal(name, 1).rules is dw.GAMES[key]
