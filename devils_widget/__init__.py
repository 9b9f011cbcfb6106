"""Patience as a Jupyter widget: ``dw.Solitaire("forty_devils", 7)``."""

from typing import TYPE_CHECKING

from .deals import deal
from .errors import IllegalMoveError, InputError, NotationError, PositionError
from .game import Game
from .games import GAMES
from .moves import Move
from .position import Position
from .rules import PileRule, Rules
from .solving import Solution, solve

__all__ = [
    "GAMES",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Move",
    "NotationError",
    "PileRule",
    "Position",
    "PositionError",
    "Rules",
    "Solitaire",
    "Solution",
    "deal",
    "solve",
]

if TYPE_CHECKING:
    from .widget import Solitaire
else:
    # The widget stack takes far longer to import than the engine, so it loads on first use.
    def __getattr__(name: str) -> object:
        if name == "Solitaire":
            from .widget import Solitaire

            return Solitaire
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
