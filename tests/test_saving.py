"""Saved games and autosave."""

import base64
import json
import os
import threading

import pytest

import devils_widget as dw
from benchmarks.long_game import shuttling_game

from .positions import forty
from .test_widget import STOCK, Client, move


def everything(game):
    nodes = [
        (n.position, n.parent, n.move, n.redo, n.note, n.score, n.line_name, n.remark, n.is_joined)
        for n in game._nodes
    ]
    return nodes, game.moves, game._line[-1].index, game.start.number, game.start.rules.name


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def game():
    rules = dw.GAMES["forty_devils"].replace(name="Mine ♥ <b>", redeals=None)
    game = dw.Game(dw.deal(rules, 10**19 + 1))
    game.comment = "At the start"
    game.add_line("draw {é} draw [2.5] draw", name="A")
    game.goto(1)
    game.add_line("t1-t1", partial=True)
    while len(game.position.legal_moves()) < 2:
        game.play("draw")
    game.play(game.position.legal_moves()[0])
    game.undo()
    game.play("draw")
    game.goto(1)
    return game


def test_a_saved_game_comes_back_whole(game, path):
    game.save(path)
    assert everything(dw.Game.load(path)) == everything(game)


def test_format_1_reads_as_it_always_will(path):
    text = "t1: KH QH | t2: KS | f: rest"
    rules = {"name": "Two", "decks": 1, "tableau": [{"cards": 1}, {"cards": 1}]}
    start = dw.Position.parse(
        dw.Rules(decks=1, tableau=[dw.PileRule(cards=1)] * 2), text.replace("|", "\n")
    ).to_dict()
    moves = ["t1-f", {"move": "t1-f", "joined": True}, {"move": "t2-f", "after": 0, "note": "n"}]
    record = {"format": "devils-widget game", "version": 1, "rules": rules, "start": start}
    path.write_text(json.dumps(record | {"moves": moves, "cursor": 3}))
    game = dw.Game.load(path)
    assert (game.moves, game.comment, game.undo(), game.branches) == (
        ["t2-f"],
        "n",
        "t2-f",
        ["t1-f", "t2-f"],
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_game_that_an_editor_saved_again_reads_the_same(game, path, encoding):
    game.save(path)
    text = f"My best game\n```json\n{path.read_text(encoding='utf-8')}```\n".replace(
        '"TH"', '"10♥"'
    )
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert everything(dw.Game.load(path)) == everything(game)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer format"),
        ({"format": "other"}, "not a devils-widget game"),
        ({"moves": ["draw", "t1-t1"]}, "Move 2, 't1-t1'"),
        ({"moves": [{"move": "draw", "after": 5}]}, "not an earlier one"),
        ({"moves": ["draw"] * 200_001}, "limit is 200,000"),
        ({"cursor": 99}, "'cursor' is 99"),
        ({"rules": {"tableau": [{"cards": 1}], "decks": 999}}, "decks must be"),
        ({"note": json.loads("[" * 30 + "]" * 30)}, "nested"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_place(game, path, change, words):
    game.save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(dw.PositionError, match=f"game.json: .*{words}"):
        dw.Game.load(path)


def test_a_failed_write_leaves_the_old_file_and_no_litter(game, path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        game.save(path)
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [(path.name, "old")]


def test_a_game_of_50_000_moves_saves_loads_and_shows(path):
    shuttling_game(50_000).save(path)
    assert dw.Solitaire(dw.Game.load(path)).view["history"]["cursor"] == 50_000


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
