"""Saved games."""

import json
import os
import sys
from pathlib import Path

import pytest

import devils_widget as dw
from benchmarks.long_game import shuttling_game


def everything(game):
    def index(node):
        return node and node.index

    def words(node):
        return node.note, node.score, node.line_name, node.remark, node.fault, node.is_main

    nodes = [
        (n.position, index(n.parent), n.move, index(n.followed), n.is_joined, *words(n))
        for n in game.nodes
    ]
    return nodes, game.moves, game.tip.index, game.start.number, game.start.rules.name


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


@pytest.mark.slow
def test_a_game_of_50_000_moves_saves_loads_and_shows(path):
    shuttling_game(50_000).save(path)
    assert dw.Solitaire(dw.Game.load(path)).view["history"]["cursor"] == 50_000


def test_a_game_that_the_first_release_saved_opens_whole_and_plays_on(path):
    game = dw.Game.load(Path(__file__).parents[1] / "released" / "game-1.json")
    assert (game.start.number, game.moves, game.root.note) == (1, ["t8-t4", "draw"], "Début ♥")
    assert [(node.note, node.score, node.line_name) for node in game.line[1:]] == [
        ("frees the nine", None, "Mine"),
        (None, 0.75, "Mine"),
        (None, None, "Mine"),
    ]
    assert game.nodes[-1].fault == ("Step 3, t1-t1: 7♦ is already there.", "Broken")
    game.play("draw")
    game.save(path)
    assert everything(dw.Game.load(path)) == everything(game)


@pytest.mark.parametrize(
    "words",
    [
        "[{" * 300_000,
        "," * 3_100_000,
        "\ud800\0",
        "```\n",
        "日本語" * 5000,
        1e308,
        -sys.float_info.max,
    ],
    ids=["brackets", "commas", "no text", "fence", "no ascii", "large", "least"],
)
def test_whatever_is_written_loads(game, path, words):
    game.add_line([("draw", words)])
    game.save(path)
    assert everything(dw.Game.load(path)) == everything(game)


def test_a_game_too_large_to_load_does_not_replace_a_good_file(game, path):
    game.save(path)
    before = path.read_bytes()
    game.comment = "é" * 10_000_001
    with pytest.raises(dw.InputError, match=r"not saved.*20 MB"):
        game.save(path)
    assert path.read_bytes() == before
