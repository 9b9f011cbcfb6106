import json
import re

import pytest

import devils_widget as dw
from devils_widget import solvitaire

from ..positions import forty, typed

CANFIELD = dw.GAMES["canfield"].replace(groups="run")
EXPRESSIBLE = ["forty_devils", "streets", "lucas", "rank_and_file", "canfield", "double_canfield"]


def ends_in_a_win(game):
    while game.redo():
        pass
    return game.position.is_won


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (CANFIELD, "canfield-won-a.txt"),
        (CANFIELD, "canfield-won-b.txt"),
        ("forty_devils", "forty-easy-won.txt.gz"),
    ],
)
def test_real_solutions_become_winning_lines(shared, rules, name):
    assert ends_in_a_win(solvitaire.read_solution(rules, shared(f"solvitaire/{name}")))


def test_a_solution_can_keep_the_piles_of_its_deal(shared):
    start = solvitaire.read_deal(CANFIELD, shared("solvitaire/canfield-deal-only.json"))
    game = solvitaire.read_solution(CANFIELD, shared("solvitaire/canfield-won-a.txt"), start=start)
    assert (game.start.tableau[0], game.start.base, ends_in_a_win(game)) == (("TH",), 2, True)


def test_output_copied_from_a_terminal_reads_the_same(shared):
    text = shared("solvitaire/canfield-won-a.txt").read_text()
    for variant in (text.expandtabs(), text.lower().replace("\n", "\r\n\r\n").encode("utf-16")):
        assert ends_in_a_win(solvitaire.read_solution(CANFIELD, variant))


def test_its_verdict_is_reported_as_its_own(shared):
    output = shared("solvitaire/canfield-lost.txt")
    game = solvitaire.read_solution(CANFIELD.replace(build_on_base=False), output)
    assert game.node.remark.endswith("Solvitaire reports: unsolvable.")
    assert dw.solve(game.start, nodes=10**7).verdict == "unwinnable"
    # Our Canfield wins this deal, by laying a jack on a queen, which is the base.
    assert (
        dw.solve(solvitaire.read_solution(CANFIELD, output).start, nodes=10**7).verdict
        == "winnable"
    )
    with pytest.warns(UserWarning, match="base rank"):
        solvitaire.write_rules(CANFIELD)


def test_a_solution_under_other_rules_names_the_board(shared):
    with pytest.raises(dw.PositionError, match=r"board at line \d+: no legal move"):
        solvitaire.read_solution(
            CANFIELD.replace(build="suit"), shared("solvitaire/canfield-won-a.txt")
        )


def test_boards_that_hide_cards_need_the_deal():
    rules = dw.Rules(decks=1, tableau=[dw.PileRule(cards=2, face_down=1)] * 2)
    start = typed(rules, "t1: [KH] QH | f: rest")
    text = "===\n".join(
        f"--- Tableau Piles ---\n{rows}\n" for rows in ("[]\t##\n\tQH", "KH\t[]", "[]\t[]")
    )
    assert ends_in_a_win(solvitaire.read_solution(rules, text, start=start))
    with pytest.raises(dw.PositionError, match="start="):
        solvitaire.read_solution(rules, text)


@pytest.mark.parametrize("name", EXPRESSIBLE)
def test_a_deal_is_written_as_its_schema_asks_and_reads_back(name):
    position = dw.deal(name, 5).play("draw")
    text = solvitaire.write_deal(position)
    assert solvitaire.read_deal(name, text) == position
    cards = re.findall(r'"(\w{2,3})"', text)
    assert all(re.fullmatch(r"([2-9AJQKajqk]|10)[CDHScdhs]", card) for card in cards)
    rules = json.loads(solvitaire.write_rules(dw.GAMES[name].replace(build_on_base=False)))
    assert rules["stock"]["size"] == len(dw.deal(name, 5).stock)


def test_ranks_may_be_numbers():
    text = solvitaire.write_deal(dw.deal("forty_devils", 1))
    for letter, number in zip("AJQK", ("1", "11", "12", "13"), strict=True):
        text = text.replace(f'"{letter}', f'"{number}')
    assert solvitaire.read_deal("forty_devils", text) == dw.deal("forty_devils", 1)


def test_a_missing_card_is_not_taken_to_be_home():
    text = solvitaire.write_deal(dw.deal("forty_devils", 1)).replace('"AS", ', "", 1)
    with pytest.raises(dw.PositionError, match="AS is missing"):
        solvitaire.read_deal("forty_devils", text)


def test_what_it_cannot_express_is_refused_with_the_reason():
    with pytest.raises(dw.InputError, match="all piles one rule"):
        solvitaire.write_rules("demons_and_thieves")
    with pytest.raises(dw.InputError, match="one foundation a suit"):
        solvitaire.write_deal(forty("f: AH AH"))
