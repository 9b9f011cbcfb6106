"""Moves in words."""

from collections.abc import Iterable

from .cards import labels
from .moves import DRAW, REDEAL, Move, cell_index, takes_back
from .piles import Setup, pile_named


def describe(before: Setup, move: Move) -> str:
    """A legal move with its cards: ``8♥ onto 9♥``."""
    if move == DRAW:
        return f"Draw {labels(reversed(before.stock[-before.rules.draw :]))}"
    if move == REDEAL:
        return "Redeal the waste"
    cards = pile_named(before, move.source)[-move.size :]
    lifted = labels(cards) if len(cards) <= 3 else f"{cards[0].label} … {cards[-1].label}"
    if takes_back(move):
        lifted += " back"
    if move.target == "f":
        return f"{lifted} to foundation"
    if cell_index(move.target) is not None:
        return f"{lifted} to a cell"
    target = pile_named(before, move.target)
    return f"{lifted} onto {target[-1].label}" if target else f"{lifted} to a space"


def told_apart(before: Setup, move: Move, rivals: Iterable[Move]) -> str:
    """Like ``describe``, with the notation where twins make it read as one of the rivals does."""
    words = describe(before, move)
    is_unclear = any(each != move and describe(before, each) == words for each in rivals)
    return f"{words} ({move})" if is_unclear else words


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: list[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
