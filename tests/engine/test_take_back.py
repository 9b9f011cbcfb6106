"""The rule by which a card may leave a foundation."""

import pytest

import devils_widget as dw
from devils_widget.engine.narration import describe

from ..positions import typed

PLAIN = dw.GAMES["klondike"].replace(piles=3)
RULES = PLAIN.replace(take_back=True)
TEXT = "t1: QS | t2: KC KS KH JS QH KD | t3: [9S] [QD] TS | f: rest"


def test_no_game_of_the_catalogue_has_it():
    assert not any(rules.take_back for rules in dw.GAMES.values())


def test_a_foundation_is_named_by_the_card_that_leaves_it():
    start = typed(RULES, TEXT)
    assert {move for move in start.legal_moves() if move[0] == "f"} == {
        "fJH-t1",
        "fJD-t1",
        "fQC-t2",
    }
    assert dw.Move(" FJh - T1") == "fJH-t1"
    assert describe(start, dw.Move("fJH-t1")) == "J♥ back onto Q♠"
    after = start.play("fJH-t1")
    assert after.tableau[0] == ("QS", "JH")
    assert after.play("t1-f") == start


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        (PLAIN, "fJH-t1", "A card on a foundation stays there."),
        (RULES, "f-t1", "Name the foundation by its top card: fJD-t1 or fJH-t1."),
        (RULES, "f-t3", "No card of a foundation can go to t3."),
        (RULES, "fTH-t1", "No foundation shows TH."),
        (RULES, "fJH-f", "J♥ is already there."),
        (RULES, "fJH-t1/2", "A foundation plays only its top card, J♥."),
        (RULES, "fJH-t2", "J♥ cannot go on K♦: piles build down, one rank at a time."),
    ],
)
def test_a_refusal_names_its_cause(rules, move, reason):
    assert typed(rules, TEXT).why_not(move) == reason


@pytest.mark.parametrize("text", ["fJH-t1", "JH from foundation to t1", "JH onto QS"])
def test_a_list_of_moves_may_take_a_card_back(text):
    game = dw.Game(typed(RULES, TEXT))
    game.add_line(text)
    assert game.tip.moves == ["fJH-t1"]


def test_such_a_game_is_saved_and_has_a_code(tmp_path):
    game = dw.Game(typed(RULES, TEXT))
    game.play("fJH-t1")
    game.save(tmp_path / "game.json")
    assert dw.Game.load(tmp_path / "game.json").position == game.position
    assert dw.Position.from_code(game.position.code) == game.position


def test_sending_home_what_was_taken_back_is_no_useful_move():
    text = "t1: JS QS | t2: [9S] TS | t3: QH KH KS | f: rest"
    assert typed(RULES, text).has_useful_move
    assert not typed(PLAIN, text).has_useful_move
    assert not typed(RULES, "t1: 9S JS | t2: TS QS | t3: QH KH KS | f: rest").has_useful_move


def test_foundations_of_two_colours_cannot_have_it():
    with pytest.raises(dw.InputError, match="take_back needs foundations that are built in suit"):
        dw.GAMES["red_and_black"].replace(take_back=True)
