"""A move as it was written, before any position is consulted."""

import math
import re
from dataclasses import dataclass, field, replace

from ...base.errors import quoted
from ...engine.cards import Card, Pile
from ...engine.moves import DRAW, REDEAL, Move, card_move

SPACE, CELL = "space", "any cell"
Place = str | int
"""A pile's name, SPACE, CELL, or a tableau pile's number, which may be counted from 0 or 1."""
NOT_A_MOVE = (
    "is not a move. Moves look like t3-t7, t3-t7/4, w-f, draw or redeal, or like 4H to 5H and "
    "7H home; a comment follows #."
)
COULD_CHANGE = (
    "could change the move. Write t3-t7/2 for two cards and draw x2 for two draws, write out any "
    "other repeat, and leave out a move that was undone. A comment follows #."
)


class UnreadError(Exception):
    """Readers yield it in place of a move, and go on. Its step's number is added later."""

    def __init__(
        self, written: object, reason: str = NOT_A_MOVE, line: int | None = None, prose: str = ""
    ) -> None:
        self.subject, self.reason, self.line = quoted(written), reason, line
        self.prose = prose
        """All of its line, if that holds no move and so may be a title or a remark."""
        self.is_in_a_list = False


def only_numbers(written: str, source: int, target: int) -> UnreadError:
    return UnreadError(written, f"is not clear. {counting_advice(source, target)}", prose=written)


def counting_advice(source: int, target: int | None) -> str:
    """``target`` is None for the foundations."""

    def move(shift: int) -> str:
        return f"t{source + shift}-" + ("f" if target is None else f"t{target + shift}")

    from_one = "" if 0 in (source, target) else f"{move(0)} if you count from 1, or "
    return f"Piles may be counted from 0 or 1. Write {from_one}{move(1)} if you count from 0."


def unclear_draw(count: object) -> str:
    return (
        f"is not clear. Write 'draw x{count}' for {count} draws, 'draw' for one draw, however many "
        f"cards the rules turn, or 'draw [{count}]' for a score."
    )


@dataclass(frozen=True, slots=True)
class Phrase:
    """A card move in words. What it leaves unsaid is empty or None."""

    words: str
    source: Place | None = None
    target: Place | None = None
    size: int | None = None
    cards: Pile = ()
    """Those that are lifted, lowest first. The lowest alone stands for all that lie on it."""
    onto: Card | None = None

    @property
    def is_span(self) -> bool:
        """``cards`` are only the lowest and the highest."""
        return bool(re.search(r"…|\.\.", self.words))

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
    counts_cards: bool = False
    """``times`` may be a number of cards, which is the same only if a draw turns one."""
    drawn: Pile = ()
    """The cards that the last draw is said to turn up."""
    unread_keys: list[str] = field(default_factory=list)
    """Those of its record that mean nothing here."""

    def set_score(self, score: float) -> None:
        if not math.isfinite(score):
            raise UnreadError(score, "is no score: a score is a finite number.")
        if self.score is not None:
            raise UnreadError(score, f"is one too many: {self.move} has two scores.")
        self.score = score

    def set_count(self, written: str, count: int, *, of_cards: bool) -> None:
        """Obey a count of cards or of repeats, or refuse it."""
        move = self.move
        if move == DRAW and 0 < count < 1000 and self.times == 1:
            self.times, self.counts_cards = count, of_cards and count > 1
        elif count == 1 and (move == REDEAL or not of_cards) and self.times == 1:
            return
        elif move in (DRAW, REDEAL) or not (of_cards and 0 < count < 1000):
            raise UnreadError(written, COULD_CHANGE)
        elif move.size not in (None, 1, count):
            raise UnreadError(written, f"disagrees with {move}.")
        elif isinstance(move, Phrase):
            self.move = replace(move, size=count)
        else:
            self.move = card_move(move.source, move.target, count)

    def take_as_repeat(self, move: Move | Phrase) -> bool:
        """Take the notation of a move in words, or the words of a move in notation."""
        words, notation = (move, self.move) if isinstance(move, Phrase) else (self.move, move)
        if self.in_words or not (isinstance(words, Phrase) and words.cards):
            return False
        if not (isinstance(notation, Move) and "-" in notation):
            return False
        self.move, self.in_words = notation, words
        return True


Item = Entry | UnreadError
