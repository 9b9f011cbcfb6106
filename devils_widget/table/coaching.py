"""Going through a review's mistakes: the two lines of each, and Retry."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..analysis.fair_play import ends_turn
from ..analysis.retry import GO_ON, Retry, Ruling
from ..analysis.review import Mistake, Review
from ..base.errors import InputError, quoted
from ..base.steps import Steps
from ..engine.moves import Move
from ..history.game import Game
from ..history.tree import Node
from .jobs import Watcher
from .protocol import Tone
from .searches import BETTER_LINE, Search

_LINES = ("played", "Your line"), ("better", "Better line")
_AGAIN, _ANSWER, _STOP = ("again", "Try again"), ("answer", "Show the answer"), ("stop", "Stop")
_HOW = "Play a better move on the board. Any that is as good as the review's will do."
_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "plain"}


@dataclass(frozen=True)
class Advice:
    """What to show at the cursor."""

    text: str | None = None
    """For the line above the board. ``heading`` and ``why`` take the place of the summary."""
    heading: str | None = None
    why: str | None = None
    tone: Tone = "plain"
    steps: tuple[tuple[str, str], ...] = ()
    """Buttons, each a step for ``Coaching.take`` and a label."""
    arrows: tuple[tuple[Move, Tone], ...] = ()
    buried: tuple[str, int] | None = None
    """The place of a card to mark."""
    hides_answer: bool = False


class _Shown(NamedTuple):
    """One of a mistake's two lines."""

    mistake: Mistake
    end: Node
    name: str


class Judging(Search[Ruling]):
    role = "try"
    label = "Judging your move…"

    def __init__(self, game: Game, watcher: Watcher, retry: Retry, moves: tuple[Move, ...]) -> None:
        self.question = retry, moves
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return self.question

    def work(self) -> Steps[Ruling]:
        retry, moves = self.question
        return retry.judging(moves)


def _heading(mistake: Mistake) -> str:
    kind = "was a mistake" if mistake.is_proved else "is doubtful"
    return f"Move {mistake.depth + 1} {kind}"


