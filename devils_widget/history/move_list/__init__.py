"""Lists of moves as people and their solvers write them.

``text`` reads lines, with ``phrases`` for one move and ``prose`` for titles and remarks.
``records`` reads values, which ``literals`` and ``tables`` find in a text. ``by_cards`` turns a
phrase into a move.
"""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ...base.errors import IllegalMoveError, InputError, NotationError, quoted
from ...base.files import text_of
from ...engine.moves import DRAW, Move
from ...engine.position import Position
from ..tree import MOST_MOVES
from .by_cards import MoveFinder
from .entries import Entry, UnreadableError, unreadable
from .phrases import NOTATION
from .records import read_items, read_value
from .text import read_text

__all__ = ["Step", "legal_steps"]

_MOST_BYTES = 5_000_000
_TOO_LONG = f"The line is too long: a game holds at most {MOST_MOVES:,} moves."


@dataclass(slots=True)
class Step:
    move: Move
    note: str | None = None
    score: float | None = None


def legal_steps(position: Position, moves: object) -> tuple[list[Step], InputError | None]:
    """The steps up to the first bad one, and what is wrong with that."""
    steps: list[Step] = []
    finder = MoveFinder()
    text = text_of(moves, _MOST_BYTES)
    is_one_line = text is not None and len(text.splitlines()) < 2

    def stop(fault: InputError, line: int | None) -> tuple[list[Step], InputError]:
        fault.step, fault.line, fault.position = len(steps) + 1, line, position
        return steps, fault

    def where(line: int | None) -> str:
        return f" (line {line})" if line and not is_one_line else ""

    try:
        for entry in _entries(moves if text is None else text):
            for turns_left in reversed(range(entry.times)):
                try:
                    move = DRAW if turns_left else finder.move_for(position, entry)
                    position = position.play(move)
                except (NotationError, IllegalMoveError) as error:
                    words = f"Step {len(steps) + 1}, {entry.move}{where(entry.line)}: {error}"
                    return stop(type(error)(words), entry.line)
                steps.append(Step(DRAW) if turns_left else Step(move, entry.note, entry.score))
            if len(steps) > MOST_MOVES:
                raise InputError(_TOO_LONG)
    except UnreadableError as error:
        words = f"Step {len(steps) + 1}: {error.subject}{where(error.line)} {error.reason}"
        return stop(NotationError(words), error.line)
    if text is not None:
        _warn_of_a_count_read_as_a_score(text, steps)
    return steps, None


def _entries(moves: object) -> Iterator[Entry]:
    """Those before a fault come out before UnreadableError is raised."""
    if isinstance(moves, str):
        _require_few(NOTATION.finditer(moves))
        yield from _of_whole_text(moves)
    elif isinstance(moves, Mapping):
        yield from read_value(moves, read_text)
    elif isinstance(moves, Iterable):
        items = list(islice(moves, MOST_MOVES + 1))
        _require_few(items)
        if all(isinstance(item, str) for item in items) and any("\n" in item for item in items):
            yield from _of_whole_text("\n".join(item.rstrip("\r\n") for item in items))  # a file
        else:
            yield from read_items(items, read_text)
    else:
        raise UnreadableError("A line is a list of moves, or text,", f"not {quoted(moves)}.", None)


def _of_whole_text(text: str) -> Iterator[Entry]:
    entry = None
    for entry in read_text(text):
        yield entry
    if entry is None and (word := re.search(r"\w", text)) and not _is_empty_list(text):
        above = f"{text[: word.start()]}.".splitlines()
        raise unreadable(text.splitlines()[len(above) - 1].strip(), len(above))


def _is_empty_list(text: str) -> bool:
    return bool(re.search(r"""["']\s*:\s*\[\s*\]""", text))


def _require_few(moves: Iterable[object]) -> None:
    for _ in islice(moves, MOST_MOVES, None):
        raise InputError(_TOO_LONG)


def _warn_of_a_count_read_as_a_score(text: str, steps: list[Step]) -> None:
    """Where other moves have scores too, a number after a draw is plainly one."""
    if any(step.score is not None and step.move != DRAW for step in steps):
        return
    scores = {step.score for step in steps}
    for match in re.finditer(r"(?i)\bdraw[ \t]+([2-9]|[1-9][0-9])(?!\w|\.\d)", text):
        if int(match[1]) in scores:
            warnings.warn(
                f"{match[0]!r} is read as one draw with a score of {match[1]}. For {match[1]} "
                f"draws, write 'draw x{match[1]}', or repeat the word, as in 'draw draw draw'. "
                f"For a score, write 'draw [{match[1]}]'.",
                stacklevel=4,
            )
            return
