import json

import pytest

import devils_widget as dw
from devils_widget import solvitaire

pytestmark = pytest.mark.filterwarnings("error")

FORTY, CANFIELD = dw.GAMES["forty_devils"], dw.GAMES["canfield"]
ITS_CANFIELD = CANFIELD.replace(groups="run", build_on_base=False)
FROM_TWOS = ITS_CANFIELD.replace(base=2, deal_bases=True)


def written(rules, **options):
    return json.loads(solvitaire.write_rules(rules, **options))


def written_with_warning(rules, pattern):
    with pytest.warns(UserWarning, match=pattern) as caught:
        data = written(rules)
    assert len(caught) == 1
    return data


def test_every_rule_is_written_under_its_key():
    assert written(ITS_CANFIELD) == {
        "tableau piles": {
            "count": 4,
            "build policy": "red-black",
            "spaces policy": "auto-reserve-then-any",
            "move built group": "yes",
            "face up cards": "all",
        },
        "foundations": {"initial cards": "one", "base card": "random"},
        "stock": {"size": 34, "deal count": 3, "redeal": True},
        "reserve": {"size": 13, "stacked": True},
        "two decks": False,
    }


@pytest.mark.parametrize(
    "name",
    [
        "forty_devils",
        "josephine",
        "streets",
        "limited",
        "lucas",
        "maria",
        "rank_and_file",
        "klondike",
        "freecell",
        "bakers_game",
    ],
)
def test_a_game_that_it_plays_exactly_has_no_warning_and_reads_back(name):
    rules = solvitaire.read_rules(solvitaire.write_rules(name))
    assert (rules, rules.name) == (dw.GAMES[name], dw.GAMES[name].name)


@pytest.mark.parametrize(
    ("rules", "lacks", "cure"),
    [
        (CANFIELD, "only whole piles.*base rank", "groups='run', build_on_base=False"),
        (ITS_CANFIELD.replace(groups="whole"), "only whole piles", "groups='run'"),
        (ITS_CANFIELD.replace(build_on_base=True), "base rank", "build_on_base=False"),
        (FORTY.replace(groups="whole"), "only single cards", "groups='run'"),
        (FORTY.replace(wrap=True), "base rank", "build_on_base=False"),
    ],
)
def test_a_game_with_fewer_moves_is_refused_with_them_and_the_rules_that_lose_none(
    rules, lacks, cure
):
    words = rf"{lacks}.*winnable deal unsolvable.*replace\({cure}\).*fewer_moves=True"
    with pytest.raises(dw.InputError, match=words):
        solvitaire.write_rules(rules)
    with pytest.raises(dw.InputError, match=words):
        solvitaire.write_deal(dw.deal(rules, 1))


def test_one_card_or_the_whole_pile_is_never_widened_to_any_run():
    groups = [
        written(rules, fewer_moves=True)["tableau piles"]["move built group"]
        for rules in (CANFIELD, FORTY.replace(groups="whole"))
    ]
    assert groups == ["whole-pile", "no"]


def test_a_fixed_base_is_written_as_random_so_that_it_is_taken_from_the_deal():
    data = written_with_warning(FROM_TWOS, "makes itself.*random base")
    assert data["foundations"]["base card"] == "random"


@pytest.mark.parametrize(
    "rules", ["number_ten", FORTY.replace(tableau=[dw.PileRule(cards=n) for n in (1, 9)])]
)
def test_any_pile_sizes_and_face_down_cards_are_written_though_it_would_not_deal_them(rules):
    data = written_with_warning(rules, "from write_deal.*other pile sizes")
    assert data["tableau piles"]["face up cards"] == ("top" if rules == "number_ten" else "all")


def test_a_triangle_is_written_as_a_diagonal_deal():
    rules = FORTY.replace(tableau=[dw.PileRule(cards=n + 1, face_down=n) for n in range(7)])
    assert written(rules)["tableau piles"]["diagonal deal"] is True


def test_rules_that_never_come_into_play_are_no_obstacle():
    no_stock = dw.Rules(decks=1, tableau=[dw.PileRule(cards=13)] * 4)
    assert written(no_stock.replace(redeals=2, strict_draw=True)) == written(no_stock)
    assert written(FORTY.replace(wrap=True, build_on_base=False)) == written(FORTY)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("forty_devils_strict", "no strict draw"),
        ("demons_and_thieves", "all piles one rule; it has no redeal, or no limit"),
        ("indian", "any other suit"),
        ("sixty_thieves", "one deck or two"),
        ("red_and_black", "foundations only in suit"),
        ("storehouse", "no redeal, or no limit"),
        (CANFIELD.replace(wrap=False), "a king on an ace"),
        (FROM_TWOS.replace(deal_bases=False), "ignores a fixed base"),
        (FROM_TWOS.replace(decks=2), "ignores a fixed base"),
        (dw.GAMES["limited"].replace(draw=64), "hang on drawing 64"),
    ],
)
def test_what_it_cannot_play_is_refused_by_both_writers_with_the_reason(rules, reason):
    with pytest.raises(dw.InputError, match=reason):
        solvitaire.write_rules(rules)
    with pytest.raises(dw.InputError, match=reason):
        solvitaire.write_deal(dw.deal(rules, 1))


def test_cards_that_may_be_taken_back_are_its_removable_foundations():
    rules = dw.GAMES["klondike"].replace(take_back=True)
    assert written(rules)["foundations"]["removable"] is True
    assert dw.solvitaire.read_rules(written(rules)) == rules
