"""The depth-first proof on whole deals. test_verdicts.py tries it on every small endgame too."""

from itertools import islice

import pytest

import devils_widget as dw
from devils_widget.solver.search import Outcome

from .runs import by_stages, depth_first


def test_it_proves_a_loss_in_memory_that_a_stage_does_not_fit():
    deal = dw.deal("freecell", 11982)
    assert by_stages(deal, memory=2**21).outcome == Outcome.OUT_OF_MEMORY
    roomy, tight = depth_first(deal), depth_first(deal, memory=2**21)
    assert roomy.verdict == tight.verdict == "unwinnable"
    assert tight.nodes > roomy.nodes > 60_000


@pytest.mark.slow
def test_solving_turns_to_it_when_a_stage_does_not_fit():
    def is_too_large(deal):
        does_not_fit = by_stages(deal, 300_000, memory=2**23).outcome == Outcome.OUT_OF_MEMORY
        return does_not_fit and dw.solve(deal, nodes=10**6).verdict == "unwinnable"

    deal = next(filter(is_too_large, (dw.deal("bakers_game", n) for n in range(1, 200))))
    assert dw.solve(deal, nodes=10**8, memory=2**24).verdict == "unwinnable"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["forty_devils", "forty_devils_strict", "josephine", "klondike"])
def test_it_never_conflicts_with_the_staged_search(name):
    losses = 0
    for number in range(1, 41):
        deal = dw.deal(name, number)
        verdict = depth_first(deal, 30_000).verdict
        assert {verdict, dw.solve(deal, nodes=30_000).verdict} != {"winnable", "unwinnable"}
        losses += verdict == "unwinnable"
    assert losses >= 2


@pytest.mark.slow
def test_the_size_of_its_slices_changes_nothing():
    runs = (depth_first(dw.deal("forty_devils", number), 100_000) for number in range(1, 99))
    for run in islice((each for each in runs if each.outcome and each.nodes > 40_000), 2):
        assert depth_first(run.attempt.problem.position, slices=37)[:2] == run[:2]
    assert run.nodes > 40_000


@pytest.mark.slow
def test_a_long_proof_is_traced_and_explained_to_its_last_draw():
    solutions = (dw.solve(dw.deal("forty_devils", n), nodes=10**6) for n in range(1, 99))
    long = next(each for each in solutions if each.why and each.nodes > 500_000)
    traced = dw.solve(long.position, nodes=10**6, trace=True)
    assert traced.nodes == long.nodes
    last = [stage for stage in traced.trace.stages if stage.search == "proof"][-1]
    assert last.run == 2
    assert long.why.dead_by in (last.draw + 1, None)
    assert long.why.moves.count("draw") >= last.draw
