"""Moves and their notation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NoReturn, Self, TypeVar

from ..base.errors import NotationError, quoted

_Pile = TypeVar("_Pile")
_PILE = r"[tc][1-9][0-9]{0,2}|[frw]|stock"
# Word processors turn a typed hyphen into a dash.
_CARD_MOVE = re.compile(
    rf"(f[a2-9tjqk][cdhs]|{_PILE})\s*(?:->|[-\u2010-\u2014\u2192])\s*({_PILE})"
    r"(?:\s*/\s*([1-9][0-9]{0,2}))?"
)
_STOCK_MOVES = {"draw": ("stock", "w"), "redeal": ("w", "stock")}


class Move(str):
    """A move, equal to its notation: ``t3-t7``, ``t3-t7/4``, ``w-f``, ``draw`` or ``redeal``.

    ``source`` and ``target`` name its piles, and ``size`` is the number of cards lifted (1 for
    a draw or a redeal). A foundation that a card leaves is named by that card: ``f5H-t3``.
    Raises NotationError if the text is not a move.
    """

    __slots__ = ("size", "source", "target")
    source: str
    target: str
    size: int

    def __new__(cls, notation: str) -> Self:
        text = notation.strip().lower() if isinstance(notation, str) else ""
        if text in _STOCK_MOVES:
            (source, target), size = _STOCK_MOVES[text], 1
        elif match := _CARD_MOVE.fullmatch(text):
            source, target, size = match[1], match[2], int(match[3] or 1)
            source = foundation_name(source[1:].upper()) if source[0] == "f" else source
            text = _notation(source, target, size)
        else:
            raise NotationError(
                f"{quoted(notation)} is not a move. Moves look like t3-t7, t3-t7/4 (four cards), "
                "t3-f, w-t2, r-f, t3-c1, draw or redeal."
            )
        self = super().__new__(cls, text)
        object.__setattr__(self, "source", source)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "size", size)
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


def as_move(move: Move | str) -> Move:
    if isinstance(move, Move):
        return move
    return _known_move(move) if type(move) is str and len(move) < 20 else Move(move)


_known_move = lru_cache(maxsize=8192)(Move)


@lru_cache(maxsize=8192)
def card_move(source: str, target: str, size: int) -> Move:
    return Move(_notation(source, target, size))


def tableau_name(index: int) -> str:
    return f"t{index + 1}"


@lru_cache(maxsize=256)
def tableau_index(pile: str) -> int | None:
    """Which tableau pile a name stands for, from 0; None for the other piles."""
    return int(pile[1:]) - 1 if pile[0] == "t" else None


def foundation_name(top: str) -> str:
    """As a move's source. Foundations have no order, so each goes by the card that it shows."""
    return f"f{top}"


def takes_back(move: Move) -> bool:
    return move.source[0] == "f"


def cell_name(index: int) -> str:
    return f"c{index + 1}"


@lru_cache(maxsize=256)
def cell_index(pile: str) -> int | None:
    """Which free cell a name stands for, from 0; None for the other piles."""
    return int(pile[1:]) - 1 if pile[0] == "c" else None


def longest_run(spaces: int, cells: int) -> int:
    """How many cards can be moved one at a time, with so many empty places to park them in."""
    return (cells + 1) << spaces


def through_spaces(
    source: _Pile, target: _Pile, size: int, spaces: Sequence[_Pile], cells: Sequence[_Pile] = ()
) -> Iterator[tuple[_Pile, _Pile]]:
    """The single steps that move a run, which may be as long as ``longest_run``."""
    if size <= len(cells) + 1:
        used = cells[: size - 1]
        yield from ((source, cell) for cell in used)
        yield source, target
        yield from ((cell, target) for cell in reversed(used))
        return
    parking, *others = spaces
    upper = max(1, size - longest_run(len(others), len(cells)))
    yield from through_spaces(source, parking, upper, others, cells)
    yield from through_spaces(source, target, size - upper, others, cells)
    yield from through_spaces(parking, target, upper, others, cells)


def _notation(source: str, target: str, size: int) -> str:
    return f"{source}-{target}" if size == 1 else f"{source}-{target}/{size}"


DRAW = Move("draw")
REDEAL = Move("redeal")
