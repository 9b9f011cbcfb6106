"""Patience as a Jupyter widget: ``dw.Solitaire("forty_devils", 7)``."""

import importlib
from typing import TYPE_CHECKING

from . import solvitaire
from .deals import deal
from .diagram import Diagram
from .differences import diff
from .errors import IllegalMoveError, InputError, NotationError, PositionError
from .examples import find_deal, find_move
from .game import Game
from .games import GAMES
from .hints import Hint, hint
from .moves import Move
from .position import Position
from .rules import PileRule, Rules
from .solving import Solution, solve, winnable_deal
from .survey_results import Survey
from .surveys import survey

__all__ = [
    "GAMES",
    "Compare",
    "Diagram",
    "Exercise",
    "Game",
    "Hint",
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
    "Survey",
    "deal",
    "diff",
    "find_deal",
    "find_move",
    "hint",
    "solve",
    "solvitaire",
    "survey",
    "winnable_deal",
]

if TYPE_CHECKING:
    from .compare import Compare
    from .exercise import Exercise
    from .widget import Solitaire
else:
    # The widget stack takes far longer to import than the engine, so it loads on first use.
    def __getattr__(name: str) -> object:
        modules = {"Solitaire": ".widget", "Compare": ".compare", "Exercise": ".exercise"}
        if name in modules:
            return getattr(importlib.import_module(modules[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
