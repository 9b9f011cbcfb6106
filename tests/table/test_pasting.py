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


def test_the_table_names_the_lines_that_it_passed_over(widget):
    assert paste(widget, "My try\nt8-t4\nThanks")[1] == (
        "Passed over as holding no move: line 1 ('My try') and line 3 ('Thanks')."
    )


def test_a_mended_list_is_played_from_the_start_and_clears_its_fault(widget):
    paste(widget, "t8-t4 t1-t2")
    widget.game.redo()
    assert paste(widget, "t8-t4 draw")[1] == "These moves are played from the start of the game."
    assert [(node.move, node.fault, node.line_name) for node in widget.game.line[1:]] == [
        ("t8-t4", None, "Pasted"),
        ("draw", None, "Pasted"),
    ]


def test_each_pasted_line_has_a_name_of_its_own(widget):
    paste(widget, "t8-t4")
    paste(widget, "draw")
    assert [node.line_name for node in widget.game.root.children] == ["Pasted", "Pasted 2"]


def test_freecell_moves_that_look_like_a_pile_are_pasted_as_moves():
    widget = dw.Solitaire("freecell", 304)
    assert paste(widget, "4a\n4h 4c 4d") == ("", None)
    assert widget.game.tip.moves == ["t4-c1", "t4-f", "t4-c3", "t4-c4"]
