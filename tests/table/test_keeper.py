"""A cell that is run again. tests/browser/test_running_again.py has a real kernel do it."""

from itertools import count
from types import SimpleNamespace

import pytest

import devils_widget as dw
from devils_widget.table import keeper

from ..client import STOCK, Client
from ..positions import forty


@pytest.fixture
def run(monkeypatch):
    """Starts a run of a cell, as a kernel would see it."""
    runs = count()
    monkeypatch.setattr(keeper, "_cells", {})

    def run(cell, code="w"):
        metadata = {"cellId": cell} if cell else {}
        request = {
            "header": {"msg_id": next(runs)},
            "metadata": metadata,
            "content": {"code": code},
        }
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
        monkeypatch.setattr(keeper, "get_ipython", lambda: shell)

    return run


def played(number, **options):
    widget = dw.Solitaire("forty_devils", number, **options)
    Client(widget).send(STOCK)
    return widget


def earlier(widget):
    return [words.removeprefix("Forty Devils, ") for _, words in widget.view["aside"]]


def test_a_new_table_offers_the_games_of_all_that_its_cell_made_before(run):
    run("a")
    first = played(1)
    run("a", "edited")
    played(2).close()
    run("a")
    dw.Solitaire("forty_devils", 3)
    run("a")
    widget = dw.Solitaire("forty_devils", 1)
    assert (widget.game.moves, earlier(widget)) == ([], ["deal 1, move 1", "deal 2, move 1"])
    Client(widget).send({"do": "resume", "game": widget.view["aside"][0][0]})
    assert widget.game is first.game


def test_each_table_of_a_cell_replaces_its_own_and_none_of_another_cell(run):
    run("a")
    played(1), played(2)
    run("b")
    assert earlier(played(3)) == []
    run("a")
    assert earlier(dw.Solitaire()) == ["deal 1, move 1"]  # and then the cell fails
    run("a")
    assert [earlier(dw.Solitaire()) for _ in range(2)] == [["deal 1, move 1"], ["deal 2, move 1"]]


def test_a_cell_that_has_no_name_is_known_by_its_code(run):
    run(None, "one")
    played(1)
    run(None, "two")
    assert earlier(dw.Solitaire()) == []
    run(None, "one")
    assert earlier(dw.Solitaire()) == ["deal 1, move 1"]


def test_a_game_that_the_cell_makes_again_is_not_listed_twice(run):
    for _ in range(3):
        run("a")
        game = dw.Game(forty("t1: KH QH | f: rest"))
        game.add_line("t1-f t1-f")
        assert len(dw.Solitaire(game).record) == 1


def test_a_game_that_is_handed_over_again_keeps_its_result(run):
    run("a")
    game = played(1).game
    run("a")
    assert [(each.open(), each.result) for each in dw.Solitaire(game).record] == [
        (game, "unfinished")
    ]


def test_adding_autosave_to_a_cell_saves_the_game_that_was_on_its_table(run, tmp_path):
    run("a")
    played(1)
    for cell in "aab":
        run(cell)
        assert earlier(dw.Solitaire(autosave=tmp_path / "table.json")) == ["deal 1, move 1"]
