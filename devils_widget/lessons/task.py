"""An exercise without its board: a position, a goal and a limit, and how moves are graded."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..base.errors import InputError
from ..engine.moves import Move
from ..engine.narration import counted
from ..engine.position import Position
from ..history.move_list import read_moves
from ..solver.solve import solve
from .goals import Goal
from .ways import shortest_way

# The solver is much faster than the engine, so the same budget takes it further.
_SOLVER_NODES_A_MOVE = 40


@dataclass(frozen=True)
class Grade:
    """True if the goal was reached."""

    passed: bool
    feedback: str
    moves: list[Move]
    error: InputError | None = field(default=None, compare=False, repr=False)
    """What was wrong with a move, with its ``step``, ``line`` and ``position``."""

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True)
class Task:
    start: Position
    goal: Goal
    within: int | None

    @property
    def words(self) -> str:
        return self.goal.words + (f" within {counted(self.within, 'move')}" if self.within else "")

    def grade(self, moves: Iterable[Any] | str) -> Grade:
        """Moves after the goal is reached do not count."""
        reading = read_moves(self.start, moves)
        position, goal, played = self.start, self.goal, []
        for step in reading.steps:
            position, goal = position.play_unchecked(step.move), goal.after(step.move)
            played.append(step.move)
            if goal.is_met(position):
                taken = counted(len(played), "move")
                if self.within and len(played) > self.within:
                    return Grade(False, f"Reached in {taken}; the limit is {self.within}.", played)
                return Grade(True, f"Solved in {taken}.", played)
        words = str(reading.fault or f"The goal has not been reached. {reading.passed_over}")
        return Grade(False, words.strip(), played, reading.fault)

    def checked_answer(self, answer: Iterable[Any] | str) -> list[Move]:
        grade = self.grade(answer)
        if not grade:
            raise InputError(f"The answer given does not solve the exercise. {grade.feedback}")
        return grade.moves

    def find_answer(self, budget: int) -> list[Move] | None:
        way = shortest_way(self.start, self.goal, self.within, budget)
        if way.moves is not None:
            return way.moves
        if not way.is_ruled_out:
            solution = solve(self.start, nodes=budget * _SOLVER_NODES_A_MOVE)
            if grade := self.grade(solution.moves):
                return grade.moves
            if not (self.goal.is_winning and solution.verdict == "unwinnable"):
                return None
        limit = f" within {counted(self.within, 'move')}" if self.within else ""
        raise InputError(f"The goal cannot be reached{limit}: a complete search found no way.")
