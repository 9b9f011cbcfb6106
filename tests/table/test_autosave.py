"""Autosave, and the files that the board hands out."""

import base64
import threading

import pytest

import devils_widget as dw
from benchmarks.long_game import shuttling_game

from ..client import STOCK, Client, move
from ..history.test_record import everything
from ..positions import forty


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.json"


def test_autosave_resumes_the_game_its_options_its_tally_and_the_game_before(path):
    first = dw.Solitaire("forty_devils", autosave=path)
    four_colours = {"do": "option", "name": "four_colours", "on": True}
    Client(first).send(STOCK, {"do": "choose", "name": "canfield"}, STOCK, STOCK, four_colours)
    second = dw.Solitaire("forty_devils", autosave=path)
    assert everything(second.game) == everything(first.game) == everything(dw.Game.load(path))
    assert (second.four_colours, second.view["tally"]) == (True, {"played": 2, "won": 0})
    assert [words for _, words in second.view["aside"]] == [w for _, w in first.view["aside"]]


def test_asking_for_another_deal_puts_the_saved_game_aside(path):
    dw.Solitaire("forty_devils", 7, autosave=path).game.play("draw")
    widget = dw.Solitaire("forty_devils", 8, autosave=path)
    assert widget.position == dw.deal("forty_devils", 8)
    assert widget.view["aside"][0][1] == "Forty Devils, deal 7, move 1"


def test_a_game_that_is_handed_over_is_not_replaced_by_the_file_s(path):
    dw.Solitaire("forty_devils", 7, autosave=path)
    game = dw.Game(dw.deal("forty_devils", 7))
    game.play("draw")
    assert dw.Solitaire(game, autosave=path).game is game


def test_a_long_game_is_autosaved_in_the_background(path):
    dw.Solitaire(shuttling_game(3000), autosave=path).game.undo()
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join()
    assert len(dw.Game.load(path).moves) == 2999


def test_a_file_that_cannot_be_read_is_never_overwritten(path):
    path.write_text("my thesis")
    widget = dw.Solitaire(autosave=path)
    Client(widget).send(STOCK)
    assert "cannot be read" in widget.view["trouble"]
    assert path.read_text() == "my thesis"


def test_a_file_that_something_else_changed_is_not_overwritten(path):
    widget = dw.Solitaire(autosave=path)
    path.write_text("another table")
    widget.game.play("draw")
    assert "something else" in widget.view["trouble"]
    assert path.read_text() == "another table"


def test_a_failed_autosave_shows_until_one_succeeds(tmp_path):
    widget = dw.Solitaire(autosave=tmp_path / "missing" / "game.json")
    assert "Not saved" in widget.view["trouble"]
    (tmp_path / "missing").mkdir()
    widget.game.play("draw")
    assert widget.view["trouble"] is None


def test_what_the_board_hands_out_reads_back():
    widget = dw.Solitaire("forty_devils", 1)
    client = Client(widget)
    client.send(move("t8-t4"), STOCK)

    def fetched(kind):
        client.send({"do": "fetch", "kind": kind})
        return widget.view["parcel"]["text"]

    assert dw.Position.parse("forty_devils", fetched("position")) == widget.position
    copy = dw.Game(widget.game.start)
    copy.add_line(fetched("moves"))
    copy.goto(2)
    assert copy.moves == widget.game.moves
    data = base64.b64encode(fetched("game").encode("utf-16")).decode()
    client.send({"do": "new"}, {"do": "open", "name": "a.json", "data": data})
    assert everything(widget.game) == everything(copy)
    assert "Cannot open 'a.json'" in client.send({"do": "open", "name": "a.json", "data": "e30="})


def test_a_win_counts_once_and_the_solver_s_not_at_all():
    last = forty("t1: KH | f: rest")
    widget = dw.Solitaire(last)
    Client(widget).send(move("t1-f"), {"do": "undo"}, {"do": "redo"})
    assert widget.view["tally"] == {"played": 1, "won": 1}
    watched = dw.Solitaire(dw.solve(last))
    watched.game.redo()
    assert watched.view["tally"] == {"played": 0, "won": 0}
