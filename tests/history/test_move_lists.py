"""Lines from other people's solvers."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import devils_widget as dw

from ..positions import forty

MOVES = ["t1-t2", "draw", "w-f"]


@pytest.fixture
def game():
    return dw.Game(forty("t1: 8H | t2: 9H | t3: 9H | stock: rest AS"))


def rows(game):
    return dw.Solitaire(game).view["history"]["rows"][1:]


@pytest.mark.parametrize(
    "line",
    [
        "t1-t2\ndraw\nw-f\n",
        "\ufeffT1-T2\r\n\r\nDRAW\r\nW-F",
        "t1-t2 draw w-f",
        "t1-t2draww-f",
        "t1-t2,draw;w-f.",
        "1. t1-t2 2. draw 3. w-f",
        "1.t1-t2 2.draw 3.w-f",
        "1) t1-t2\n2) draw\n(3) w-f",
        "1\tt1-t2\n2\tdraw\n3\tw-f",
        "Move 1: t1 -> t2\nMove 2: draw\nMove 3: w \u2013 f",
        "- t1-t2\n- draw\n- w-f",
        "['t1-t2', 'draw', 'w-f']",
        '"t1-t2","draw","w-f"',
        "# deal 7, draw first\nt1-t2\n// t2-t3\ndraw\n{w-t1 would\nlose} w-f",
        "Solution for deal 7\n\nMoves:\nt1-t2 draw w-f",
        "step,move\n1,t1-t2\n2,draw\n3,w-f",
        MOVES,
        iter(map(dw.Move, MOVES)),
        io.StringIO("1. t1-t2\n2. draw\n3. w-f\n"),
    ],
)
def test_a_line_reads_alike_however_it_was_written(game, line):
    game.add_line(line)
    assert [(row["move"], row.get("note"), row.get("score")) for row in rows(game)] == [
        (move, None, None) for move in MOVES
    ]


@pytest.mark.parametrize(
    "line",
    [
        "t1-t2 [1.5] {a <b> & 2 more} draw [-2] w-f # home",
        "1. t1-t2 1.5 (a <b> & 2 more)\n2. draw -2\n3. w-f // home",
        "t1-t2 score=1.5 # a <b> & 2 more\ndraw score: \u22122\nw-f {home}",
        [("t1-t2", "a <b> & 2 more", 1.5), ("draw", -2), ["w-f", None, "home"]],
    ],
)
def test_a_move_carries_its_note_and_score(game, line):
    game.add_line(line)
    assert [(row.get("note"), row.get("score")) for row in rows(game)] == [
        ("a <b> & 2 more", 1.5),
        (None, -2),
        ("home", None),
    ]


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("t1-t2\ndraw\nw-t2", dw.IllegalMoveError, "Step 3, w-t2 (line 3): A♠ cannot go on 8♥"),
        ("t1-t2\n\ndrawn", dw.NotationError, "Step 2: 'drawn' (line 3) is not a move"),
        ("drwa\nt1-t2", dw.NotationError, "Step 1: 'drwa' (line 1)"),
        ("t1 t2\ndraw", dw.NotationError, "Step 1: 't1 t2' (line 1)"),
        ("Best is to draw\nw-f", dw.NotationError, "'Best' (line 1) is not a move"),
        ("no moves here", dw.NotationError, "'no' is not a move"),
        ("t1-t2 {never closed", dw.NotationError, "Step 2: '{never'"),
        ("t1-t2 [1] [2]", dw.NotationError, "t1-t2 has two scores"),
        ("t1-t2 draw t0-t1", dw.NotationError, "Step 3: 't0-t1' is not a move"),
        ([("draw", float("nan"))], dw.NotationError, "finite number"),
        (["draw", 5], dw.NotationError, "Step 2: 5 is not a move"),
        (None, dw.NotationError, "A line is a list of moves, or text"),
    ],
)
def test_a_bad_step_is_named_and_nothing_is_added(game, line, error, message):
    with pytest.raises(error, match=re.escape(message)):
        game.add_line(line)
    assert game.branches == []


@pytest.mark.parametrize("bad", ["w-t2", "oops"])
def test_a_bad_line_can_be_viewed_as_far_as_it_goes(game, bad):
    fault = game.add_line(f"t1-t2 draw {bad} draw", partial=True)
    assert fault.startswith("Step 3")
    assert [row["move"] for row in rows(game)] == ["t1-t2", "draw"]
    assert fault in rows(game)[-1]["fault"]


def test_a_note_on_a_move_that_the_board_already_has_reaches_it(game):
    widget = dw.Solitaire(game)
    game.add_line(["draw"] * 20)
    game.add_line([("draw", "first")])
    assert widget.view["history"]["rows"][1]["note"] == "first"


TOKENS = [
    "t1-t2",
    "draw",
    "w-f",
    "1.",
    "2",
    "-",
    "/",
    "{",
    "}",
    "(",
    ")",
    "[",
    "#",
    " ",
    "\n",
    "e9",
]


@given(st.lists(st.sampled_from(TOKENS)).map("".join) | st.text())
def test_any_text_is_read_or_refused_with_our_own_error(text):
    game = dw.Game(forty("t1: 8H | t2: 9H"))
    try:
        game.add_line(text)
    except dw.InputError:
        assert game.branches == []
