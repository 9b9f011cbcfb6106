"""The record of games played."""

import base64
import json

import pytest

import devils_widget as dw

from ..client import STOCK, Client, move
from ..positions import forty
from ..wins import WINS

LAST_TWO = forty("t1: KH QH | f: rest")
NOTHING = {"played": 0, "won": 0}


def play_on_board(widget, client, moves):
    for each in moves.split():
        made = move(each, widget.game.node.index, game=widget.view["game"]["id"])
        assert client.send(STOCK if each == "draw" else made) is None


def test_a_win_counts_once_and_by_its_shortest_line():
    widget = dw.Solitaire(LAST_TWO)
    client = Client(widget)
    play_on_board(widget, client, "t1-t2 t2-f t1-f")
    client.send({"do": "undo"}, {"do": "redo"}, {"do": "first"}, {"do": "finish"})
    assert widget.view["tally"] == {"played": 1, "won": 1}
    assert widget.record.stats == {"Forty Devils, own positions": (1, 1, 1, 2)}


def test_stepping_through_a_line_or_opening_a_won_file_is_no_game():
    game = dw.Game(LAST_TWO)
    game.add_line("t1-f t1-f")
    widget = dw.Solitaire(game)
    client = Client(widget)
    client.send({"do": "last"})
    data = base64.b64encode(json.dumps(game.to_dict()).encode()).decode()
    client.send({"do": "open", "name": "won.json", "data": data})
    assert (widget.position.is_won, widget.view["tally"]) == (True, NOTHING)


def test_making_only_the_last_move_of_a_line_is_no_win():
    widget = dw.Solitaire(LAST_TWO)
    widget.game.play("t1-f")
    play_on_board(widget, Client(widget), "t1-f")
    assert (widget.record[0].result, widget.view["tally"]["won"]) == ("helped", 0)


def test_a_win_that_spans_a_restart_counts(tmp_path):
    for _ in range(2):
        widget = dw.Solitaire(LAST_TWO, autosave=tmp_path / "table.json")
        play_on_board(widget, Client(widget), "t1-f")
    assert dw.Solitaire(autosave=tmp_path / "table.json").record[0].result == "won"


@pytest.mark.parametrize(
    ("games", "streak"), [("ww", 2), ("wwu", 2), ("wuw", 1), ("wuu", 0), ("u", 0)]
)
def test_a_game_that_is_left_unfinished_ends_a_streak(games, streak):
    widget = dw.Solitaire(LAST_TWO)
    client = Client(widget)
    for game in games:
        play_on_board(widget, client, "t1-f t1-f" if game == "w" else "t1-f")
        client.send({"do": "retry", "game": 0})
    (stats,) = widget.record.stats.values()
    assert (stats.played, stats.won, stats.streak) == (len(games), games.count("w"), streak)


def test_the_record_lists_each_kind_of_game_and_converts():
    number, moves = WINS["forty_devils"]
    widget = dw.Solitaire("forty_devils", number)
    client = Client(widget)
    play_on_board(widget, client, moves)
    widget.game = dw.Game(dw.deal(dw.GAMES["canfield"].replace(name="<b>"), 10**19 + 1))
    client.send(STOCK, {"do": "new"})
    length = len(moves.split())
    assert widget.record.stats == {"Forty Devils": (1, 1, 1, length), "<b>": (1, 0, 0, None)}
    assert "<b>" not in widget.record._repr_html_()
    frame = widget.record.to_frame()
    assert frame.drop(columns=["date", "accuracy"]).to_numpy().tolist() == [
        ["Forty Devils", number, "won", length],
        ["<b>", 10**19 + 1, "unfinished", 1],
    ]
    assert frame.date.is_monotonic_increasing
