import sys
from contextlib import nullcontext
from itertools import count

import pytest

import devils_widget as dw
from devils_widget.surveys.arena import referee

from ..positions import SHUTTLING, forty

START = dw.deal("forty_devils", 1)


def game(player, start=START, peeks=False):
    moves = []
    return *referee.Referee(start, peeks, nullcontext).play(player, moves.append)[:2], moves


@pytest.mark.parametrize(
    "answer",
    ["t1-f", " T1 - F", dw.Move("t1-f"), ["t1-f", "ignored"], dw.Hint(dw.Move("t1-f"), "")],
)
def test_every_kind_of_answer_is_played(answer):
    assert game(lambda seen: answer, forty("t1: KS | f: rest")) == ("won", "", ["t1-f"])


@pytest.mark.parametrize("answer", [None, []])
def test_no_answer_gives_up(answer):
    assert game(lambda seen: answer) == ("gave up", "", [])


@pytest.mark.parametrize(
    ("answer", "words", "made"),
    [
        (["draw", "t1-t2"], "t1-t2: 7♦ cannot go on 9♠", ["draw"]),
        ("up", "'up' is not a move", []),
        (3, "A player gives a move", []),
        ({"draw"}, "A player gives a move", []),
        (START, "A player gives a move", []),
    ],
)
def test_an_illegal_move_loses_with_its_reason(answer, words, made):
    ending, reason, moves = game(lambda seen: answer)
    assert (ending, moves) == ("illegal move", made)
    assert words in reason


def test_an_error_is_placed_in_the_player_s_own_code():
    def careless(seen):
        return seen.play("t1-t2")

    line = careless.__code__.co_firstlineno + 1
    assert game(careless)[1].startswith(f"IllegalMoveError in careless, line {line}: 7♦ cannot")
    assert game(lambda seen: sys.exit())[0] == "error"


def test_going_round_in_circles_is_a_fault_only_while_something_better_is_left():
    def shuttle(seen):
        return seen.legal_moves()[0]

    assert game(shuttle, forty(SHUTTLING))[0] == "stuck"
    ending, _, moves = game(shuttle, forty(SHUTTLING + "stock: JD"))
    assert (ending, len(moves)) == ("loop", 2 * (referee.MOST_VISITS - 1))


def test_an_endless_answer_is_cut_off(monkeypatch):
    monkeypatch.setattr(referee, "MOST_MOVES", 20)
    assert game(lambda seen: ("draw" for _ in count()))[:2] == ("loop", "It made 20 moves.")


def test_a_player_sees_the_stock_only_once_it_has_gone_through_it_or_peeks():
    views = []

    def turn(view):
        views.append(view)
        return None if len(views) > 13 else view.legal_moves()[-1]

    start = dw.deal("canfield", 1)
    assert game(turn, start)[2][-1] == "redeal"
    assert set(views[0].stock) == {None}
    assert views[-1].stock == start.stock
    game(turn, start, peeks=True)
    assert views[-1] == start
