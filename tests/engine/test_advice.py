import pytest

from devils_widget.engine.advice import best_first, only_pointless_moves

from ..positions import SHUTTLING, demons, forty


@pytest.mark.parametrize(
    ("position", "best"),
    [
        (forty("w: 2H | t1: 3H | f: AH"), "w-f"),
        (forty("w: 8H | t4: 9H"), "w-t4"),
        (forty("w: 8H | t1: AC 2C 9H | t2: TH 9H"), "w-t2"),
        (forty("w: 8H | t1: KC"), "w-t2"),
    ],
)
def test_the_best_place_is_home_then_the_pile_that_buries_least_then_a_space(position, best):
    assert next(move for move in best_first(position) if move.source == "w") == best


def test_a_run_goes_where_it_stays_a_run():
    moves = best_first(demons("t9: 2C 9S 8S"))
    assert next(move for move in moves if move.size == 2) == "t9-t5/2"


def test_a_card_shuttling_between_twins_is_pointless():
    assert only_pointless_moves(forty(SHUTTLING))


def test_a_shuttle_that_frees_a_card_is_not_pointless():
    # Once 8♣ has left t2, the 9♣ beneath it can go on 10♣, which leaves a space.
    text = SHUTTLING.replace("TC TC", "TC").replace("t3: KC", "t3: KC TC")
    text = text.replace("t4: KC", "t4: JD KC")
    assert not only_pointless_moves(forty(text))


def test_nothing_is_claimed_while_a_card_can_be_drawn():
    assert not only_pointless_moves(forty(SHUTTLING + "stock: JD"))


def test_a_won_game_is_not_pointless():
    assert not only_pointless_moves(forty("f: rest"))
