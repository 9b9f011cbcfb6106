"""Free cells in Solvitaire's forms."""

import json

import pytest

import devils_widget as dw
from devils_widget import solvitaire

from ..positions import typed

RULES = dw.GAMES["bakers_game"].replace(piles=1, cells=2)


def board(home, cells, *pile):
    rows = "\n".join(pile) or "[]"
    return (
        f"--- Foundations ---\nKC\tKD\tKS\t{home}\n--- Cells ---\n{cells}\n"
        f"--- Tableau Piles ---\n{rows}\n===\n"
    )


def test_a_solution_goes_through_the_cells():
    boards = [
        board("JH", "[]\t[]", "QH", "KH"),
        board("JH", "[]\tKH", "QH"),
        board("QH", "[]\tKH"),
        board("KH", "[]\t[]"),
    ]
    game = solvitaire.read_solution(RULES, "".join(boards))
    assert [node.move for node in game.nodes[1:]] == ["t1-c1", "t1-f", "c1-f"]


def test_a_card_in_a_cell_is_read_but_cannot_be_written():
    text = json.dumps(
        {"cells": ["KH", "QH"], "tableau piles": [["JH"]], "foundations": ["KC", "KD", "KS", "10H"]}
    )
    position = solvitaire.read_deal(RULES, text)
    assert position == typed(RULES, "t1: JH | c1: KH | c2: QH | f: rest")
    with pytest.raises(dw.PositionError, match="no cell for QH"):
        solvitaire.read_deal(RULES.replace(cells=1), text)
    with pytest.raises(dw.InputError, match="no place for a card in a free cell"):
        solvitaire.write_deal(position)


def test_rules_that_begin_with_their_cells_are_no_notebook():
    text = '{"cells": {"count": 4}, "tableau piles": {"build policy": "red-black"}}'
    assert solvitaire.read_rules(text).name == "FreeCell"
