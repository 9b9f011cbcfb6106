"""The depth-first proof on whole deals. test_verdicts.py tries it on every small endgame too."""

from itertools import islice

import pytest

import devils_widget as dw
from devils_widget.solver.compiled.encode import Problem
from devils_widget.solver.compiled.key_table import new_key_table
from devils_widget.solver.compiled.runs import LEAST_MEMORY, DepthFirstRun, StagedRun

from .test_verdicts import outcome_of


def ended(run, nodes, steps=10**9):
    while not run.has_ended and run.nodes < nodes:
        run.advance(steps, nodes)
    return run


def staged(position, memory):
    return StagedRun(Problem(position), memory, 10**9, tests_waste=True, is_proof=True)


def test_it_proves_a_loss_with_far_more_positions_than_its_memory_holds():
    deal = dw.deal("freecell", 11982)
    assert ended(staged(deal, LEAST_MEMORY), 10**6).ran_out_of_room
    roomy, tight = (DepthFirstRun(Problem(deal), 2**23) for _ in range(2))
    tight._room = tight._room._replace(seen=new_key_table(2**13))  # 32,768 keys
    assert ended(roomy, 10**7).proved_a_loss
    assert ended(tight, 10**7).proved_a_loss
    assert tight.nodes > roomy.nodes > 60_000


@pytest.mark.slow
def test_solving_turns_to_it_when_a_stage_does_not_fit():
    def is_too_large(deal):
        run = ended(staged(deal, 2**23), 300_000)
        return run.ran_out_of_room and dw.solve(deal, nodes=10**6).verdict == "unwinnable"

    deal = next(filter(is_too_large, (dw.deal("bakers_game", n) for n in range(1, 200))))
    assert dw.solve(deal, nodes=10**8, memory=2**24).verdict == "unwinnable"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["forty_devils", "forty_devils_strict", "josephine", "klondike"])
def test_it_never_conflicts_with_the_staged_search(name):
    losses = 0
    for number in range(1, 41):
        deal = dw.deal(name, number)
        verdict = outcome_of(ended(DepthFirstRun(Problem(deal), 2**24), 60_000))
        assert {verdict, dw.solve(deal, nodes=60_000).verdict} != {"winnable", "unwinnable"}
        losses += verdict == "unwinnable"
    assert losses >= 2


@pytest.mark.slow
def test_the_size_of_its_slices_changes_nothing():
    deals = (dw.deal("forty_devils", number) for number in range(1, 99))
    runs = (ended(DepthFirstRun(Problem(deal), 2**24), 100_000) for deal in deals)
    for run in islice((each for each in runs if each.has_ended and each.nodes > 40_000), 2):
        sliced = ended(DepthFirstRun(Problem(run.problem.position), 2**24), 100_000, steps=37)
        assert (sliced.nodes, outcome_of(sliced)) == (run.nodes, outcome_of(run))
    assert run.nodes > 40_000


@pytest.mark.slow
def test_a_long_proof_is_traced_and_explained_to_its_last_draw():
    solutions = (dw.solve(dw.deal("forty_devils", n), nodes=10**6) for n in range(1, 99))
    long = next(each for each in solutions if each.why and each.nodes > 500_000)
    traced = dw.solve(long.position, nodes=10**6, trace=True)
    assert traced.nodes == long.nodes
    last = traced.trace.stages[-1]
    assert (last.search, last.run) == ("proof", 2)
    assert long.why.dead_by in (last.draw + 1, None)
    assert long.why.moves.count("draw") >= last.draw
