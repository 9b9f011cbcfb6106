import pytest

import devils_widget as dw
from devils_widget import solvitaire

from ..positions import typed

CANFIELD = dw.GAMES["canfield"].replace(groups="run")
TWO_PILES = dw.Rules(decks=1, tableau=[dw.PileRule(cards=2, face_down=1)] * 2)


def printed(*tableaux, home="QH\tKC\tKD\tKS", outcome=None):
    boards = (
        f"--- Foundations ---\n{home}\n--- Tableau Piles ---\n{rows}\n===\n" for rows in tableaux
    )
    return "".join(boards) + (f"Solution Type: {outcome}\n" if outcome else "")


def moves_of(game):
    return [str(node.move) for node in game.line if node.move]


def ends_in_a_win(game):
    while game.redo():
        pass
    return game.position.is_won


@pytest.mark.slow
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
    with pytest.raises(dw.InputError, match="base rank"):
        solvitaire.write_rules(CANFIELD)


def test_a_solution_under_other_rules_names_the_board(shared):
    with pytest.raises(dw.PositionError, match=r"board at line \d+: no legal move"):
        solvitaire.read_solution(
            CANFIELD.replace(build="suit"), shared("solvitaire/canfield-won-a.txt")
        )


def test_the_deal_supplies_hidden_cards_in_any_order_of_the_piles():
    start = typed(TWO_PILES, "t1: [KH] QH | f: rest")
    text = printed("[]\t##\n\tQH", "KH\t[]", "[]\t[]")
    assert ends_in_a_win(solvitaire.read_solution(TWO_PILES, text, start=start))


def test_a_hidden_card_is_taken_from_the_board_on_which_it_turns_up():
    text = printed("[]\t##\n\tQH", "[]\tKH", "[]\t[]", home="JH\tKC\tKD\tKS")
    game = solvitaire.read_solution(TWO_PILES, text)
    assert game.start == typed(TWO_PILES, "t2: [KH] QH | f: rest")
    assert moves_of(game) == ["t2-f", "t2-f"]


def test_a_card_that_never_turns_up_needs_the_deal():
    with pytest.raises(dw.PositionError, match=r"never turn up.*start="):
        solvitaire.read_solution(TWO_PILES, printed("[]\t##\n\tQH", outcome="timed-out"))


def test_piles_that_look_alike_are_told_apart_by_their_places():
    rules = dw.Rules(tableau=[dw.PileRule(cards=3, face_down=2)] * 2)
    start = typed(rules, "t1: [KS] [KC] KH | t2: [KD] [KC] KH | f: rest")
    text = printed("##\t##\n##\t##\nKH\tKH", "##\t##\n##\tKC\nKH", "##\tKD\n##\nKH")
    assert moves_of(solvitaire.read_solution(rules, text, start=start)) == ["t2-f", "t2-f"]


def test_a_card_goes_to_the_space_that_the_board_shows():
    rules = dw.Rules(decks=1, tableau=[dw.PileRule(cards=2)] * 3)
    text = printed("QH\t[]\t[]\nKH", "QH\t[]\tKH", home="JH\tKC\tKD\tKS")
    assert moves_of(solvitaire.read_solution(rules, text)) == ["t1-t3"]


def test_a_win_in_one_move_is_printed_as_one_board():
    assert ends_in_a_win(solvitaire.read_solution(TWO_PILES, printed("KH\t[]", outcome="solved")))


def test_a_claimed_win_that_the_boards_do_not_show_is_only_reported():
    text = printed("QH\tKH", home="JH\tKC\tKD\tKS", outcome="solved")
    game = solvitaire.read_solution(TWO_PILES, text)
    assert game.node.remark == "The output ends here, short of a win. Solvitaire reports: solved."


def test_the_results_of_several_deals_are_not_run_together():
    with pytest.raises(dw.PositionError, match="results of 2 deals"):
        solvitaire.read_solution(TWO_PILES, printed("KH\t[]", outcome="timed-out") * 2)
