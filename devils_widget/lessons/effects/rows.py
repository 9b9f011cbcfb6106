"""What one rule was found to be worth."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ...analysis.paired import Change
from ...engine.catalogue import titles
from ...engine.deals import DealNumber
from ...engine.rules import Rules
from ...engine.single_rules import deal_alike
from ...pictures import html
from ..knobs import turned

NO_GAME = "makes no game alone"
BY_NUMBER = "The layouts differ, so deals are paired only by number."


@dataclass(frozen=True)
class Effect:
    """What a game gains by having one rule: its rate with the rule, less its rate without."""

    without: Rules
    having: Rules
    winnable: Change
    fair: Change
    length: Change | None
    """In moves, of the deals that fair play wins both ways. None if those are too few."""
    unknown: int
    """The deals that are undecided on either side."""
    fair_without: float
    """The share that fair play wins without the rule."""

    @property
    def same_cards(self) -> bool:
        """False where the layouts differ, so that deals are paired only by number."""
        return deal_alike(self.without, self.having)


class Example(NamedTuple):
    """A deal that one rule decides."""

    lost: Rules
    won: Rules
    number: DealNumber
    is_proved: bool
    """If not, it is fair play that loses under one set of rules and wins under the other."""
    kilonodes: int | None
    """What the solver spent on it under the rules that win, if it was asked."""


@dataclass(frozen=True, repr=False)
class Row:
    """One rule. A side is None if the rule, put in or taken out alone, makes no game."""

    topic: str
    added: Effect | None
    removed: Effect | None
    example: Example | None
    games: tuple[Rules, Rules]

    @property
    def sides(self) -> tuple[Effect | None, Effect | None]:
        return self.added, self.removed

    @property
    def words(self) -> str:
        """The second game's rule, in brief."""
        side = self.removed or self.added
        knobs = turned(side.without, side.having) if side else []
        return knobs[-1].subject(self.games[1]) if knobs else ""

    @property
    def is_by_number(self) -> bool:
        return any(side and not side.same_cards for side in self.sides)

    @property
    def size(self) -> float:
        """How far it moves fair play's rate, on both sides together."""
        return sum(abs(side.fair.value) for side in self.sides if side)

    def __repr__(self) -> str:
        sides = zip(("added", "removed"), self.sides, strict=True)
        return f"{self.topic}: " + "; ".join(f"{name}, {_in_figures(s)}" for name, s in sides)

    def _repr_html_(self) -> str:
        """A question, with the answer folded away."""
        a, b = titles(*self.games)
        rows = [
            (f"Gained when put into {a}", *_cells(self.added)),
            (f"Lost when taken out of {b}", *_cells(self.removed)),
        ]
        heads = ["Deals in 100 (95 % interval)", "Won by fair play", "Winnable", "Moves in a win"]
        question = f"How many deals in 100 is the rule “{self.topic}” worth?"
        if self.added and (words := self.words):
            question = (
                f"Fair play wins {100 * self.added.fair_without:.0f} deals in 100 of {a}. "
                f"How many more, or fewer, with this one change: {words[0].lower()}{words[1:]}?"
            )
        answer = html.table(heads, rows) + html.paragraph(BY_NUMBER * self.is_by_number)
        return (
            f'<details><summary style="cursor:pointer"><b>Guess first.</b> {escape(question)}'
            f"</summary>{answer}</details>"
        )


def _in_figures(effect: Effect | None) -> str:
    if effect is None:
        return NO_GAME
    words = f"fair play {effect.fair.in_figures()}, winnable {effect.winnable.in_figures()}"
    return words + ", paired only by number" * (not effect.same_cards)


def _cells(effect: Effect | None) -> list[str]:
    if effect is None:
        return [f"It {NO_GAME}.", "", ""]
    length = effect.length.in_figures(1) if effect.length else ""
    return [*map(html.unbroken, (effect.fair.in_figures(), effect.winnable.in_figures(), length))]
