"""Game names, deal numbers, move notation and changed rules."""

import random
import re

import pytest

import devils_widget as dw
from devils_widget.engine.deals import caption
from devils_widget.history.pasted import read_pasted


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
    "number",
    [
        0,
        -1,
        10**20,
        pytest.param(10**5000, id="huge"),
        1.0,
        "7",
        True,
        None,
        "ms0",
        "ms",
        f"ms{2**33}",
    ],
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


@pytest.mark.parametrize(
    ("number", "first_pile"),
    [  # as Freecell Solver's make-microsoft-freecell-board deals them
        ("ms186216", "4D 6S 2S TH JD JH 7H"),
        ("ms3000000000", "8D TS JS TD JH JD JC"),
        ("ms8589934591", "TC 8S 8C 6C 5H 5C 9C"),
    ],
)
def test_microsofts_deals_are_dealt_in_all_three_ranges(number, first_pile):
    position = dw.deal("freecell", number)
    assert (" ".join(position.tableau[0]), position.number) == (first_pile, number)


def test_the_two_numberings_part_above_32000():
    assert dw.deal("freecell", "ms32000") == dw.deal("freecell", 32000)
    assert dw.deal("freecell", "ms32001") != dw.deal("freecell", 32001)


@pytest.mark.parametrize("typed", ["MS186216", " ms 186,216 ", "ms#186216", "ms0186216"])
def test_a_microsoft_number_is_kept_in_one_form(typed):
    assert dw.deal("freecell", typed).number == "ms186216"


@pytest.mark.parametrize(
    ("game", "number", "words"),
    [
        ("freecell", 32000, "FreeCell, deal 32000"),
        ("freecell", 32001, "FreeCell, deal 32001 (PySolFC's numbering)"),
        ("freecell", "ms32001", "FreeCell, deal ms32001 (Microsoft's numbering)"),
        ("forty_devils", 32001, "Forty Devils, deal 32001"),
    ],
)
def test_a_caption_says_whose_number_it_is_and_pastes_as_its_deal(game, number, words):
    position = dw.deal(game, number)
    assert caption(position) == words
    assert read_pasted(words, dw.deal("klondike", 1)).start.number == number


@pytest.mark.slow
@pytest.mark.parametrize("number", [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948])
def test_microsofts_impossible_deals_are_proved_lost(number):
    assert dw.solve(dw.deal("freecell", f"ms{number}"), nodes=10**7).verdict == "unwinnable"
