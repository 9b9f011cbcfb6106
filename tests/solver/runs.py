"""One kind of run by itself. In a small endgame, the whole search would leave it to the hunt."""

from functools import reduce
from typing import NamedTuple

import devils_widget as dw
from devils_widget.solver.packing import Problem
from devils_widget.solver.runtime import Reply
from devils_widget.solver.search import Attempt, Outcome, Search, Settings
from devils_widget.solver.tracing import trace_of


class Ended(NamedTuple):
    outcome: Outcome
    nodes: int
    attempt: Attempt
    notes: Reply

    def trace(self):
        return trace_of(self.attempt.problem, self.notes, None)

    def states_expanded(self):
        """Its nodes count the waste test's work too."""
        return sum(stage.kept for stage in self.trace().stages)

    @property
    def verdict(self):
        return {Outcome.WON: "winnable", Outcome.LOST: "unwinnable"}.get(self.outcome, "unknown")


def searched(position, nodes=10**8, *, slices=10**8, memory=2**26, **settings):
    problem = Problem(position)
    search = Search(problem, Settings(memory, **settings))
    while search.nodes < nodes and not search.advance(min(slices, nodes - search.nodes)):
        pass
    attempt, notes = search.findings()
    if search.outcome == Outcome.WON:
        assert reduce(dw.Position.play, problem.decoded(attempt.line), position).is_won
    return Ended(search.outcome, search.nodes, attempt, notes)


def by_stages(position, nodes=10**8, **settings):
    return searched(position, nodes, first_width=0, proves_depth_first=False, **settings)


def depth_first(position, nodes=10**8, **settings):
    return searched(position, nodes, first_width=0, proves_by_stages=False, **settings)


def proved(position):
    """The verdict of both kinds of proof, with a restart every few positions."""
    verdict = by_stages(position).verdict
    assert depth_first(position, nodes_a_restart=1).verdict == verdict, str(position)
    return verdict
