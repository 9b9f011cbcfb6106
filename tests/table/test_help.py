"""Hints on the board, the light, winnable deals, and "Where did I go wrong?"."""

import threading
from types import SimpleNamespace

import pytest

import devils_widget as dw
from devils_widget.table.verdicts import turning_point

from ..client import Client
from ..positions import BLOCKED, forty, typed
from ..solver.endgames import SMALL_GAMES

# Moving the king to the space leaves the queen's pile stuck for good.
TRAP = typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest")


def settle():
    while jobs := [each for each in threading.enumerate() if each.name == "devils-widget solver"]:
        jobs[0].join(120)


def test_a_hint_is_shown_only_for_the_position_that_it_was_asked_for():
    widget = dw.Solitaire(forty("t1: 5C AH"))
    Client(widget).send({"do": "hint"})
    settle()
    assert widget.view["hint"]["move"] == ("t1", 1, "f1")
    widget.game.play("draw")
    assert widget.view["hint"] is None


def lose(widget):
    widget.game.play("w-f")
    widget.game.play("w-t2")


def test_the_light_follows_the_game():
    widget = dw.Solitaire(TRAP, light=True)
    settle()
    assert widget.light_view["state"] == "winnable"
    lose(widget)
    settle()
    assert (widget.light_view["state"], widget.light_view["node"]) == ("unwinnable", 2)
    assert widget.game.branches == []


def test_the_move_that_lost_is_found_and_the_win_is_offered():
    widget = dw.Solitaire(TRAP)
    lose(widget)
    client = Client(widget)
    client.send({"do": "review"})
    settle()
    assert widget.view["solver"]["elsewhere"].startswith("Move 2 lost the game.")
    assert [row.get("mark") for row in widget._table._rows[:3]] == [
        None,
        "winnable",
        "lost",
    ]
    client.send({"do": "answer"}, {"do": "last"})
    assert widget.position.is_won


@pytest.mark.parametrize(("won", "lost"), [(-1, 0), (-1, 30), (29, 30), (4, 20), (-1, 7), (11, 12)])
def test_the_turning_point_claims_no_more_than_was_shown(won, lost):
    game = dw.Game(dw.deal("forty_devils", 1))
    game.add_line("draw " * 29)

    def oracle(node, seconds):
        verdict = "winnable" if node.depth <= won else "unknown"
        return SimpleNamespace(verdict="unwinnable" if node.depth >= lost else verdict, moves=[])

    assert turning_point(game._line, oracle, 60) == (won, lost)


def test_a_winnable_deal_comes_from_python_and_from_the_board():
    assert dw.solve(dw.winnable_deal("canfield"), nodes=10**6).verdict == "winnable"
    widget = dw.Solitaire(forty(BLOCKED))
    Client(widget).send({"do": "winnable"})
    settle()
    assert dw.solve(widget.position, nodes=10**6).verdict == "winnable"
    with pytest.raises(TimeoutError, match="no winnable deal"):
        dw.winnable_deal(dw.Rules(tableau=[dw.PileRule(cards=90)]), seconds=0.05)
