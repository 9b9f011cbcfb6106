"""The core's searches, as objects that their caller steps."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from ..base.steps import Steps, in_slices, run
from ..engine.cards import Pile
from ..engine.moves import Move
from ..engine.position import Position
from .packing import Problem, listed
from .runtime import Core, Reply

MOST_MEMORY = 3 * 10**9
"""For one instance, which cannot address more than 4 GB."""


class Outcome(IntEnum):
    OPEN = 0
    WON = 1
    LOST = 2
    """It left nothing out, and found no win."""
    GAVE_UP = 3
    OUT_OF_MEMORY = 4


class CoreJob:
    """A search in an instance of the core. The size of its slices does not change its outcome."""

    def __init__(self, core: Core, start: str, message: list[int]) -> None:
        self.outcome, self.nodes = Outcome.OPEN, 0
        self._core = core
        self._report: Reply | None = None
        core.send(start, message)

    def advance(self, nodes: int) -> bool:
        """Do so much more work. True once it has ended."""
        if self.outcome == Outcome.OPEN:
            reply = self._core.call("advance", [nodes])
            self.outcome, self.nodes = Outcome(reply.word()), reply.word()
            self._report = reply if self.outcome else None
        return self.outcome != Outcome.OPEN

    def report(self) -> Reply:
        """End it, and read what it has found."""
        return self._report or self._core.call("report")


@dataclass(frozen=True)
class Settings:
    """``core/src/solve/search.rs`` says what each does."""

    memory: int
    seed: int = 0
    first_width: int = 6
    widest: int = 2**31
    proves_by_stages: bool = True
    proves_depth_first: bool = True
    nodes_a_restart: int = 10_000
    is_traced: bool = False

    @classmethod
    def for_worker(cls, worker: int, workers: int, memory: int, is_traced: bool) -> "Settings":
        """Of several that work on one position, the second proves, and the others hunt."""
        proves = worker == 1 or workers == 1
        return cls(
            min(memory // workers, MOST_MEMORY),
            seed=worker,
            first_width=0 if worker == 1 else cls.first_width,
            proves_by_stages=proves,
            proves_depth_first=proves,
            is_traced=is_traced,
        )


class Attempt(NamedTuple):
    """A win, or the line that got furthest, kept in the core's words until someone asks."""

    problem: Problem
    steps: list[int]
    line: list[int]
    """As legal moves, detours and all."""
    cards_out: int
    tested_waste: bool
    """Whether the run ended the lines that failed the waste test."""

    def moves(self) -> list[Move]:
        return run(tidying(self.problem, self.line))


class Search(CoreJob):
    """A hunt for a win and a proof, taking turns."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self._problem, self._has_trapped = problem, False
        super().__init__(problem.in_core(), "start_search", [*vars(settings).values()])

    def advance(self, nodes: int) -> bool:
        try:
            return super().advance(nodes)
        except MemoryError:
            self.outcome, self._has_trapped = Outcome.OUT_OF_MEMORY, True
            return True

    def findings(self) -> tuple[Attempt | None, Reply]:
        """End it, and free its memory. The reply goes on with the notes for a trace."""
        reply = Reply([False, 0]) if self._has_trapped else self.report()
        del self._core
        if not reply.word():
            return None, reply
        steps, line, cards_out = reply.list(), reply.list(), reply.word()
        return Attempt(self._problem, steps, line, cards_out, bool(reply.word())), reply


def tidying(problem: Problem, line: list[int], seconds: float = math.inf) -> Steps[list[Move]]:
    """The line with its detours cut, as far as the time allows."""
    if seconds > 0:
        job = CoreJob(problem.in_core(), "start_tidying", listed(line))
        yield from in_slices(job.advance, seconds)
        line = job.report().list()
    return problem.decoded(line)


class PileCounter:
    """The waste test's bound as a number, for the lines from one position where the test holds."""

    def __init__(self, start: Position) -> None:
        self._problem = Problem(start)
        self._core = self._problem.in_core()

    def at_least(self, waste: Pile, stock: int) -> int:
        """The piles needed to play the top card of this waste, with so many cards in the stock.

        It is 0 where the bound does not show that there are too few.
        """
        needed = self._core.call("least_piles", [*self._problem.cards(waste), stock]).word()
        return needed if needed > len(self._problem.position.tableau) else 0
