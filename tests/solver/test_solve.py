"""Budgets and tidy lines."""

from functools import reduce

import pytest

import devils_widget as dw
from devils_widget.solver import solve as solving
from devils_widget.solver.packing import listed
from devils_widget.solver.search import Attempt, CoreJob

from ..positions import forty
from .runs import searched
from .test_verdicts import outcome


def test_a_budget_in_nodes_is_kept_exactly(hard):
    solution = dw.solve(hard, nodes=1e4)
    assert (solution.verdict, solution.stopped_by, solution.nodes) == ("unknown", "nodes", 10_000)
    assert solution.moves == []


def test_the_nodes_that_an_answer_took_are_enough_to_get_it_again():
    position = dw.deal("demons_and_thieves", 3)
    first = dw.solve(position)
    assert dw.solve(position, nodes=first.nodes).moves == first.moves != []
    assert dw.solve(position, nodes=first.nodes - 1).verdict == "unknown"


def test_the_size_of_the_slices_does_not_change_the_answer():
    runs = [searched(dw.deal("demons_and_thieves", 4), slices=size) for size in (1, 37, 10**6)]
    assert len({(run.nodes, *run.attempt.steps) for run in runs}) == 1


def test_running_out_of_time_proves_nothing(hard):
    solution = dw.solve(hard, seconds=0.002)
    assert (solution.verdict, solution.stopped_by) == ("unknown", "seconds")


@pytest.mark.slow
def test_running_out_of_memory_proves_nothing():
    deals = (dw.deal("streets", number) for number in range(1, 50))
    solutions = (dw.solve(each, nodes=10**8, memory=2**24) for each in deals)
    solution = next(each for each in solutions if each.stopped_by == "memory")
    assert (solution.verdict, solution.moves) == ("unknown", [])


def test_a_long_run_shows_progress_unless_told_not_to(hard, capsys, monkeypatch):
    monkeypatch.setattr(solving, "_REPORT_EVERY_SECONDS", 0)
    dw.solve(hard, nodes=5000, progress=False)
    assert capsys.readouterr().err == ""
    dw.solve(hard, nodes=5000)
    assert "positions searched" in capsys.readouterr().err


@pytest.mark.parametrize(
    "limits",
    [{"seconds": 0}, {"seconds": "5"}, {"seconds": float("nan")}, {"nodes": 1.5}, {"memory": 1}],
)
def test_a_senseless_budget_is_refused(limits):
    with pytest.raises(dw.InputError, match=next(iter(limits))):
        dw.solve(forty("f: rest"), **limits)


def test_a_line_that_does_not_win_is_never_handed_out(monkeypatch):
    line = Attempt.line.__get__
    monkeypatch.setattr(Attempt, "line", property(lambda attempt: line(attempt)[:-1]))
    with pytest.raises(RuntimeError, match="does not win"):
        dw.solve(forty("t1: KH QH | f: rest"))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*list(dw.GAMES)[:3], "canfield"])
def test_no_one_or_two_moves_skip_ahead_in_a_line(name):
    solutions = (dw.solve(dw.deal(name, number), nodes=30_000) for number in range(1, 100))
    solution = next(each for each in solutions if each.verdict == "winnable")
    positions = [solution.position]
    for move in solution.moves:
        positions.append(positions[-1].play(move))
    step_of = {outcome(position): step for step, position in enumerate(positions)}
    assert len(step_of) == len(positions)
    for step, position in enumerate(positions):
        for near in map(position.play, position.legal_moves()):
            assert step_of.get(outcome(near), 0) <= step + 1
            for far in map(near.play, near.legal_moves()):
                assert step_of.get(outcome(far), 0) <= step + 2


def test_a_card_is_not_parked_on_its_way_home():
    solution = dw.solve(forty("t1: KH | t2: QH | stock: 8H 9H TH JH | f: rest"))
    assert sorted(move.target for move in solution.moves) == ["f"] * 6 + ["w"] * 4


def test_several_workers_reach_the_same_verdicts():
    deals = [dw.deal("canfield", number) for number in range(1, 13)]
    alone = {each: dw.solve(each, nodes=100_000).verdict for each in deals}
    decided = {each: verdict for each, verdict in alone.items() if verdict != "unknown"}
    assert set(decided.values()) == {"winnable", "unwinnable"}
    assert {each: dw.solve(each, seconds=60, workers=3).verdict for each in decided} == decided
    with pytest.raises(dw.InputError, match="repeatable"):
        dw.solve(deals[0], nodes=10, workers=2)


@pytest.fixture(scope="module")
def long_win():
    rules = dw.Rules(decks=8, tableau=[dw.PileRule(cards=3, groups="run")] * 32)
    return searched(dw.deal(rules, 1), memory=10**9).attempt


@pytest.mark.slow
def test_tidying_stopped_at_any_point_leaves_a_win(long_win):
    problem, line, lengths = long_win.problem, long_win.line, []
    for nodes in (0, 100, 300, 1000, 3000, 10**6):
        job = CoreJob(problem.in_core(), "start_tidying", listed(line))
        job.advance(nodes)
        moves = problem.decoded(job.report().list())
        assert reduce(dw.Position.play, moves, problem.position).is_won
        lengths.append(len(moves))
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[0] == len(line)
    assert len(set(lengths)) >= 3


@pytest.mark.slow
def test_tidying_stops_when_the_time_is_up(long_win, monkeypatch):
    monkeypatch.setattr(solving, "_REPLAY_SECONDS_A_MOVE", 1)  # which leaves no time
    solution = dw.solve(long_win.problem.position, seconds=100, progress=False)
    assert len(solution.moves) == len(long_win.line) > len(long_win.moves())


@pytest.mark.parametrize("number", [29, 40])
def test_a_canfield_deal_that_narrow_hunts_miss_is_won(number):
    assert dw.solve(dw.deal("canfield", number), nodes=150_000).verdict == "winnable"
