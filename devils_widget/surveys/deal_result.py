"""What a survey finds out about one deal."""

import time
from typing import NamedTuple

from ..base.steps import run
from ..engine.deals import DealNumber, deal
from ..engine.rules import Rules
from ..solver.player import PLAYER_VERSION, Player, as_dealt
from ..solver.solve import SOLVER_VERSION, Verdict, solve
from .dispatch import Batch


class Result(NamedTuple):
    number: DealNumber
    verdict: Verdict
    nodes: int
    budget: int
    moves: int | None
    """The length of the winning line."""
    memory: int | None = None
    """The bytes that the search was allowed; None if its file does not say."""
    solver: int | None = None
    """The version of the solver; None if its file does not say."""

    def is_final(self, nodes: int, memory: int, solver: int = SOLVER_VERSION) -> bool:
        """Whether that solver, within these limits, has nothing to add."""
        if self.verdict != "unknown":
            return True
        if (self.solver or 0) != solver:
            return (self.solver or 0) > solver
        return self.budget >= nodes and (self.memory or 0) >= memory

    def supersedes(self, earlier: "Result") -> bool:
        if self.verdict == "unknown":
            return not earlier.is_final(self.budget, self.memory or 0, self.solver or 0)
        return earlier.verdict == "unknown" or self.budget > earlier.budget


class FairResult(NamedTuple):
    number: DealNumber
    won: bool
    moves: int
    player: int
    """The version of the fair player."""


def play_batch(rules: Rules, numbers: list[DealNumber]) -> Batch[FairResult]:
    results, began = [], time.perf_counter()
    for number in numbers:
        ending = run(Player().play_out(*as_dealt(deal(rules, number))))
        results.append(FairResult(number, ending.is_won, ending.moves, PLAYER_VERSION))
    return results, time.perf_counter() - began


def solve_batch(rules: Rules, numbers: list[DealNumber], nodes: int, memory: int) -> Batch[Result]:
    results, began = [], time.perf_counter()
    for number in numbers:
        found = solve(deal(rules, number), nodes=nodes, memory=memory, progress=False)
        moves = len(found.moves) if found.verdict == "winnable" else None
        results.append(
            Result(number, found.verdict, found.nodes, nodes, moves, memory, SOLVER_VERSION)
        )
    return results, time.perf_counter() - began
