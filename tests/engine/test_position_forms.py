import re
from xml.etree import ElementTree

import pytest

import devils_widget as dw

from ..positions import demons, forty, typed

EXAMPLE = "base: 5\nt1: 4S 3H\nt5: 3S 4H\nw: 2H\nredeals: 0\nf: rest\n"


def parse(text):
    return dw.Position.parse("demons_and_thieves", text)


def test_rest_on_the_f_line_builds_the_foundations():
    position = parse(EXAMPLE)
    tops = sorted(pile[-1] for pile in position.foundations)
    assert tops == ["2S", "4C", "4C", "4D", "4D", "4H", "4S", "AH"]
    assert (position.tableau[0], position.waste, position.stock) == (("4S", "3H"), ("2H",), ())


def test_rest_in_the_stock_lies_under_the_cards_listed():
    position = forty("t1: 4S | f: 2H | stock: rest 9D 5C")
    assert (len(position.stock), position.stock[-2:]) == (101, ("9D", "5C"))


def test_brackets_mark_face_down_cards_which_turn_up_when_uncovered():
    position = typed(dw.GAMES["number_ten"], "t1: [4S] [9C] AH")
    assert "t1: [4S] 9C\n" in str(position.play("t1-f"))


def test_the_order_of_the_foundations_does_not_matter():
    assert len({forty("f: 3H 2S"), forty("f: 2S 3H")}) == 1


def test_positions_differ_by_rules_redeals_and_base():
    assert forty("t1: 4S") != typed("forty_devils_strict", "t1: 4S")
    assert demons("redeals: 1") != demons("redeals: 2")
    assert demons("base: 5") != demons("base: 6")


def test_a_base_that_no_foundation_shows_survives_the_dict_form():
    position = demons("base: Q")
    assert dw.Position.from_dict(position.rules, position.to_dict()).base == 12


def test_nothing_in_a_position_can_be_changed():
    position = forty("t1: AH")
    with pytest.raises(AttributeError):
        position.stock = ()
    with pytest.raises(AttributeError):
        position.tableau[0][0].rank = 5
    with pytest.raises(AttributeError):
        position.legal_moves()[0].target = "t2"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + EXAMPLE,
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace("\n", "\r"),
        EXAMPLE.replace("\n", "  # a note: 4S\n\n    "),
        EXAMPLE.replace(" ", "\t"),
        EXAMPLE.replace(" ", "\u00a0"),
        EXAMPLE.replace("S ", "S, "),
        EXAMPLE.upper(),
        EXAMPLE.lower(),
        EXAMPLE.replace("H", "♥\ufe0f").replace("S", "♤"),
        EXAMPLE.replace("w:", "Waste :"),
        "Lesson 3: as easy as it looks\n" + EXAMPLE,
    ],
)
def test_text_reads_alike_however_it_was_typed(text):
    assert parse(text) == parse(EXAMPLE)


