"""A prompt and a board, with feedback, an answer and a check for grading."""

import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..base.arguments import require_int, whole_number
from ..base.errors import InputError, require_text
from ..base.files import FilePath
from ..base.turns import afterwards
from ..engine.moves import REDEAL, Move
from ..engine.narration import counted
from ..engine.position import Position, Seen, require_position
from ..history.game import Game
from ..history.tree import Node
from ..pictures import html
from ..table.coach import Coach, Panel
from ..table.keeper import Keeper
from ..table.played import PlayedGame
from ..table.protocol import Tone
from ..table.widget import Solitaire
from .export import unless_exporting
from .goals import Goal, read_goal
from .task import Grade, Task
from .ways import shortest_way

_FEEDBACK_BUDGET = 800  # so few that the search goes unnoticed after a move


class Exercise(Solitaire):
    """A board with a goal: ``Exercise(position, goal="empty t3", within=4)``.

    ``goal`` is ``"win"``, ``"empty t3"`` (or ``waste``, ``reserve``, ``stock``, ``cells`` or
    ``any``), ``"home 5H"``, or a function of the position. Unless an ``answer`` is given, a search
    tries up to ``budget`` moves to find one. Raises InputError if the goal is proved out of reach,
    and warns if the search cannot tell. With ``autosave``, a path, the student's work is kept.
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
        budget: int = 50_000,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        require_position(position, "Exercise")
        require_text("prompt", prompt)
        require_text("title", title)
        if within is not None:
            require_int("within", within, 1)
        budget = whole_number("budget", budget, 1)
        task = Task(position, read_goal(goal, position), within)
        if task.goal.is_met(position):
            raise InputError("The goal is met before any move is made.")
        moves = task.find_answer(budget) if answer is None else task.checked_answer(answer)
        if moves is None:
            warnings.warn(
                "No answer to this exercise was found, nor a proof that it has none. "
                "Give one with answer=, raise budget=, or make the position smaller.",
                stacklevel=2,
            )
        lesson = f"exercise {goal if isinstance(goal, str) else ''} {within}"
        self._keeper = Keeper(Game(position), unless_exporting(autosave), lesson=lesson)
        self._tutor = Tutor(task, moves, title, prompt, self._keeper.entry)
        self._coach = self._tutor
        super().__init__(self._tutor.game, **kwargs)

    @property
    def task(self) -> Task:
        return self._tutor.task

    @property
    def title(self) -> str:
        return self._tutor.title

    @property
    def prompt(self) -> str:
        return self._tutor.prompt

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


class Tutor(Coach):
    def __init__(
        self, task: Task, answer: list[Move] | None, title: str, prompt: str, played: PlayedGame
    ) -> None:
        self.task, self.answer = task, answer
        self.title, self.prompt = title or task.words, prompt
        self.game, self._kept = played.open(), played.lesson
        # The goal may be a function that has changed since.
        grade = task.grade(str(self._kept["solved_by"])) if "solved_by" in self._kept else None
        self.solved_by = grade.moves if grade else None
        self._solved_at: dict[Node, int | None] = {self.game.root: None}
        # A goal may be the teacher's own function, which must not run within a turn.
        self.game.listen(lambda: afterwards(partial(self._note_success, self.game.node)))

    @property
    def answer_shown(self) -> bool:
        return self._kept.get("answer_shown") is True

    def panel(self, node: Node) -> Panel:
        text, tone = self._feedback(node)
        offer = "Show an answer" if self.answer else None
        return Panel(self.title, self.prompt, text, tone, offer)

    def accept_offer(self) -> None:
        self.show_answer()

    def show_answer(self) -> None:
        if self.answer is None:
            raise InputError("No answer to this exercise is known.")
        self._kept["answer_shown"] = True
        self.game.goto(0)
        self.game.add_line(self.answer, name="Answer")

    def _goal_at(self, node: Node) -> Goal:
        goal = self.task.goal
        return goal.after(REDEAL) if goal.after_redeal and REDEAL in node.moves else goal

    def _moves_taken(self, node: Node) -> int | None:
        """How many moves it took to meet the goal on the way to a node; None if it was not met."""
        unknown = []
        while node.parent and node not in self._solved_at:
            unknown.append(node)
            node = node.parent
        taken = self._solved_at[node]
        for node in reversed(unknown):
            if taken is None and self._goal_at(node).is_met(node.position):
                taken = node.depth
            self._solved_at[node] = taken
        return taken

    def _note_success(self, node: Node) -> None:
        taken = self._moves_taken(node)
        best = len(self.solved_by) - 1 if self.solved_by else self.task.within
        if taken is not None and not self.answer_shown and (best is None or taken <= best):
            self.solved_by = node.moves[:taken]
            self._kept["solved_by"] = " ".join(self.solved_by)

    def _is_hopeless(self, node: Node, left: int | None) -> bool:
        seen = Seen.of(node.position, has_redealt=REDEAL in node.moves)
        return shortest_way(seen, self._goal_at(node), left, _FEEDBACK_BUDGET).is_ruled_out

    def _is_beaten(self, taken: int) -> bool:
        """Whether a shorter way was in sight at the start. The answer may rest on hidden cards."""
        seen = self.task.start.seen()
        if seen.hides_nothing and self.answer:
            return len(self.answer) < taken
        return shortest_way(seen, self.task.goal, taken - 1, _FEEDBACK_BUDGET).moves is not None

    def _feedback(self, node: Node) -> tuple[str, Tone]:
        """It owes nothing to a card that the student has not seen."""
        task, taken = self.task, self._moves_taken(node)
        if taken is not None:
            grade = task.grade(node.moves)
            if not grade:
                return grade.feedback, "bad"
            if self.answer_shown and not self.solved_by:
                return f"That reaches the goal, in {counted(taken, 'move')}.", "good"
            return grade.feedback + " It can be done in fewer." * self._is_beaten(taken), "good"
        left = task.within and task.within - node.depth
        if left is not None and left <= 0:
            return "No move is left. Take some back, and try another way.", "bad"
        if node.depth and self._is_hopeless(node, left):
            limit = f" in {counted(left, 'move')}" if left else ""
            return f"The goal cannot be reached from here{limit}. Take a move back.", "bad"
        return f"Goal: {task.goal.words}." + (
            f" {counted(left, 'move')} left." if left else ""
        ), "plain"
