"""Two linked boards, and the searches for examples."""

import pytest

import devils_widget as dw

from ..client import STOCK, Client, move
from ..positions import BLOCKED, SHUTTLING, forty

FORTY, DEMONS = dw.GAMES["forty_devils"], dw.GAMES["demons_and_thieves"]


@pytest.fixture
def pair():
    return dw.Compare(FORTY, "streets", forty("t1: 8H | t2: 9H | t3: 9S"))


def moves(pair):
    return pair.left.game.moves, pair.right.game.moves


def test_moves_and_undos_are_copied_both_ways(pair):
    Client(pair.left).send(STOCK, STOCK)
    Client(pair.right).send({"do": "undo"})
    assert moves(pair) == (["draw"], ["draw"])
    pair.right.game.add_line("t1-t9 draw")
    pair.right.game.goto(3)
    assert moves(pair) == (["draw", "t1-t9", "draw"],) * 2


def test_moves_that_one_side_allows_are_marked(pair):
    assert pair.left.view["lesson"]["arrows"] == [("t1", 1, "t2")]
    assert pair.right.view["lesson"]["arrows"] == [("t1", 1, "t3")]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_one_sided_move_gets_both_verdicts_wherever_it_is_made(pair, side):
    client = Client(getattr(pair, side))
    assert client.send(move("t1-t3")) is None
    assert moves(pair) == ([], ["t1-t3"])
    assert "builds in suit" in pair.left.view["lesson"]["feedback"]
    assert pair.right.view["lesson"]["feedback"] == "Allowed here: 8♥ onto 9♠."
    client.send({"do": "offer"})
    assert moves(pair) == ([], [])


def test_a_move_that_neither_allows_is_just_refused(pair):
    assert "cannot go on" in Client(pair.left).send(move("t2-t3"))


def test_parted_boards_never_move_different_cards_for_one_move(pair):
    pair.right.game.play("t1-t3")
    pair.right.game.play("t3-t9")
    assert pair.left.game.moves == []
    assert "other cards" in pair.left.view["lesson"]["feedback"]


def test_a_restart_on_the_side_that_refused_restarts_both(pair):
    pair.right.game.play("t1-t3")
    Client(pair.left).send({"do": "first"})
    assert moves(pair) == ([], [])
    assert pair.left.view["lesson"]["tone"] == "plain"


def test_a_win_is_announced_on_both_boards():
    pair = dw.Compare(FORTY, "streets", forty("t1: KH | f: rest"))
    pair.left.game.play("t1-f")
    for side in (pair.left, pair.right):
        assert side.view["lesson"]["feedback"] == "Won! Every card is home, in 1 move."


@pytest.mark.parametrize(("text", "words"), [(BLOCKED, "Stuck"), (SHUTTLING, "No useful move")])
def test_a_dead_end_is_announced(text, words):
    lesson = dw.Compare(FORTY, "streets", forty(text)).left.view["lesson"]
    assert lesson["feedback"].startswith(words)
    assert lesson["tone"] == "bad"


def test_a_failed_search_s_none_is_refused():
    rules = FORTY.replace(draw=3)
    with pytest.raises(dw.InputError, match="found no example"):
        dw.Compare(FORTY, rules, dw.find_move(FORTY, rules).position)


def test_one_of_microsoft_s_numbers_deals_both_boards():
    pair = dw.Compare("freecell", dw.GAMES["freecell"].replace(cells=3), "ms186216")
    assert pair.right.position.tableau == dw.deal("freecell", "ms186216").tableau


def test_matching_layouts_get_the_same_cards_however_they_are_dealt():
    pair = dw.Compare(FORTY, dw.GAMES["number_ten"].replace(deal_order="tableau_last"), 3)
    assert pair.left.position.tableau == pair.right.position.tableau
    assert pair.right.position.face_down == (2,) * 10


def test_boards_with_different_layouts_are_played_by_themselves():
    pair = dw.Compare(FORTY, DEMONS, 7)
    pair.left.game.play("draw")
    assert (pair.linked, pair.right.position) == (False, dw.deal(DEMONS, 7))
    for search in (dw.find_move, dw.find_deal):
        with pytest.raises(dw.InputError, match="differently"):
            search(FORTY, DEMONS)


CHANGES = [{"strict_draw": True}, {"groups": "whole"}, {"redeals": 1}, {"redeals": None}]
CHANGES += [{"build": "any"}, {"build": "other_suit"}, {"foundation_build": "alternate"}]


@pytest.mark.parametrize("rules", [FORTY, DEMONS, dw.GAMES["storehouse"].replace(groups="run")])
def test_a_move_is_found_for_each_rule_that_forbids_one(rules):
    for change in [*CHANGES, {"wrap": not rules.wrap}]:
        for sides in [(rules, rules.replace(**change)), (rules.replace(**change), rules)]:
            example = dw.find_move(*sides)
            assert sum(example.move in p.legal_moves() for p in example.positions) == 1, change


@pytest.mark.slow
def test_a_deal_that_tells_two_games_apart_is_found():
    canfield = dw.GAMES["canfield"]
    example = dw.find_deal(canfield, canfield.replace(groups="run"), seconds=120)
    assert [each.verdict for each in example.solutions] == ["unwinnable", "winnable"]
    assert example.position == dw.deal(canfield, example.number)


def test_a_search_that_finds_nothing_says_so():
    for nothing in (
        dw.find_move(FORTY, FORTY.replace(draw=3)),
        dw.find_deal(DEMONS, DEMONS.replace(redeals=3), range(1, 4)),
        dw.find_deal(FORTY, "josephine", seconds=0.001),
    ):
        assert not nothing
        assert str(nothing).startswith("Found no")
