"""What a review has found, and how it shows in a notebook."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from ..base.frames import as_frame
from ..engine.moves import Move
from ..pictures import html
from ..pictures.review_chart import Step, review_chart
from ..pictures.svg import Picture
from ..solver.solve import Solution
from .estimates import Chance

Cause = Literal["cards", "player"]


@dataclass(frozen=True)
class Point:
    """The chance after so many moves."""

    depth: int
    chance: Chance
    cause: Cause
    """Who made the change from the point before. A mistake that turns up a card is the player's."""
    move: Move | None = None
    """The move that led here."""


@dataclass(frozen=True)
class Mistake:
    depth: int
    """The number of moves made before it, so that ``game.goto(depth)`` offers another try."""
    move: Move
    line: tuple[Move, ...]
    """The better move, and those that go with it."""
    cost: float | None
    """The chance that was lost, as a fraction. None in a review that peeks."""
    reason: str
    why: str = ""
    """What the move cost, in terms of cards."""
    buried: tuple[str, int] | None = None
    """Where the card that ``why`` calls buried lay before the move: its pile and height."""
    is_proved: bool = True
    """False for a turn that is only doubtful, whose cost is a rough estimate."""

    @property
    def better(self) -> Move:
        return self.line[0]


@dataclass(frozen=True, repr=False)
class Review:
    points: tuple[Point, ...]
    """One for each depth. A chance that has yet to be worked out is unknown."""
    mistakes: tuple[Mistake, ...]
    summary: str
    caption: str
    peeked: bool = False
    is_complete: bool = True
    """False while more is to come."""
    solutions: dict[int, Solution] = field(default_factory=dict)
    """By depth, the solver's verdicts in a review that peeks. A fair review of a game with redeals
    has that of the start, whose win it compares with the player's."""
    doubts: tuple[Mistake, ...] = ()
    """The turns that look most costly, of those that were not shown to be mistakes."""
    accuracy: float | None = None
    """From 0 to 1. None if there was no move to judge, or no time, or if the review peeks."""
    decided: tuple[int, int] | None = None
    """The depths between which the game was decided, if the summary names them."""

    def plot(self) -> Picture:
        """The chance along the game."""
        costs = {mistake.depth + 1: mistake.cost or 1.0 for mistake in self.mistakes}
        doubted = {doubt.depth + 1 for doubt in self.doubts}
        steps = [
            Step(each.value or 0, each.low, each.high, costs.get(depth, 0), depth in doubted)
            for depth, each in enumerate(point.chance for point in self.points)
        ]
        title = "Winnable, with every card known" if self.peeked else "Chance of a win"
        return review_chart(steps, title, is_verdict=self.peeked, decided=self.decided)

    def to_frame(self) -> Any:
        """A pandas frame with a row for each depth. A mistake is on the row that it led to."""
        mistakes = {mistake.depth + 1: mistake for mistake in self.mistakes}
        rows = []
        for point in self.points:
            chance, mistake = point.chance, mistakes.get(point.depth)
            figures = chance.value, chance.low, chance.high
            blame = (str(mistake.better), mistake.cost) if mistake else (None, None)
            rows.append(
                (point.depth, point.move and str(point.move), *figures, point.cause, *blame)
            )
        return as_frame(rows, ["depth", "move", "chance", "low", "high", "cause", "better", "cost"])

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *(f"- {reason}" for reason in self._reasons())])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(reason)}</li>" for reason in self._reasons())
        return (
            html.paragraph(self._heading(), bold=True)
            + self.plot()._repr_html_()
            + (f"<ul>{items}</ul>" if items else "")
            + html.paragraph(self.caption)
        )

    def _reasons(self) -> list[str]:
        return [
            each.why if each.reason in self.summary else f"{each.reason} {each.why}"
            for each in (*self.mistakes, *self.doubts)
        ]

    def _heading(self) -> str:
        accuracy = "" if self.accuracy is None else f" Accuracy: {100 * self.accuracy:.0f} %."
        return self.summary + accuracy
