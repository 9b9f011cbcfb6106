"""An answer that also tells how the player came to it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import SupportsFloat

from ..base.errors import InputError, quoted
from ..engine.moves import as_move


@dataclass(frozen=True)
class Choice:
    """A move, several or None, with the scores of the moves that were weighed, and a note.

    Raises InputError unless ``scores`` maps moves to numbers and ``note`` is text.
    """

    move: str | Iterable[str] | None
    scores: Mapping[str, float] = field(default_factory=dict)
    note: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.scores, Mapping):
            raise InputError(f"scores must map moves to numbers, not {quoted(self.scores)}.")
        if not isinstance(self.note, str):
            raise InputError(f"A note must be text, not {quoted(self.note)}.")
        for move, score in self.scores.items():
            if not isinstance(score, SupportsFloat) or math.isnan(score):
                raise InputError(f"The score of {move} must be a number, not {quoted(score)}.")
        scores = {as_move(move): float(score) for move, score in self.scores.items()}
        object.__setattr__(self, "scores", scores)
