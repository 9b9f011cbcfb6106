"""Patience as a Jupyter widget: ``dw.Solitaire("forty_devils", 7)``."""

import importlib
from typing import TYPE_CHECKING

from . import players, solvitaire
from .analysis.chances import Analysis, analyse
from .analysis.daily import daily
from .analysis.difficulty import winnable_deal
from .analysis.review import Review, review
from .base.errors import IllegalMoveError, InputError, NotationError, PositionError
from .engine.catalogue import GAMES
from .engine.deals import deal
from .engine.moves import Move
from .engine.position import Position, Seen
from .engine.rules import PileRule, Rules
from .history.game import Game
from .history.trace import Trace
from .lessons.counterexamples import find_deal, find_move
from .lessons.effects import Effects, effects
from .pictures.diagram import Diagram
from .pictures.differences import diff
from .players.choice import Choice
from .solver.hints import Hint, hint
from .solver.solve import Solution, solve
from .surveys.arena.results import Arena
from .surveys.arena.run import arena
from .surveys.results import Survey
from .surveys.run import survey

__all__ = [
    "GAMES",
    "Analysis",
    "Arena",
    "Choice",
    "Compare",
    "Diagram",
    "Effects",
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
    "Review",
    "RuleLab",
    "Rules",
    "Seen",
    "Solitaire",
    "Solution",
    "Survey",
    "Trace",
    "Worksheet",
    "analyse",
    "arena",
    "daily",
    "deal",
    "diff",
    "drills",
    "effects",
    "find_deal",
    "find_move",
    "hint",
    "players",
    "puzzles",
    "review",
    "solve",
    "solvitaire",
    "survey",
    "watch",
    "winnable_deal",
]

if TYPE_CHECKING:
    from .lessons.compare import Compare
    from .lessons.drills import drills
    from .lessons.exercise import Exercise
    from .lessons.puzzles import puzzles
    from .lessons.rule_lab import RuleLab
    from .lessons.worksheet import Worksheet
    from .surveys.arena.watch import watch
    from .table.widget import Solitaire
else:
    # The widget stack takes far longer to import than the engine, so it loads on first use.
    def __getattr__(name: str) -> object:
        modules = {
            "Solitaire": ".table.widget",
            "Compare": ".lessons.compare",
            "Exercise": ".lessons.exercise",
            "RuleLab": ".lessons.rule_lab",
            "drills": ".lessons.drills",
            "puzzles": ".lessons.puzzles",
            "watch": ".surveys.arena.watch",
            "Worksheet": ".lessons.worksheet",
        }
        if name in modules:
            return getattr(importlib.import_module(modules[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
