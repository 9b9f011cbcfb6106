"""Paste on the table."""

import pytest

import devils_widget as dw

from ..client import STOCK, Client, move


@pytest.fixture
def widget():
    return dw.Solitaire("forty_devils", 1)


def paste(widget, text):
    """Returns the objection, and what the board says."""
    said = Client(widget, text).send({"do": "paste", "text": text})
    return widget.view["parcels"][0]["text"], said


@pytest.mark.parametrize("kind", ["position", "code", "moves", "game"])
def test_whatever_one_table_hands_out_can_be_pasted_on_another(widget, kind):
    Client(widget).send(move("t8-t4"), STOCK, {"do": "fetch", "kind": kind})
    other = dw.Solitaire("canfield", 2)
    assert paste(other, widget.view["parcels"][0]["text"]) == ("", None)
    assert other.game.tip.position == widget.position
    assert other.record.entries[0].open().start == dw.deal("canfield", 2)


def test_moves_are_added_from_the_cursor_as_far_as_they_go(widget):
    widget.game.play("draw")
    objection, said = paste(widget, "10H onto JH\nt1-t2")
    assert (objection, widget.game.moves, widget.game.tip.moves) == (
        "",
        ["draw"],
        ["draw", "t8-t4"],
    )
    assert "Step 2" in said


@pytest.mark.parametrize("text", ["t1-t2", "hello there", "t1: 4X", "[]", '{"format": 3}'])
def test_text_that_is_refused_changes_nothing(widget, text):
    game = widget.game
    assert paste(widget, text)[0]
    assert (widget.game, len(game.nodes), game.root.fault) == (game, 1, None)
