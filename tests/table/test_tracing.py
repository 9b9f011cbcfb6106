"""A trace on the table."""

import array
import base64

import pytest

import devils_widget as dw
from devils_widget.table import tracing

from ..client import Client
from ..history.test_trace import ENDING, search
from ..positions import forty


def column(widget, name, code="i"):
    return [*array.array(code, base64.b64decode(widget.trace_view[name]))]


def test_the_table_opens_on_the_win_with_the_first_moves_as_arrows():
    trace = search(forty(ENDING))
    widget = dw.Solitaire(trace)
    assert widget.game.tip.moves == trace.winning_moves
    assert column(widget, "parents") == [*trace.to_frame().parent]
    spot = widget.view["spot"]
    assert spot["words"] == "Node 0: winning, 17 moves tried, the top 8 shown."
    scores = [branch["score"] for branch in spot["branches"]]
    assert scores == [102] + [101] * 7


def test_looking_at_any_node_shows_it_with_its_note():
    trace = dw.Trace(start := forty(ENDING))
    trace.add(start, "t1-t3", 2.5)
    trace.add(start, "t1-t4", note="<b>again</b>")
    trace.add(start.play("t1-t3"), "t1-f", -1e9)
    widget = dw.Solitaire(trace)
    client = Client(widget)
    client.send({"do": "look", "place": 2})
    assert widget.position == start.play("t1-t4")
    assert widget.view["spot"]["words"] == "Node 2: repeat. <b>again</b>"
    client.send({"do": "look", "place": 3})
    assert [node.score for node in widget.game.line] == [None, 2.5, -1e9]
    assert column(widget, "shades", "B") == [0, 255, 0, 1]
    widget.game.play("t3-f")
    assert widget.view["spot"] == {
        "place": None,
        "words": "The search did not come this way.",
        "branches": [],
    }


def test_a_large_tree_is_sampled_and_says_so_but_keeps_its_win(monkeypatch):
    monkeypatch.setattr(tracing, "MOST_NODES_DRAWN", 20)
    trace = search(forty(ENDING))
    widget = dw.Solitaire(trace)
    parents = column(widget, "parents")
    assert len(parents) <= 20 + 4 < len(trace)
    assert all(parent < place for place, parent in enumerate(parents))
    assert "samples one node in" in widget.trace_view["summary"]
    winning = [place for place, kind in enumerate(column(widget, "kinds", "B")) if kind == 4]
    Client(widget).send({"do": "look", "place": winning[-1]})
    assert widget.position.is_won


def test_the_tree_goes_with_its_game_and_comes_back_with_it():
    widget = dw.Solitaire(search(forty(ENDING)))
    client, game = Client(widget), widget.game
    client.send({"do": "new"})
    assert widget.view["spot"] is None
    assert "another search" in client.send({"do": "look", "place": 1})
    widget.game = game
    assert widget.view["spot"]["place"] == 0


def test_a_trace_that_grows_leaves_its_table_as_it_was():
    trace = dw.Trace(start := forty(ENDING))
    widget = dw.Solitaire(trace)
    trace.add(start, "t2-f")
    assert len(trace) == 2
    widget.game.play("t2-f")
    assert widget.view["spot"]["place"] is None
    with pytest.raises(dw.InputError, match="A Trace has its cards already"):
        dw.Solitaire(trace, 3)
