"""A trace of the solver's own search."""

import pickle
from collections import defaultdict
from functools import reduce

import pytest

import devils_widget as dw
from devils_widget.solver import tracing
from devils_widget.solver.search import Outcome

from ..positions import typed
from .endgames import EVERY_GAME
from .runs import by_stages


def runs_of(trace):
    runs = defaultdict(list)
    for stage in trace.stages:
        runs[stage.search, stage.run].append(stage)
    return runs


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_trace_shows_the_search_and_does_not_change_it(name):
    start = dw.deal(name, 1)
    plain, traced = dw.solve(start, nodes=700), dw.solve(start, nodes=700, trace=True)
    assert plain.trace is None
    assert (traced.verdict, traced.nodes, traced.moves) == (plain.verdict, plain.nodes, plain.moves)
    assert traced.furthest == plain.furthest

    trace, tree = traced.trace, traced.trace.tree
    assert sum(stage.kept for stage in trace.stages) == traced.nodes
    assert len(set(zip(tree.parents, tree.moves, strict=True))) == len(tree)
    assert tree.strays == 0
    assert (trace.winning_moves is not None) == (traced.verdict == "winnable")
    last_without_noise = 3 if start.stock else 1
    for stages in runs_of(trace).values():
        assert [stage.draw for stage in stages] == [*range(len(stages))]
        for stage in stages:
            scores = [tree.scores[node] for node in map(tree.node_of, stage.best) if node != 0]
            assert len(set(stage.best)) == min(stage.kept, 3)
            assert scores == sorted(scores, reverse=True) or stage.run > last_without_noise
            if start.redeals_left == 0:
                stock = max(len(start.stock) - stage.draw * start.rules.draw, 0)
                assert {len(each.stock) for each in stage.best} == {stock}


def test_the_step_in_the_docs_is_counted_as_they_tell_it():
    rules = dw.Rules(decks=1, tableau=[dw.PileRule(cards=2)] * 3)
    start = typed(rules, "t1: JH KH | t2: QH | stock: KS | f: rest")
    trace = dw.solve(start, trace=True).trace
    first, last = trace.stages
    hearts_home = reduce(dw.Position.play, ["t1-t3", "t1-f", "t2-f", "t3-f"], start)
    assert (first.kept, first.cut, first.best[0]) == (3, 0, hearts_home)
    assert (last.kept, last.cut, last.best[0].is_won) == (1, 0, True)


def test_a_proof_cuts_only_what_fails_the_waste_test():
    start = dw.deal("forty_devils", 5)
    plain, lost = dw.solve(start, nodes=10**5), dw.solve(start, nodes=10**5, trace=True)
    assert (lost.nodes, lost.why) == (plain.nodes, plain.why)
    runs = runs_of(lost.trace)
    proof = runs.pop(("proof", 1))
    assert len(proof) == lost.why.dead_by
    assert proof[0].cut == 0
    assert proof[-1].cut == proof[-1].kept  # every one drew, and every draw failed

    assert max(stage.kept for stage in runs["hunt", 1][:-1]) == 6
    assert sum(stage.cut for stage in runs["hunt", 1]) > 0


def test_only_the_first_and_the_last_hunts_keep_their_lines():
    traced = (dw.solve(dw.deal("forty_devils", n), nodes=90_000, trace=True) for n in range(1, 50))
    unknown = next(each for each in traced if each.verdict == "unknown")
    runs = {run: stages for run, stages in runs_of(unknown.trace).items() if run[0] == "hunt"}
    with_lines = [run for (_, run), stages in runs.items() if stages[0].best]
    assert len(runs) > 5
    assert with_lines == [1, 2, 3, len(runs) - 1, len(runs)]


def test_a_full_tree_still_counts_every_stage_and_holds_the_win(monkeypatch):
    start = dw.deal("demons_and_thieves", 7)
    whole = dw.solve(start, nodes=10**5, trace=True).trace
    monkeypatch.setattr(tracing, "NODES_A_RUN", 20)
    small = pickle.loads(pickle.dumps(dw.solve(start, nodes=10**5, trace=True))).trace
    assert [each.kept for each in small.stages] == [each.kept for each in whole.stages]
    assert not small.stages[-1].best
    assert len(small) < len(whole)
    assert reduce(dw.Position.play, small.winning_moves, start).is_won


def test_a_position_that_is_over_has_a_tree_of_one_node():
    assert len(dw.solve(typed("forty_devils", "f: rest"), trace=True).trace) == 1


@pytest.mark.parametrize("name", ["streets", "demons_and_thieves"])
def test_a_search_that_runs_out_of_memory_is_traced_to_its_end(name):
    run = by_stages(dw.deal(name, 1), memory=2**20, is_traced=True)
    assert run.outcome == Outcome.OUT_OF_MEMORY
    trace = run.trace()
    assert sum(stage.kept for stage in trace.stages) == run.nodes
    assert trace.stages[-1].cut > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"trace": True, "workers": 2}, "needs workers=1"), ({"trace": "yes"}, "True or False")],
)
def test_a_trace_that_cannot_be_made_is_refused(arguments, words):
    with pytest.raises(dw.InputError, match=words):
        dw.solve(dw.deal("forty_devils", 1), **arguments)
