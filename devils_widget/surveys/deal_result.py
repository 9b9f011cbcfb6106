"""What a survey finds out about one deal."""

import time
from typing import NamedTuple

from ..engine.deals import deal
from ..engine.rules import Rules
from ..solver.solve import DEFAULT_MEMORY, SOLVER_VERSION, Verdict, solve
from .dispatch import Batch


class _Fields(NamedTuple):
    number: int
    verdict: Verdict
    nodes: int
    budget: int
    moves: int | None
    """The length of the winning line."""


class Result(_Fields):
    """A tuple of five. Its details are attributes, and are None where a file lacks them."""

    DETAILS = "memory", "solver"
    memory: int | None = None
    """The bytes that the search was allowed."""
    solver: int | None = None
    """The version of the solver."""

    def with_details(self, memory: int | None, solver: int | None) -> "Result":
        result = Result(*self)
        result.memory, result.solver = memory, solver
        return result

    @property
    def details(self) -> dict[str, int | None]:
        return {name: getattr(self, name) for name in self.DETAILS}

    def is_final(self, nodes: int, memory: int) -> bool:
        """Whether a search within these limits has nothing to add."""
        if self.verdict != "unknown":
            return True
        if self.memory is None:  # most likely the default; if it ran out, the search fell short
            return self.nodes >= nodes and memory <= DEFAULT_MEMORY
        return self.budget >= nodes and self.memory >= memory

    def supersedes(self, earlier: "Result") -> bool:
        if self.verdict == earlier.verdict == "unknown" and self.memory is not None:
            return not earlier.is_final(self.budget, self.memory)
        ours, theirs = ((each.verdict != "unknown", each.budget) for each in (self, earlier))
        return ours > theirs


def solve_batch(rules: Rules, numbers: list[int], nodes: int, memory: int) -> Batch[Result]:
    results, seconds = [], 0.0
    for number in numbers:
        began = time.perf_counter()
        found = solve(deal(rules, number), nodes=nodes, memory=memory, progress=False)
        moves = len(found.moves) if found.verdict == "winnable" else None
        result = Result(number, found.verdict, found.nodes, nodes, moves)
        results.append(result.with_details(memory, SOLVER_VERSION))
        seconds += min(time.perf_counter() - began, found.seconds + 0.001)  # less any loading
    return results, seconds
