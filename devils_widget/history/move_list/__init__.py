"""Lists of moves as people and their solvers write them.

``text`` reads lines, with ``phrases`` and ``notes``. ``records`` reads the values that ``literals``
and ``tables`` find in a text. ``fc_solve`` and ``standard`` read FreeCell's forms. ``prose``
decides which other lines may be passed over, and ``by_cards`` finds each move in its position.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from ...base.errors import IllegalMoveError, InputError, NotationError, quoted
from ...base.files import text_of
from ...engine.moves import Move
from ...engine.narration import listed
from ...engine.position import Position
from ..tree import MOST_MOVES
from .by_cards import MoveFinder
from .entries import Item, UnreadError
from .fc_solve import from_fc_solve
from .phrases import NOTATION, compiled
from .prose import sifted
from .records import read_value
from .standard import from_standard_notation
from .text import read_text

__all__ = ["Reading", "Step", "read_moves"]

_Value = TypeVar("_Value")
_MOST_BYTES = 5_000_000
_TOO_LONG = f"The line is too long: a game holds at most {MOST_MOVES:,} moves."


@dataclass(slots=True)
class Step:
    move: Move
    note: str | None = None
    score: float | None = None


@dataclass
class Reading:
    steps: list[Step] = field(default_factory=list)
    """Those up to the first bad one."""
    fault: InputError | None = None
    passed_over: str = ""
    """A sentence that names the titles, closing remarks and unknown keys, if there were any."""


def read_moves(position: Position, moves: object) -> Reading:
    """Raises InputError only for a list that is too long, or a file that cannot be read."""
    reading, finder, text = Reading(), MoveFinder(), text_of(moves, _MOST_BYTES)
    steps, asides, keys = reading.steps, list[UnreadError](), dict[str, None]()

    def stop(kind: type[InputError], subject: str, line: int | None, reason: str) -> None:
        where = f" (line {line})" if line and (text is None or len(text.splitlines()) > 1) else ""
        fault = reading.fault = kind(f"Step {len(steps) + 1}{subject}{where}{reason}")
        fault.step, fault.line, fault.position = len(steps) + 1, line, position

    items = _few(_items(moves if text is None else text))
    try:
        for entry in sifted(list(from_standard_notation(position, items)), asides):
            for move in finder.moves_for(position, entry):
                position = position.play_unchecked(move)
                steps.append(Step(move))
            steps[-1].note = " ".join(" ".join(entry.notes).split()) or None
            steps[-1].score = entry.score
            keys |= dict.fromkeys(entry.unread_keys)
            if len(steps) > MOST_MOVES:
                raise InputError(_TOO_LONG)
    except (NotationError, IllegalMoveError) as error:
        stop(type(error), f", {entry.move}", entry.line, f": {error}")
    except UnreadError as error:
        stop(NotationError, f": {error.subject}", error.line, f" {error.reason}")
    unread = [f"line {each.line} ({quoted(each.prose)})" for each in asides]
    unread += [f"the field {quoted(key)}" for key in keys]
    if unread:
        more = [f"{len(unread) - 3:,} more"] * (len(unread) > 3)
        reading.passed_over = f"Passed over as holding no move: {listed(unread[:3] + more)}."
    return reading


def _items(moves: object) -> Iterator[Item]:
    if isinstance(moves, str):
        _few(compiled(NOTATION).finditer(moves))
        items = _few(read_text(from_fc_solve(moves)))
        yield from items
        if not items and (word := re.search(r"\w.*", moves)) and not re.search(r"\[\s*\]", moves):
            yield UnreadError(word[0].strip(), line=moves.count("\n", 0, word.start()) + 1)
    elif isinstance(moves, Mapping):
        yield from read_value(moves, read_text)
    elif isinstance(moves, Iterable):
        values = _few(moves)
        if all(isinstance(each, str) for each in values) and any("\n" in each for each in values):
            yield from _items("\n".join(each.rstrip("\r\n") for each in values))  # a file's lines
        else:
            for each in values:
                yield from read_value(each, read_text, is_inner=True)
    else:
        yield UnreadError(moves, "cannot be read. A line is a list of moves, or text.")


def _few(values: Iterable[_Value]) -> list[_Value]:
    if len(taken := list(islice(values, MOST_MOVES + 1))) > MOST_MOVES:
        raise InputError(_TOO_LONG)
    return taken