class Coaching:
    def __init__(self, game: Game, line: list[Node]) -> None:
        self._game, self._line = game, line
        self._retries: list[Retry] = []  # the first is in hand
        self._is_answer_shown = False
        self._shown: _Shown | None = None

    def take(self, step: str, review: Review, node: int | None) -> None:
        """``node`` is the move to retry. Raises InputError for a step that is out of date."""
        in_hand = self._retries[0].mistake if self._retries else None
        mistake = in_hand or self._mistake_at(review, self._game.node)
        match step:
            case "learn" | "retry":
                self._retries = self._to_retry(review, node)
                self._ask()
            case "played" | "better" if mistake:
                self._is_answer_shown = True
                self._show(mistake, step == "better")
            case "again" if self._retries:
                self._ask()
            case "answer" if self._retries:
                self._ask()
                self._is_answer_shown = True
            case "next" if self._retries[1:]:
                del self._retries[0]
                self._ask()
            case "stop" if self._retries:
                self._ask()
                self._retries = []
            case _:
                raise InputError(f"The review has no step {quoted(step)} to take here.")

    @property
    def is_trying(self) -> bool:
        """Whether the next move belongs to a try, and so not to the game in the record."""
        return self._moves_tried() is not None and self.question() is None

    @property
    def shown_end(self) -> Node | None:
        return self._shown and self._shown.end

    def question(self) -> tuple[Retry, tuple[Move, ...]] | None:
        """The try that the cursor has made."""
        moves = self._moves_tried()
        tried = moves and self._retries[0].try_in(moves)
        return (self._retries[0], tried) if tried else None

    def advice(self, review: Review, judging: Judging | None) -> Advice:
        if self._retries and not self._is_answer_shown:
            return self._on_the_try(self._retries[0], judging)
        cursor, advice = self._game.node, Advice()
        if mistake := self._mistake_at(review, cursor):
            arrows: tuple[tuple[Move, Tone], ...] = (mistake.move, "bad"), (mistake.better, "good")
            advice = Advice(mistake.reason, _heading(mistake), mistake.why, steps=_LINES)
            if cursor is self._line[mistake.depth]:
                advice = replace(advice, arrows=arrows, buried=mistake.buried)
            elif self._shown and cursor in self._shown.end.path():
                advice = replace(advice, heading=f"{self._shown.name} at move {mistake.depth + 1}")
        if self._retries:
            return replace(advice, steps=(*advice.steps, self._onward()))
        if mistake or not (review.mistakes or review.doubts):
            return advice
        label = "Learn from your mistakes" if review.mistakes else "Retry the doubtful turns"
        return Advice(steps=(("learn", label),))

    def _on_the_try(self, retry: Retry, judging: Judging | None) -> Advice:
        moves, skip = self._moves_tried(), [("next", "Skip")] * (len(self._retries) > 1)
        heading = f"Retry move {retry.node.depth + 1}"
        if more := len(self._retries) - 1:
            heading += f" ({more} more to come)"
        advice = Advice(
            None, heading, _HOW, steps=(_AGAIN, _ANSWER, *skip, _STOP), hides_answer=True
        )
        if moves is None:
            return replace(advice, text=f"You are retrying move {retry.node.depth + 1}.")
        if not moves:
            arrows: tuple[tuple[Move, Tone], ...] = ((retry.mistake.move, "bad"),)
            return replace(advice, text=retry.prompt, steps=advice.steps[1:], arrows=arrows)
        if judging is None:
            return replace(advice, text=GO_ON)
        if (ruling := judging.job.answer) is None:
            ended = judging.job.failure or "Your move was not judged."
            return replace(advice, text=judging.label if judging.job.is_running else ended)
        if ruling.is_good:
            why = f"{retry.mistake.reason} {retry.mistake.why}"
            return Advice(ruling.words, "Well done", why, "good", (*_LINES, self._onward()))
        return replace(advice, text=ruling.words, tone=_TONES[ruling.is_good])

    def _onward(self) -> tuple[str, str]:
        return ("next", "Next") if self._retries[1:] else ("stop", "Done")

    def _to_retry(self, review: Review, node: int | None) -> list[Retry]:
        """That move, or else the first, and the later ones of its kind."""
        for found in review.mistakes, review.doubts:
            for index, mistake in enumerate(found):
                if node in (None, self._line[mistake.depth + 1].index):
                    return [Retry(self._line[each.depth], each) for each in found[index:]]
        raise InputError("The review has nothing to retry there.")

    def _ask(self) -> None:
        self._is_answer_shown, self._shown = False, None
        self._game.visit(self._retries[0].node, toward=self._line[-1])

    def _moves_tried(self) -> list[Move] | None:
        """None unless the cursor is at the position to retry, or beyond it."""
        if self._retries and not self._is_answer_shown:
            cursor, start = self._game.node, self._retries[0].node
            if cursor.path()[start.depth :][:1] == [start]:
                return cursor.moves[start.depth :]
        return None

    def _mistake_at(self, review: Review, cursor: Node) -> Mistake | None:
        if self._shown and cursor in self._shown.end.path()[self._shown.mistake.depth :]:
            return self._shown.mistake
        found = [each.mistake for each in self._retries[:1]] or (*review.mistakes, *review.doubts)
        # A click on a marked move leads to just after it. The game's end keeps the summary.
        near = (each for at in (0, 1) for each in found if self._line[each.depth + at] is cursor)
        return None if cursor is self._line[-1] else next(near, None)

    def _show(self, mistake: Mistake, is_better: bool) -> None:
        start = self._line[mistake.depth]
        if is_better:
            end = toward = self._game.add_branch(start, mistake.line, BETTER_LINE)
        else:
            made = zip(self._line[mistake.depth :], self._line[mistake.depth + 1 :], strict=False)
            ends = (to for at, to in made if to.move and ends_turn(at.position, to.move))
            end, toward = next(ends, self._line[-1]), self._line[-1]
        self._shown = _Shown(mistake, end, "The better line" if is_better else "Your line")
        self._game.visit(start, toward=toward)
