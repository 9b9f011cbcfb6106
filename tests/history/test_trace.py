import copy
import math
import pickle
import subprocess
import sys

import pytest

import devils_widget as dw

from ..positions import BLOCKED, SHUTTLING, forty

ENDING = "t1: QH KH | t2: KS | f: rest"


def search(start, limit=500):
    """Breadth first, with the one line that records it."""
    trace, queue, met = dw.Trace(start), [start], {start.key}
    for position in queue:
        for move in position.legal_moves():
            child = position.play(move)
            trace.add(position, move, score=sum(map(len, child.foundations)))
            if child.key not in met and len(queue) < limit:
                met.add(child.key)
                queue.append(child)
    return trace


def test_the_first_win_is_the_shortest_in_a_breadth_first_search_and_replays():
    trace = search(forty(ENDING))
    game = dw.Game(trace.start)
    game.add_line(trace.winning_moves)
    assert game.tip.position.is_won
    assert game.tip.depth == 4
    assert "a win in 4 moves" in repr(trace)
    assert [*trace.to_frame().query("kind == 'winning'").depth] == [0, 1, 2, 3, 4]


def test_a_move_to_another_space_is_a_repeat():
    start = forty(ENDING)
    trace = dw.Trace(start)
    trace.add(start, "t1-t3", note="first")
    trace.add(start, "t1-t4", score=0.5)
    frame = trace.to_frame()
    assert [*frame.kind] == ["expanded", "open", "repeat"]
    assert (frame.note[1], frame.score[2]) == ("first", 0.5)
    assert trace.winning_moves is None


def test_a_dead_end_has_no_move_or_only_repeats():
    assert [*search(forty(BLOCKED)).to_frame().kind] == ["dead end"]
    assert [*search(forty(SHUTTLING)).to_frame().kind] == ["expanded", "dead end", "repeat"]


def test_a_trace_can_be_looked_at_and_then_grow():
    start = dw.deal("forty_devils", 1)
    trace = dw.Trace(start)
    trace.add(start, "draw")
    assert len(trace) == 2
    trace.add(start.play("draw"), "draw")
    assert [*trace.to_frame().parent] == [-1, 0, 1]


def test_moves_from_nowhere_are_counted_aloud():
    trace = dw.Trace(dw.deal("forty_devils", 1))
    trace.add(dw.deal("forty_devils", 2), "draw")
    assert len(trace) == 1
    assert "Left out: 1 move from" in trace.summary()


@pytest.mark.parametrize("score", [math.inf, math.nan, 10**400])
def test_a_score_that_is_not_finite_counts_as_none(score):
    trace = dw.Trace(start := forty(ENDING))
    trace.add(start, "t2-f", score)
    assert trace.to_frame().score.isna().all()


def test_bad_arguments_are_refused_at_once():
    trace = dw.Trace(start := forty(ENDING))
    with pytest.raises(dw.IllegalMoveError, match="takes the position before the move"):
        trace.add(start.play("t2-f"), "t2-f")
    with pytest.raises(dw.InputError, match="A score is one number"):
        trace.add(start, "t2-f", score=(1, 2))
    with pytest.raises(dw.InputError, match="A note must be text"):
        trace.add(start, "t2-f", note=3)
    with pytest.raises(dw.InputError, match="takes a Position"):
        trace.add("t2-f", start)
    assert len(trace) == 1


def test_a_trace_from_another_process_still_knows_its_positions():
    code = (
        "import pickle, sys, devils_widget as dw; start = dw.deal('forty_devils', 1); "
        "trace = dw.Trace(start); trace.add(start, 'draw'); len(trace); "
        "sys.stdout.buffer.write(pickle.dumps(trace))"
    )
    trace = pickle.loads(subprocess.check_output([sys.executable, "-c", code]))
    trace.add(trace.start.play("draw"), "draw")
    trace.add(trace.start, "draw")
    assert trace.summary() == "4 nodes, 2 deep: no win, 0 dead ends, 1 repeat."


def test_a_copy_of_a_trace_grows_by_itself():
    trace = dw.Trace(start := dw.deal("forty_devils", 1))
    trace.add(start, "draw")
    other = copy.copy(trace)
    other.add(start, "t8-t4")
    assert (len(trace), len(other)) == (2, 3)


@pytest.mark.filterwarnings("error")
def test_a_networks_score_is_taken_without_a_warning():
    trace = dw.Trace(start := dw.deal("forty_devils", 1))
    trace.add(start, "draw", score=pytest.importorskip("numpy").float32(2))
    assert trace.tree.scores[1] == 2
