"""A move as it was written, before any position is consulted."""

import math
from dataclasses import dataclass, field

from ...base.errors import quoted
from ...engine.cards import Card, Pile
from ...engine.moves import Move

HOW_TO_WRITE = (
    "Moves look like t3-t7, t3-t7/4, w-f, draw or redeal, or like 4H to 5H and 7H home; "
    "a comment follows # or stands in {braces}."
)
SPACE, CELL = "space", "any cell"
Place = str | int
"""A pile's name, SPACE, CELL, or a tableau pile's number, which may be counted from 0 or 1."""


class UnreadableError(Exception):
    """Its message is put together later, when the number of the step is known."""

    def __init__(
        self, subject: str, reason: str, line: int | None, *, is_certain: bool = False
    ) -> None:
        super().__init__(subject, reason, line)
        self.subject, self.reason, self.line = subject, reason, line
        self.is_certain = is_certain
        """It stands even if its line reads like a title."""


def unreadable(value: object, line: int | None, *, is_certain: bool = False) -> UnreadableError:
    reason = f"is not a move. {HOW_TO_WRITE}"
    return UnreadableError(quoted(value), reason, line, is_certain=is_certain)


def only_numbers(written: str, source: int, target: int, line: int | None) -> UnreadableError:
    return UnreadableError(
        quoted(written), f"is not clear. {counting_advice(source, target)}", line
    )


def counting_advice(source: int, target: int | None) -> str:
    """``target`` is None for the foundations."""

    def move(shift: int) -> str:
        return f"t{source + shift}-" + ("f" if target is None else f"t{target + shift}")

    from_one = "" if 0 in (source, target) else f"{move(0)} if you count from 1, or "
    return f"Piles may be counted from 0 or 1. Write {from_one}{move(1)} if you count from 0."


@dataclass(frozen=True, slots=True)
class Phrase:
    """A card move in words. What it leaves unsaid is empty or None."""

    words: str
    cards: Pile = ()
    """Those that are lifted, lowest first. The lowest alone stands for all that lie on it."""
    is_span: bool = False
    """``cards`` are only the lowest and the highest."""
    size: int | None = None
    source: Place | None = None
    target: Place | None = None
    onto: Card | None = None

    def __str__(self) -> str:
        return quoted(self.words)


@dataclass(slots=True)
class Entry:
    move: Move | Phrase
    line: int | None = None
    notes: list[str] = field(default_factory=list)
    score: float | None = None
    in_words: Phrase | None = None
    """The same move said again, beside its notation."""
    times: int = 1
    """How many draws it stands for."""
    drawn: Pile = ()
    """The cards that the last of them is said to turn up."""

    @property
    def note(self) -> str | None:
        return " ".join(" ".join(self.notes).split()) or None

    def set_score(self, score: float) -> None:
        if not math.isfinite(score):
            reason = f"must be a finite number, not {score}."
            raise UnreadableError(f"the score of {self.move}", reason, self.line)
        if self.score is not None:
            reason = f"has two scores, {self.score:g} and {score:g}."
            raise UnreadableError(str(self.move), reason, self.line)
        self.score = score

    def take_as_repeat(self, move: Move | Phrase) -> bool:
        """Take the notation of a move in words, or the words of a move in notation."""
        words, notation = (move, self.move) if isinstance(move, Phrase) else (self.move, move)
        if not (isinstance(words, Phrase) and words.cards and isinstance(notation, Move)):
            return False
        if self.in_words or "-" not in notation:
            return False
        self.move, self.in_words = notation, words
        return True