def test_ten_has_two_spellings():
    assert forty("t1: 10H").tableau[0] == ("TH",)


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        ("forty_devils", "t1: 4S 4S | t2: 4S", "line 2 (t2): one 4S too many"),
        ("forty_devils", "w: 4S 4S | t2: 4S", "line 2 (t2): one 4S too many"),
        ("forty_devils", "t1: 4S | t2: 1X", "line 2 (t2): '1X' is not a card"),
        ("forty_devils", "t1: 4S | t1: 5S", "line 2: t1 was already given on line 1"),
        ("forty_devils", "t11: 4S", "line 1: Forty Devils has no 't11'"),
        ("forty_devils", "t1 4S 3H", "line 1: 't1 4S 3H' needs a label and a colon"),
        ("forty_devils", "stok: rest | t1: 4S", "Did you mean 'stock'?"),
        ("forty_devils", "pile: 4S | t1: 4S", "line 1: Forty Devils has no 'pile'"),
        ("forty_devils", "pile 11: 4S | t2: 4S", "line 1: Forty Devils has no 'pile 11'"),
        ("forty_devils", "t1: 4S | f: rest", "line 2 (f): 5S would be on a foundation, but no 4S"),
        ("forty_devils", "t1: 4S | f: rest", "see line 1 (t1)."),
        ("forty_devils", "t1: 2S 2S | f: 3S", "line 2 (f): 3S would be on a foundation"),
        ("forty_devils", "f: rest | stock: rest", "line 2 (stock): 'rest' was already used"),
        ("forty_devils", "t1: rest", "line 1 (t1): 'rest' belongs"),
        ("forty_devils", "stock: 4S rest", "line 1 (stock): 'rest' belongs"),
        ("forty_devils", "r: 4S", "line 1 (r): no room for 4S"),
        ("forty_devils", "redeals: 1", "line 1 (redeals): 1 redeals are left"),
        ("forty_devils", "base: 5", "line 1 (base): foundations in Forty Devils start from A"),
        ("forty_devils", "t1: [4S] 5S", "line 1 (t1): 4S is face down"),
        ("forty_devils", "f: AC AC AD AD AH AH AS AS 2S", "line 1 (f): no room for 2S"),
        ("demons_and_thieves", "t1: 4S", "add a line such as 'base: 5'"),
        ("demons_and_thieves", "base: 14", "line 1 (base): '14' is not one of the ranks"),
        ("demons_and_thieves", "base: 5 | redeals: -1", "line 2 (redeals): '-1' is not a number"),
        (dw.GAMES["indian"], "t1: [4S]", "4S is on top"),
        (dw.GAMES["indian"], "t1: 5S [4S] 3S", "[4S] is face down above a face-up card"),
        ("canfield", "base: 5 | r: 4S", "4S would have filled the space"),
    ],
)
def test_an_impossible_position_names_the_line_and_the_card(rules, text, message):
    with pytest.raises(dw.PositionError, match=re.escape(message)):
        typed(rules, text)


def test_missing_cards_are_named():
    text = str(dw.deal("forty_devils", 1)).replace("t1: 3D ", "t1: ")
    with pytest.raises(dw.PositionError, match=r"Missing from the position: 3D\."):
        dw.Position.parse("forty_devils", text)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"waste": ["3D"]}, "waste: one 3D too many"),
        ({"waste": [7]}, "waste: 7 is not a card"),
        ({"waste": "3D"}, "waste: expected a list"),
        ({"tableau": [[]]}, "tableau: Forty Devils has 10 piles, not 1"),
        ({"foundations": [["2H"]]}, "foundations: 2H cannot start a foundation"),
        ({"foundations": [["AH", "2S"]]}, "foundations: 2S cannot lie on AH"),
        ({"redeals_left": None}, "redeals_left: unlimited redeals are left"),
        ({"redeals_left": "0"}, "redeals_left: expected a number"),
        ({"face_down": [9] * 10}, "tableau pile t1: 9 cards are face down"),
        ({"wast": []}, "Did you mean 'waste'?"),
    ],
)
def test_an_impossible_dict_names_the_pile_and_the_card(change, message):
    data = dw.deal("forty_devils", 1).to_dict() | change
    with pytest.raises(dw.PositionError, match=re.escape(message)):
        dw.Position.from_dict("forty_devils", data)


def test_a_position_draws_itself_with_names_as_text_and_hidden_cards_hidden():
    rules = dw.GAMES["demons_and_thieves"].replace(name="<script> & co")
    svg = ElementTree.fromstring(typed(rules, "base: 5 | t1: TH | r: KS QS")._repr_svg_())
    words = set(svg.itertext())
    assert {"<script> & co", "10", "Q"} <= words
    assert "K" not in words


def test_a_key_ignores_the_order_of_like_piles_and_nothing_else():
    def key(text, rules="rank_and_file"):
        return typed(rules, text).key

    assert len({key("t1: [2C] 9H | t2: 5S"), key("t4: 5S | t7: [2C] 9H")}) == 1
    assert key("t1: [2C] 9H") != key("t1: 2C 9H")
    assert key("t1: 9H | w: 2C") != key("t1: 9H | stock: rest 2C")
    assert key("t1: 9H", "forty_devils") != key("t1: 9H", "josephine")
    first, second, last = (key(f"base: 5 | t{n}: 9H", "demons_and_thieves") for n in (1, 2, 9))
    assert first == second != last
