from itertools import count

import pytest

import devils_widget as dw
from devils_widget.analysis import difficulty
from devils_widget.analysis.fair_play import fair_wins
from devils_widget.base.steps import run


@pytest.fixture(autouse=True)
def deals_come_in_order(monkeypatch):
    monkeypatch.setattr(difficulty, "random_number", count(1).__next__)


@pytest.mark.parametrize(
    ("level", "wins"), [("easy", {6, 7, 8}), ("medium", {2, 3, 4, 5}), ("hard", {0})]
)
def test_a_deal_is_winnable_and_as_hard_as_was_asked(level, wins):
    start = dw.winnable_deal("forty_devils_strict", difficulty=level, seconds=300)
    assert run(fair_wins(start, difficulty.PLAYERS)) in wins
    assert dw.solve(start, nodes=100_000).verdict == "winnable"


def test_where_no_deal_is_so_hard_it_says_so(capsys, monkeypatch):
    rules = dw.Rules(decks=1, tableau=[dw.PileRule(cards=0)] * 32, redeals=None)
    monkeypatch.setattr(difficulty, "_MOST_GRADED", 2)
    dw.winnable_deal(rules, difficulty="hard", seconds=300)
    assert "was hard, so this is the nearest. It is easy: 8 of 8" in capsys.readouterr().err


def test_an_unknown_difficulty_is_refused():
    with pytest.raises(dw.InputError, match="'easy', 'medium', 'hard' or None, not 'brutal'"):
        dw.winnable_deal("forty_devils", difficulty="brutal")
