"""Lists of moves as people and their solvers write them."""

import math
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..base.errors import IllegalMoveError, InputError, NotationError, quoted
from ..base.files import text_of
from ..engine.moves import Move
from ..engine.position import Position
from .tree import MOST_MOVES

_MOST_BYTES = 5_000_000

_NUMBER = r"[-+\u2212]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?"
_PILE = r"(?:t\d+|stock|[frw])"
_MOVE = rf"draw|redeal|{_PILE}[ \t]*(?:->|[-\u2010-\u2014\u2192])[ \t]*{_PILE}(?:/\d+)?"
# A word is moves only if it is nothing but moves: "drawn" is not a draw.
_MOVES = rf"(?:{_MOVE})+(?![\w/-])"
_TOKEN = re.compile(
    rf"""
      \{{(?P<braced>[^}}]*)\}}
    | \((?!\d+\))(?P<bracketed>[^)\n'"]*)\)
    | (?:\#|//)(?P<to_line_end>.*)
    | (?P<moves>{_MOVES})
    | (?:\[\s*|score\s*[:=]?\s*)(?P<score>{_NUMBER})(?:\s*\])?
    | (?P<numbering>(?:(?:move|step)[ \t]*)?\d+(?:[.:)]+(?!\d)|(?=[ \t,;|"']+{_MOVES})))
    | (?P<bare_score>{_NUMBER})(?!\w)
    | (?P<newline>\n)
    | [^\S\n] | [,;|'"\[\]()\ufeff\u2018\u2019\u201c\u201d] | [-*.](?=\s|$)
    | (?P<unknown>[^\s,;]+)
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(slots=True)
class Step:
    move: Move
    note: str | None = None
    score: float | None = None
    line: int | None = None
    """Where in the text the move stood, if the text has several lines."""


def legal_steps(position: Position, moves: object) -> tuple[list[Step], InputError | None]:
    """The steps up to the first bad one, and what is wrong with that."""
    steps: list[Step] = []
    try:
        for step in read_steps(moves):
            position = position.play(step.move)
            steps.append(step)
    except NotationError as error:
        return steps, NotationError(f"Step {len(steps) + 1}: {error}")
    except IllegalMoveError as error:
        where = f" (line {step.line})" if step.line else ""
        return steps, IllegalMoveError(f"Step {len(steps) + 1}, {step.move}{where}: {error}")
    return steps, None


def read_steps(moves: object) -> Iterator[Step]:
    """The steps of a line. Those before a fault come out before NotationError is raised."""
    if (text := text_of(moves, _MOST_BYTES)) is not None:
        _require_few(re.finditer(_MOVE, text.lower()))
        yield from _read_text(text)
    elif isinstance(moves, Iterable) and not isinstance(moves, Mapping):
        items = list(islice(moves, MOST_MOVES + 1))
        _require_few(items)
        if all(isinstance(item, str) for item in items) and any("\n" in item for item in items):
            yield from _read_text("\n".join(item.rstrip("\r\n") for item in items))  # a file
            return
        for item in items:
            is_text = isinstance(item, str) and not isinstance(item, Move)
            yield from _read_text(item) if is_text else [_read_item(item)]
    else:
        raise NotationError(f"A line is a list of moves, or text, not {quoted(moves)}.")


def _require_few(moves: Iterable[object]) -> None:
    for _ in islice(moves, MOST_MOVES, None):
        raise InputError(f"The line is too long: a game holds at most {MOST_MOVES:,} moves.")


def _read_item(item: Any) -> Step:
    """A move alone, or first in a tuple with its note or score or both."""
    move, *extras = item if isinstance(item, tuple | list) and item else [item]
    step = Step(move if isinstance(move, Move) else Move(move))
    for extra in extras:
        if isinstance(extra, str):
            _add_note(step, extra)
        elif isinstance(extra, numbers.Real):
            _set_score(
                step, math.inf if isinstance(extra, int) and abs(extra) > 1e308 else float(extra)
            )
        elif extra is not None:
            raise NotationError(f"{quoted(extra)} is neither a note (text) nor a score (a number).")
    return step


def _read_text(text: str) -> Iterator[Step]:
    lines = text.splitlines()
    numbered = len(lines) > 1
    _blank_out_title(lines)
    text = "\n".join(lines)
    line = 1
    # Held back until the next one, since a note or a score may follow it on its line.
    last: Step | None = None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if last and kind in ("moves", "newline", "unknown"):
            yield last
            last = None
        if kind == "moves":
            for notation in re.findall(_MOVE, token[kind], re.IGNORECASE):
                if last:
                    yield last
                    last = None
                last = Step(Move(notation), line=line if numbered else None)
        elif kind == "unknown":
            where = f" (line {line})" if numbered else ""
            raise NotationError(
                f"{quoted(token[kind])}{where} is not a move. Moves look like t3-t7, t3-t7/4, "
                "w-f, draw or redeal; a comment follows # or stands in {braces}."
            )
        elif last and kind in ("score", "bare_score"):
            _set_score(last, float(token[kind].replace("\u2212", "-")))
        elif last and kind in ("braced", "bracketed", "to_line_end"):
            _add_note(last, token[kind])
        line += token[0].count("\n")
    if last:
        yield last


def _blank_out_title(lines: list[str]) -> None:
    """Drop the prose above the first move. A lone word may be a misspelt move, so it stays."""
    for index, line in enumerate(lines):
        tokens = [token for token in _TOKEN.finditer(line) if token.lastgroup]
        words = [token[0] for token in tokens if token.lastgroup == "unknown"]
        if "{" in line or any(token.lastgroup == "moves" for token in tokens):
            return
        if not words:
            continue
        is_prose = len(words) > 1 or words[0].endswith(":")
        like_a_move = re.search(r"\bt\d+\b|\b[frw]-|-[frw]\b", line, re.IGNORECASE)
        moves_follow = re.search(_MOVES, "\n".join(lines[index + 1 :]), re.IGNORECASE)
        if like_a_move or not (is_prose and moves_follow):
            return
        lines[index] = ""


def _add_note(step: Step, note: str) -> None:
    step.note = " ".join(f"{step.note or ''} {note}".split()) or None


def _set_score(step: Step, score: float) -> None:
    if not math.isfinite(score):
        raise NotationError(f"the score of {step.move} must be a finite number, not {score}.")
    if step.score is not None:
        raise NotationError(f"{step.move} has two scores, {step.score:g} and {score:g}.")
    step.score = score
