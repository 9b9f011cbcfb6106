import json
import re

import pytest

import devils_widget as dw
from devils_widget import solvitaire

from ..positions import forty, typed

EXPRESSIBLE = [
    "forty_devils",
    "lucas",
    "number_ten",
    "rank_and_file",
    "canfield",
    "double_canfield",
]


def written(name):
    return json.loads(solvitaire.write_deal(dw.deal(name, 1), fewer_moves=True))


def recased(name, case):
    """Deal 1, with each card of the tableau given to ``case`` along with its depth."""
    data = written(name)
    piles = data["tableau piles"]
    return data | {"tableau piles": [[case(card, at) for at, card in enumerate(p)] for p in piles]}


@pytest.mark.parametrize("name", EXPRESSIBLE)
def test_a_deal_is_written_as_its_schema_asks_and_reads_back(name):
    position = dw.deal(name, 5).play("draw")
    text = solvitaire.write_deal(position, fewer_moves=True)
    assert solvitaire.read_deal(name, text) == position
    cards = re.findall(r'"(\w{2,3})"', text)
    assert all(re.fullmatch(r"([2-9AJQKajqk]|10)[CDHScdhs]", card) for card in cards)


def test_ranks_may_be_numbers():
    text = solvitaire.write_deal(dw.deal("forty_devils", 1))
    for letter, number in zip("AJQK", ("1", "11", "12", "13"), strict=True):
        text = text.replace(f'"{letter}', f'"{number}')
    assert solvitaire.read_deal("forty_devils", text) == dw.deal("forty_devils", 1)


def test_a_missing_card_is_not_taken_to_be_home():
    text = solvitaire.write_deal(dw.deal("forty_devils", 1)).replace('"AS", ', "", 1)
    with pytest.raises(dw.PositionError, match="AS is missing"):
        solvitaire.read_deal("forty_devils", text)


def test_only_the_case_of_the_suit_says_that_a_card_is_face_down():
    def case(card, depth):
        rank, suit = card[:-1], card[-1]
        return rank.upper() + suit.lower() if depth < 3 else rank.lower() + suit.upper()

    position = solvitaire.read_deal("rank_and_file", recased("rank_and_file", case))
    assert (position, position.face_down) == (dw.deal("rank_and_file", 1), (3,) * 10)


@pytest.mark.parametrize("name", ["forty_devils", "number_ten"])
def test_a_deal_all_in_lower_case_lies_as_it_is_dealt(name):
    assert solvitaire.read_deal(name, json.dumps(written(name)).lower()) == dw.deal(name, 1)


def test_case_means_nothing_in_a_game_with_no_face_down_cards():
    data = recased("forty_devils", lambda card, depth: card.lower() if depth % 2 else card)
    assert solvitaire.read_deal("forty_devils", data) == dw.deal("forty_devils", 1)


def test_more_face_down_cards_than_the_game_deals_are_not_turned_up():
    with pytest.raises(dw.PositionError, match="face down, but only 2 are dealt so"):
        solvitaire.read_deal("number_ten", written("rank_and_file"))


def test_a_face_down_card_cannot_lie_on_one_that_is_face_up():
    data = recased("number_ten", lambda card, depth: card.lower() if depth == 1 else card.upper())
    with pytest.raises(dw.PositionError, match=r"pile 1: 'as' is face down.*lies on '3D'"):
        solvitaire.read_deal("number_ten", data)


def test_a_deal_printed_with_its_cards_hidden_says_what_to_do():
    data = recased("rank_and_file", lambda card, depth: "##" if depth < 3 else card)
    with pytest.raises(dw.PositionError, match=r'pile 1: .*"face up cards": "all"'):
        solvitaire.read_deal("rank_and_file", data)


def test_a_base_other_than_the_ace_is_written_on_the_foundations():
    rules = dw.GAMES["storehouse"].replace(redeals=None)
    assert sorted(written(rules)["foundations"]) == ["2C", "2D", "2H", "2S"]
    assert solvitaire.read_deal(rules, written(rules)) == dw.deal(rules, 1)
    with pytest.raises(dw.InputError, match="all are empty"):
        solvitaire.write_deal(typed(rules, "t1: KH"), fewer_moves=True)


def test_eight_aces_are_left_for_it_to_lay_out():
    rules = dw.GAMES["limited"].replace(deal_bases=True)
    assert "foundations" not in written(rules)
    assert solvitaire.read_deal(rules, written(rules)) == dw.deal(rules, 1)


def test_two_started_foundations_of_a_suit_are_refused():
    with pytest.raises(dw.InputError, match="one foundation a suit"):
        solvitaire.write_deal(forty("f: AH AH"))


def test_a_stock_is_refused_in_a_game_that_deals_none():
    rules = dw.Rules(decks=1, tableau=[dw.PileRule(cards=13)] * 4)
    with pytest.raises(dw.InputError, match="deals no stock"):
        solvitaire.write_deal(typed(rules, "t1: KH"))


def test_rules_given_as_a_deal_lead_to_their_own_reader():
    with pytest.raises(dw.PositionError, match="read_rules"):
        solvitaire.read_deal("streets", solvitaire.write_rules("streets"))


def test_a_stock_too_long_for_its_counter_is_refused():
    rules = dw.GAMES["forty_devils"].replace(draw=50)
    assert len(written(rules)["stock"]) == 64
    with pytest.raises(dw.InputError, match="hang on drawing 50 from 103 cards"):
        solvitaire.write_deal(typed(rules, "t1: KH"))
