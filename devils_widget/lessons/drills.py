"""Exercises made of a player's own mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..analysis.retry import GO_ON, Retry
from ..analysis.review import reviewing
from ..base.arguments import require_seconds
from ..base.errors import InputError, quoted
from ..base.steps import run
from ..engine.cards import labels
from ..engine.deals import caption
from ..engine.moves import Move
from ..history.game import Game
from ..history.move_list import read_moves
from ..history.tree import Node
from ..table.keeper import Keeper
from ..table.played import PlayedGame, Record
from ..table.protocol import Tone
from ..table.reviewing import line_to_review
from ..table.widget import Solitaire
from .exercise import Exercise, Tutor
from .goals import Goal
from .task import Grade, Task

# A try is judged by its moves, so no position meets this by itself.
_GOAL = Goal("Find a better move", lambda position: False)


def drills(
    games: Record | Iterable[Game | PlayedGame], *, seconds: float = 20, progress: bool = True
) -> list[Exercise]:
    """Review each game for up to ``seconds``, and make an exercise of each mistake.

    A record also keeps the accuracy of its games. Raises InputError for a bad argument.
    """
    require_seconds(seconds)
    listed = [*games] if isinstance(games, Iterable) else [games]
    for each in listed:
        if not isinstance(each, Game | PlayedGame):
            raise InputError(f"drills takes a board's record or Games, not {quoted(each)}.")
    made: list[Exercise] = []
    for each in listed:
        game = each if isinstance(each, Game) else each.open()
        own = [] if isinstance(each, Game) else each.own_line()
        if len(line := own if own[1:] else line_to_review(game)) == 1:
            continue
        review = run(reviewing(line, seconds), progress=progress)
        if isinstance(games, Record):
            games.keep_accuracy(game, line, review.accuracy)
        for mistake in review.mistakes:
            made.append(Drill(Retry(line[mistake.depth], mistake), caption(game.start)))
    return made


class Drill(Exercise):
    """Any move passes that is as good as the review's. ``mistake`` is what the review found."""

    def __init__(self, retry: Retry, title: str) -> None:
        self.mistake, seen = retry.mistake, retry.seen
        task, prompt = _Task(retry.node.position, _GOAL, None, retry), retry.prompt
        if seen.stock and None not in seen.stock:
            prompt += (
                f" The stock, as you knew, comes in this order: {labels(task.start.stock[::-1])}."
            )
        self._keeper = Keeper(Game(task.start), None, lesson="drill")
        self._coach = self._tutor = _Tutor(task, title, prompt, self._keeper.entry)
        Solitaire.__init__(self, self._tutor.game)


@dataclass(frozen=True)
class _Task(Task):
    retry: Retry

    def grade(self, moves: Iterable[Any] | str) -> Grade:
        reading = read_moves(self.start, moves)
        played: list[Move] = [step.move for step in reading.steps]
        if tried := self.retry.try_in(played):
            ruling = run(self.retry.judging(tried))
            return Grade(bool(ruling.is_good), ruling.words, [*tried])
        words = reading.fault or (GO_ON if played else "No move has been made.")
        return Grade(False, str(words), played, reading.fault)


class _Tutor(Tutor):
    def __init__(self, task: _Task, title: str, prompt: str, played: PlayedGame) -> None:
        self._retry = task.retry
        super().__init__(task, [*task.retry.mistake.line], title, prompt, played)

    def _note_success(self, node: Node) -> None:
        if not (self.answer_shown or self.solved_by) and (grade := self.task.grade(node.moves)):
            self.solved_by = grade.moves

    def _feedback(self, node: Node) -> tuple[str, Tone]:
        why = f"In the game: {self._retry.mistake.why}"
        if not self._retry.try_in(node.moves):
            return GO_ON if node.depth else why if self.answer_shown else f"{_GOAL.words}.", "plain"
        if grade := self.task.grade(node.moves):
            return f"{grade.feedback} {why}", "good"
        return f"{grade.feedback} Take it back, and try another.", "bad"
