"""The ways in which input is refused. A refused call changes nothing."""

import difflib
from collections.abc import Iterable
from typing import Any, Self


class InputError(ValueError):
    """Input was refused. Raised as it is for a bad game name, deal number or rule."""

    step: int | None = None
    """In a line of moves, the number of the bad one, from 1."""
    line: int | None = None
    """In a line of moves that was given as text, the line on which the bad one stands."""
    position: Any = None
    """In a line of moves, the Position before the bad one."""

    def reworded(self, message: str) -> Self:
        """The same error in other words."""
        error = type(self)(message)
        vars(error).update(vars(self))
        return error


class NotationError(InputError):
    """The text is not a move in any game."""


class IllegalMoveError(InputError):
    """The move is well formed, but the rules forbid it in this position."""


class PositionError(InputError):
    """The position cannot be read, or could not occur under the rules."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"  # repr() refuses the very largest
    text = repr(value)
    return text if len(text) <= 50 else text[:47] + "..."


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the choice nearest to a misspelt word, or nothing."""
    nearest = difflib.get_close_matches(word[:100], list(choices), n=1, cutoff=0.5)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def require_text(name: str, value: object) -> None:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {quoted(value)}.")
