import devils_widget as dw

from ..positions import allows, demons, refusal, typed

RULES = dw.GAMES["demons_and_thieves"]


def test_the_deal_has_short_piles_long_piles_a_base_card_and_a_reserve():
    position = dw.deal(RULES, 1)
    assert [len(pile) for pile in position.tableau] == [1] * 4 + [8] * 5
    assert [pile for pile in position.foundations if pile] == [("8H",)]
    assert (position.base, len(position.reserve), len(position.stock)) == (8, 13, 46)
    assert position.redeals_left == 2


def test_the_first_four_piles_build_in_alternate_colours():
    position = demons("w: 8H | t1: 9S | t2: 9H | t3: 9D | t4: 9C")
    assert allows(position, "w-t1")
    assert allows(position, "w-t4")
    assert "alternate colours" in refusal(position, "w-t2")
    assert "alternate colours" in refusal(position, "w-t3")


def test_the_last_five_piles_build_in_suit():
    position = demons("w: 8H | t5: 9S | t9: 9H")
    assert allows(position, "w-t9")
    assert "in suit" in refusal(position, "w-t5")


def test_a_king_goes_on_an_ace_in_both_halves():
    position = demons("w: KH | t1: AS | t5: AH")
    assert allows(position, "w-t1")
    assert allows(position, "w-t5")


def test_without_wrapping_only_the_foundations_wrap():
    position = typed(RULES.replace(wrap=False), "base: K | w: KH | t5: AH | f: KH")
    assert not allows(position, "w-t5")
    assert allows(position, "t5-f")


def test_a_run_leaves_by_its_own_rule_and_lands_by_the_destination_s():
    position = demons("t2: 9S 8H 7C | t6: TS | t7: TH")
    assert position.play("t2-t6/3").tableau[5] == ("TS", "9S", "8H", "7C")
    assert refusal(position, "t2-t7/3") == "9♠ cannot go on 10♥: this pile builds in suit."


def test_a_mixed_run_cannot_leave_a_suit_pile():
    position = demons("t6: TS 9S 8H 7C")
    assert "8♥ 7♣ is not a run: 7♣ does not follow 8♥" in refusal(position, "t6-t1/2")
    assert allows(position, "t6-t1")


def test_a_suit_run_cannot_leave_a_colour_pile():
    assert "alternate colours" in refusal(demons("t1: 9S 8S"), "t1-t5/2")


def test_any_upper_part_of_a_run_may_move():
    moves = demons("t1: 2C 9S 8H 7C").legal_moves()
    assert [move for move in moves if move.target == "t2"] == ["t1-t2", "t1-t2/2", "t1-t2/3"]


def test_a_run_may_pass_from_ace_to_king():
    assert allows(demons("t5: 2H AH KH | t6: 3H"), "t5-t6/3")


def test_a_space_never_fills_itself():
    position = demons("t1: 5H | r: 2C 3C").play("t1-f")
    assert (position.tableau[0], position.reserve) == ((), ("2C", "3C"))


def test_only_the_base_rank_starts_a_foundation():
    position = demons("t1: 5S | t2: AS | f: 5H")
    assert allows(position, "t1-f")
    assert "an empty one starts with 5" in refusal(position, "t2-f")


def test_an_ace_follows_a_king_on_a_foundation():
    assert allows(demons("t1: AH | f: KH"), "t1-f")


def test_a_foundation_holds_thirteen_cards():
    position = demons("t1: 5H | f: 4H").play("t1-f")
    assert [len(pile) for pile in position.foundations[:2]] == [13, 1]


def test_a_foundation_takes_one_card_at_a_time():
    assert "one card at a time" in refusal(demons("t5: 6H 5H | f: 5H"), "t5-f/2")


def test_only_the_top_of_the_reserve_plays_and_the_next_follows():
    position = demons("r: 5H 9C")
    assert not allows(position, "r-f")
    assert allows(position.play("r-t1"), "r-f")


def test_a_redeal_turns_the_waste_over_and_draws_nothing():
    position = demons("w: 2H 3H 4H | f: rest").play("redeal")
    assert (position.stock, position.waste, position.redeals_left) == (("4H", "3H", "2H"), (), 1)
    assert position.play("draw").waste == ("2H",)


def test_a_redeal_needs_an_empty_stock_and_a_waste():
    assert "still has 1 card" in refusal(demons("stock: 3H | w: 4H | f: rest"), "redeal")
    assert "waste is empty" in refusal(demons("t1: 4H | f: rest"), "redeal")


def test_there_are_three_passes():
    position = demons("stock: 4H | f: rest")
    for move in ["draw", "redeal", "draw", "redeal", "draw"]:
        position = position.play(move)
    assert refusal(position, "redeal") == "No redeal is left."


def test_a_draw_of_three_takes_what_is_left_at_the_end():
    position = typed(RULES.replace(draw=3), "base: 5 | stock: AH 2H 3H 4H | f: rest").play("draw")
    assert position.waste == ("4H", "3H", "2H")
    assert position.play("draw").waste == ("4H", "3H", "2H", "AH")


def test_with_whole_groups_one_card_or_the_whole_pile_moves():
    position = typed(RULES.replace(groups="whole"), "base: 5 | t1: 9S 8H 7C")
    assert allows(position, "t1-t2")
    assert allows(position, "t1-t2/3")
    assert "whole pile" in refusal(position, "t1-t2/2")
