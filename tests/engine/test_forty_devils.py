import pytest

import devils_widget as dw

from ..positions import BLOCKED, SHUTTLING, allows, forty, refusal, strict


def test_the_deal_is_ten_piles_of_four_and_a_stock_of_64():
    position = dw.deal("forty_devils", 1)
    assert [len(pile) for pile in position.tableau] == [4] * 10
    assert position.tableau[0] == ("3D", "AS", "KD", "7D")
    assert (len(position.stock), position.waste, position.reserve) == (64, (), ())
    assert position.foundations == ((),) * 8


def test_piles_build_down_in_suit():
    position = forty("t1: 8H | t2: 9H | t3: 9S | t4: 9D | t5: TH | t6: 7H")
    assert position.play("t1-t2").tableau[:2] == ((), ("9H", "8H"))
    assert refusal(position, "t1-t3") == "8♥ cannot go on 9♠: this pile builds in suit."
    assert "builds in suit" in refusal(position, "t1-t4")
    assert "8♥ cannot go on 10♥: piles build down" in refusal(position, "t1-t5")
    assert "build down" in refusal(position, "t1-t6")


def test_a_king_does_not_go_on_an_ace():
    assert "a king does not go on an ace" in refusal(forty("t1: KH | t2: AH"), "t1-t2")


def test_only_one_card_moves_at_a_time():
    assert "only one card moves" in refusal(forty("t1: 8H 7H | t2: 9H"), "t1-t2/2")


def test_a_space_takes_any_playable_card():
    position = forty("t1: 4S 8H | w: 2C")
    assert allows(position, "t1-t2")
    assert allows(position, "w-t10")


def test_a_foundation_starts_with_an_ace():
    position = forty("t1: AH | t2: 2S")
    assert position.play("t1-f").foundations[0] == ("AH",)
    assert "none shows A♠, and an empty one starts with A" in refusal(position, "t2-f")


def test_foundations_build_up_in_suit():
    position = forty("t1: 4H | t2: 4D | t3: 5H | t4: 3H | f: 3H")
    assert [move for move in position.legal_moves() if move.target == "f"] == ["t1-f"]


def test_a_card_that_fits_two_foundations_has_one_move():
    assert forty("t1: 2H | f: AH AH").legal_moves().count("t1-f") == 1


def test_a_card_on_a_foundation_stays_there():
    assert refusal(forty("t1: 4H | f: 3H"), "f-t1") == "A card on a foundation stays there."


def test_a_draw_turns_one_card_onto_the_waste():
    position = forty("stock: rest 5C 9D | w: 2S").play("draw")
    assert (position.stock[-1], position.waste) == ("5C", ("2S", "9D"))


def test_only_the_top_of_the_waste_plays():
    position = forty("w: AH 5C")
    assert not allows(position, "w-f")
    assert "only its top card, 5♣" in refusal(position, "w-t1/2")


def test_the_stock_is_gone_through_once():
    position = forty("w: KH QH | f: rest")
    assert "no redeal" in refusal(position, "redeal")
    assert refusal(position, "draw") == "The stock is empty."


def test_drawing_is_allowed_while_other_moves_exist():
    assert allows(forty("t1: AH"), "draw")


def test_the_game_is_won_when_every_card_is_home():
    position = forty("t1: KH | f: rest")
    assert not position.is_won
    assert position.play("t1-f").is_won
    assert not position.play("t1-f").is_stuck


def test_the_game_is_stuck_only_with_no_legal_move():
    assert forty(BLOCKED).is_stuck
    assert not forty(SHUTTLING).is_stuck
    assert not forty(BLOCKED + "stock: JD").is_stuck


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t11-t1", "There is no pile t11"),
        ("t1-t11", "There is no pile t11"),
        ("r-t1", "no reserve"),
        ("t2-t1", "Pile t2 is empty"),
        ("w-t1", "The waste is empty"),
        ("t1-t1", "8♥ is already there"),
        ("t1-w", "8♥ cannot go on the waste"),
        ("stock-t2", "only by a draw"),
        ("t1-t2/5", "only 1 card face up: 8♥"),
    ],
)
def test_a_senseless_move_has_a_reason_too(move, reason):
    assert reason in refusal(forty("t1: 8H"), move)


# Every pile has a card, and none of these can move.
FULL = "t3: KC | t4: KC | t5: KD | t6: KD | t7: KH | t8: KH | t9: KS | t10: KS"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"t1: AH | t2: 5C | {FULL}", "A♥ to foundation (t1-f)"),
        (f"t1: 9H | t2: 5C | w: 8H | {FULL}", "8♥ onto 9♥ (w-t1)"),
        (f"t1: 5C | w: 8H | {FULL}", "8♥ to a space (w-t2)"),
        (f"t1: 2C 8H | t2: 9H | {FULL}", "8♥ onto 9♥ (t1-t2)"),
        (f"t1: 2C 8H | {FULL}", "8♥ to a space (t1-t2)"),
        (f"t1: 8H | t2: 9H | {FULL}", "8♥ onto 9♥ (t1-t2)"),
    ],
)
def test_the_strict_draw_is_refused_and_names_a_productive_move(text, named):
    assert named in refusal(strict(text), "draw")


@pytest.mark.parametrize(
    "text", [f"t1: 9H 8H | t2: 9H | {FULL}", f"t1: 8H | {FULL}", f"t1: 9H 8H | {FULL}"]
)
def test_shuttling_does_not_hold_up_the_strict_draw(text):
    assert allows(strict(text), "t1-t2")
    assert allows(strict(text), "draw")
