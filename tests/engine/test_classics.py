"""Free cells, and spaces that take only kings."""

import json
import random

import pytest

import devils_widget as dw
from devils_widget.engine.assists import best_first, runs_through_spaces, single_moves
from devils_widget.engine.dict_form import write_rules
from devils_widget.engine.narration import describe

from ..positions import allows, refusal, typed

FREECELL, KLONDIKE = dw.GAMES["freecell"], dw.GAMES["klondike"]
RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]


def test_a_space_takes_only_a_king_or_a_run_from_one():
    position = typed(KLONDIKE, "t2: [2C] KH QS | t3: QC | w: KS")
    assert allows(position, "t2-t1/2")
    assert allows(position, "w-t1")
    assert refusal(position, "t3-t1") == "Q♣ cannot go to a space: a space takes only a king."


def test_a_cell_holds_any_one_card_which_can_be_played():
    position = typed(FREECELL.replace(groups="run"), "t1: 9H 8S | t2: 5D | c2: 4C | c3: AS")
    assert all(allows(position, move) for move in ("t1-c1", "t1-c4", "c2-t2", "c2-t3", "c3-f"))
    assert position.play("t1-c4").cells == ((), ("4C",), ("AS",), ("8S",))
    assert describe(position, dw.Move("t1-c1")) == "8♠ to a cell"
    assert "already holds 4♣" in refusal(position, "t1-c2")
    assert "holds one card" in refusal(position, "t1-c1/2")
    assert refusal(position, "c1-t3") == "Cell c1 is empty."
    assert "has 4 cells" in refusal(position, "t1-c5")
    assert "no free cells" in refusal(dw.deal(KLONDIKE, 1), "t1-c1")


def test_cells_have_no_order():
    start = dw.deal(FREECELL, 1)
    one, other = start.play("t1-c1"), start.play("t1-c3")
    assert (one == other, one.key == other.key) == (False, True)
    assert (one.seen() == other.seen(), one.seen().key == other.seen().key) == (False, True)
    assert one.seen().sample(random.Random(1)) == one
    assert len(start.legal_moves(distinct=True)) == 8


def test_a_cell_is_a_cards_last_resort():
    moves = best_first(typed(FREECELL.replace(piles=3, cells=1), "t1: 5D | t2: 4C"))
    assert [move for move in moves if move.source == "t2"] == ["t2-t1", "t2-t3", "t2-c1"]


def test_no_one_is_made_to_fill_a_cell_before_a_strict_draw():
    rules = dw.GAMES["forty_devils_strict"].replace(piles=2, cells=2)
    assert allows(typed(rules, "t1: 2C 9H | t2: 5D | c1: KS | w: JC"), "draw")
    assert "c1-t2" in refusal(typed(rules, "t1: 2C 9H | t2: 5D | c1: 4D"), "draw")


@pytest.mark.parametrize(("cells", "spaces"), [(0, 2), (1, 0), (4, 0), (1, 2), (2, 1), (4, 1)])
def test_a_run_moves_through_cells_and_spaces(cells, spaces):
    rules, most = FREECELL.replace(cells=cells, piles=2 + spaces), (cells + 1) * 2**spaces
    for size in range(2, most + 1):
        position = start = typed(rules, f"t1: {' '.join(RUN[:size])} | t2: KS")
        assert f"t1-t2/{size}" in runs_through_spaces(start)
        for step in single_moves(start, dw.Move(f"t1-t2/{size}")):
            position = position.play(step)
        assert position.tableau[1] == ("KS", *RUN[:size])
    too_long = typed(rules, f"t1: {' '.join(RUN[: most + 1])} | t2: KS")
    assert f"t1-t2/{most + 1}" not in runs_through_spaces(too_long)
    with pytest.raises(dw.IllegalMoveError, match=f"only {most} can move"):
        single_moves(too_long, dw.Move(f"t1-t2/{most + 1}"))


def test_a_space_for_kings_is_no_help_in_moving_a_run():
    position = typed(FREECELL.replace(spaces="king", cells=1), "t1: QH JS TH | t2: KS")
    with pytest.raises(dw.IllegalMoveError, match=r"only 2 can move.* is 1 empty cell to park"):
        single_moves(position, dw.Move("t1-t2/3"))


@pytest.mark.parametrize(
    "cells", ["c1: 4S | c3: 9H", "Freecells: 4S - 9H -", "Cell 1: 4s | free cell 3: 9♥"]
)
def test_cells_may_be_typed_in_several_ways(cells):
    assert typed(FREECELL, f"{cells} | t1: 2C").cells == (("4S",), (), ("9H",), ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("c1: 4S 5S", "no room for 5S"),
        ("cells: 2S 3S 4S 5S 6S", "no room for 6S"),
        ("c5: 4S", "no 'c5'"),
    ],
)
def test_a_card_with_no_cell_to_lie_in_is_refused(text, reason):
    with pytest.raises(dw.PositionError, match=f"line 1.*{reason}"):
        typed(FREECELL, text)


def test_moves_to_and_from_cells_may_be_written_in_words():
    game = dw.Game(dw.deal(FREECELL, 1))
    game.add_line("3D to a free cell\nt6-c3\nMove a card from t1 to a cell")
    assert [node.move for node in game.nodes[1:]] == ["t6-c1", "t6-c3", "t1-c2"]


def test_a_game_with_cells_survives_being_saved():
    game = dw.Game(dw.deal(FREECELL.replace(cells=2, spaces="king"), 1))
    game.play("t1-c2")
    assert dw.Game.from_dict(json.loads(json.dumps(game.to_dict()))).position == game.position
    assert dw.Position.from_code(game.position.code) == game.position


def test_other_games_are_written_without_the_later_rules():
    start = dw.deal("canfield", 1)
    assert {"cells", "spaces"}.isdisjoint([*write_rules(start.rules), *start.to_dict()])
