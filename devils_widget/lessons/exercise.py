"""A prompt and a board, with feedback, an answer and a check for grading."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..base.arguments import require_int
from ..base.errors import InputError, require_text
from ..base.turns import afterwards
from ..engine.moves import Move
from ..engine.narration import counted
from ..engine.position import Position, require_position
from ..history.game import Game
from ..history.move_list import legal_steps
from ..history.tree import Node
from ..pictures import html
from ..solver.solve import solve
from ..table.coach import Coach, Panel
from ..table.protocol import Tone
from ..table.widget import Solitaire
from .goals import Goal, read_goal, shortest_way

# Moves tried by the engine: about two seconds on building, and unnoticed after a move.
_BUILDING_BUDGET, _FEEDBACK_BUDGET = 50_000, 800
_SOLVER_NODES = 2_000_000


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


class Exercise(Solitaire):
    """A board with a goal: ``Exercise(position, goal="empty t3", within=4)``.

    ``goal`` is ``"win"``, ``"empty t3"`` (or ``waste``, ``reserve``, ``stock``, ``any``),
    ``"home 5H"``, or a function of the position. An ``answer`` is searched for unless one is given.
    Raises InputError if the goal is proved out of reach, and warns if the search cannot tell.
    """

    def __init__(
        self,
        position: Position,
        goal: str | Callable[[Position], object] = "win",
        *,
        within: int | None = None,
        prompt: str = "",
        title: str = "",
        answer: Iterable[Any] | str | None = None,
        **kwargs: Any,
    ) -> None:
        require_position(position, "Exercise")
        require_text("prompt", prompt)
        require_text("title", title)
        if within is not None:
            require_int("within", within, 1)
        task = _Task(position, read_goal(goal, position), within)
        if task.goal.is_met(position):
            raise InputError("The goal is met before any move is made.")
        moves = task.find_answer() if answer is None else task.checked_answer(answer)
        if moves is None:
            warnings.warn(
                "No answer to this exercise was found, nor a proof that it has none. "
                "Give one with answer=, or make the position smaller.",
                stacklevel=2,
            )
        self._tutor = _Tutor(task, moves, title, prompt)
        self._coach = self._tutor
        super().__init__(self._tutor.game, **kwargs)

    @property
    def answer(self) -> list[Move] | None:
        """Moves that reach the goal; None if none were found."""
        return self._tutor.answer and list(self._tutor.answer)

    @property
    def answer_shown(self) -> bool:
        return self._tutor.answer_shown

    def show_answer(self) -> None:
        """Put the answer on the board, to be stepped through. Later play earns no pass."""
        self._tutor.show_answer()

    def check(self, moves: Iterable[Any] | str | None = None) -> Grade:
        """Grade the moves given, or else the play on the board before the answer was shown."""
        tutor = self._tutor
        if moves is not None:
            return tutor.task.grade(moves)
        if tutor.solved_by is not None:
            return tutor.task.grade(tutor.solved_by)
        if tutor.answer_shown:
            return Grade(False, "The answer was shown before the goal was reached.", [])
        return tutor.task.grade(tutor.game.moves)

    def still(self) -> str:
        tutor = self._tutor
        title = html.paragraph(tutor.title, bold=True)
        goal = f"Goal: {tutor.task.words}." * (tutor.title != tutor.task.words)
        return title + html.paragraph(f"{tutor.prompt}\n{goal}".strip()) + super().still()

    def __repr__(self) -> str:
        return f"<Exercise: {self._tutor.task.words}>"


@dataclass(frozen=True)
class _Task:
    start: Position
    goal: Goal
    within: int | None

    @property
    def words(self) -> str:
        return self.goal.words + (f" within {counted(self.within, 'move')}" if self.within else "")

    def grade(self, moves: Iterable[Any] | str) -> Grade:
        """Moves after the goal is reached do not count."""
        steps, fault = legal_steps(self.start, moves)
        position, played = self.start, []
        for step in steps:
            position = position.play_unchecked(step.move)
            played.append(step.move)
            if self.goal.is_met(position):
                taken = counted(len(played), "move")
                if self.within and len(played) > self.within:
                    return Grade(False, f"Reached in {taken}; the limit is {self.within}.", played)
                return Grade(True, f"Solved in {taken}.", played)
        return Grade(False, str(fault or "The goal has not been reached."), played, fault)

    def checked_answer(self, answer: Iterable[Any] | str) -> list[Move]:
        grade = self.grade(answer)
        if not grade:
            raise InputError(f"The answer given does not solve the exercise. {grade.feedback}")
        return grade.moves

    def find_answer(self) -> list[Move] | None:
        way = shortest_way(self.start, self.goal, self.within, _BUILDING_BUDGET)
        if way.moves is not None:
            return way.moves
        if not way.is_ruled_out:
            solution = solve(self.start, nodes=_SOLVER_NODES)
            if grade := self.grade(solution.moves):
                return grade.moves
            if not (self.goal.is_winning and solution.verdict == "unwinnable"):
                return None
        limit = f" within {counted(self.within, 'move')}" if self.within else ""
        raise InputError(f"The goal cannot be reached{limit}: a complete search found no way.")


class _Tutor(Coach):
    def __init__(self, task: _Task, answer: list[Move] | None, title: str, prompt: str) -> None:
        self.task, self.answer = task, answer
        self.title, self.prompt = title or task.words, prompt
        self.game = Game(task.start)
        self.answer_shown = False
        self.solved_by: list[Move] | None = None
        self._solved_at: dict[Node, int | None] = {self.game.root: None}
        # A goal may be the teacher's own function, which must not run within a turn.
        self.game.listen(lambda: afterwards(partial(self._note_success, self.game.node)))

    def panel(self, node: Node) -> Panel:
        text, tone = self._feedback(node)
        offer = "Show an answer" if self.answer else None
        return Panel(self.title, self.prompt, text, tone, offer)

    def accept_offer(self) -> None:
        self.show_answer()

    def show_answer(self) -> None:
        if self.answer is None:
            raise InputError("No answer to this exercise is known.")
        self.answer_shown = True
        self.game.goto(0)
        self.game.add_line(self.answer, name="Answer")

    def _moves_taken(self, node: Node) -> int | None:
        """How many moves it took to meet the goal on the way to a node; None if it was not met."""
        unknown = []
        while node.parent and node not in self._solved_at:
            unknown.append(node)
            node = node.parent
        taken = self._solved_at[node]
        for node in reversed(unknown):
            if taken is None and self.task.goal.is_met(node.position):
                taken = node.depth
            self._solved_at[node] = taken
        return taken

    def _note_success(self, node: Node) -> None:
        taken = self._moves_taken(node)
        best = len(self.solved_by) - 1 if self.solved_by else self.task.within
        if taken is not None and not self.answer_shown and (best is None or taken <= best):
            self.solved_by = node.moves[:taken]

    def _feedback(self, node: Node) -> tuple[str, Tone]:
        task, taken = self.task, self._moves_taken(node)
        if taken is not None:
            grade = task.grade(node.moves)
            if not grade:
                return grade.feedback, "bad"
            if self.answer_shown and not self.solved_by:
                return f"That reaches the goal, in {counted(taken, 'move')}.", "good"
            fewer = self.answer is not None and len(self.answer) < taken
            return grade.feedback + " It can be done in fewer." * fewer, "good"
        left = task.within and task.within - node.depth
        if left is not None and left <= 0:
            return "No move is left. Take some back, and try another way.", "bad"
        if (
            node.depth
            and shortest_way(node.position, task.goal, left, _FEEDBACK_BUDGET).is_ruled_out
        ):
            limit = f" in {counted(left, 'move')}" if left else ""
            return f"The goal cannot be reached from here{limit}. Take a move back.", "bad"
        return f"Goal: {task.goal.words}." + (
            f" {counted(left, 'move')} left." if left else ""
        ), "plain"
