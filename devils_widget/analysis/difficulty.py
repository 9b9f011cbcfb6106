"""Winnable deals, and how hard fair play finds them."""

import random
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, get_args

from ..base.arguments import require_seconds
from ..base.errors import InputError, quoted
from ..base.progress import report_to_stderr
from ..engine.catalogue import rules_for
from ..engine.deals import deal, random_number
from ..engine.position import Position
from ..engine.rules import Rules
from ..solver.loading import load_solver, never, stop_if
from ..solver.solve import DEFAULT_MEMORY, Solution, run_search
from .fair_play import fair_player

Difficulty = Literal["easy", "medium", "hard"]

PLAYERS = 8
# How many of the players win.
_WINS: dict[Difficulty, range] = {"easy": range(6, 9), "medium": range(2, 6), "hard": range(1)}
_TASTES = 0.15
_NODES_A_DEAL = 100_000
_MOST_GRADED = 60


def winnable_deal(
    rules: Rules | str, *, seconds: float = 30, difficulty: Difficulty | None = None
) -> Position:
    """A random deal that the solver has won. Raises TimeoutError if it finds none in time.

    Of eight fair players, at least six win an ``"easy"`` deal, two to five a ``"medium"`` one,
    and none a ``"hard"`` one. If no such deal turns up, it says so and gives the nearest.
    """
    require_seconds(seconds)
    return find_winnable_deal(
        rules_for(rules), seconds, report_to_stderr, never, difficulty
    ).position


def find_winnable_deal(
    rules: Rules,
    seconds: float,
    report: Callable[[str], None],
    is_cancelled: Callable[[], bool],
    difficulty: Difficulty | None = None,
) -> Solution:
    """The work of ``winnable_deal``. ``in_words`` tells how hard the deal turned out."""
    if difficulty not in (None, *get_args(Difficulty)):
        choices = "'easy', 'medium', 'hard' or None"
        raise InputError(f"difficulty must be {choices}, not {quoted(difficulty)}.")
    load_solver(report, is_cancelled)
    deadline, tried = time.perf_counter() + seconds, 0
    misses: list[tuple[int, Solution]] = []
    while (left := deadline - time.perf_counter()) > 0 and len(misses) < _MOST_GRADED:
        stop_if(is_cancelled)
        start, tried = deal(rules, random_number()), tried + 1
        solution = run_search(start, left, _NODES_A_DEAL, DEFAULT_MEMORY, report, is_cancelled)
        if solution.verdict != "winnable":
            continue
        if difficulty is None or (wins := fair_wins(start)) in _WINS[difficulty]:
            return solution
        misses.append((min(abs(wins - wanted) for wanted in _WINS[difficulty]), solution))
    if not misses:
        raise TimeoutError(f"Found no winnable deal in {seconds:g} s, among {tried:,} tried.")

    # Among deals that fair play finds alike, one with a longer win is taken to be harder.
    sign = 1 if difficulty == "easy" else -1
    nearest = min(misses, key=lambda miss: (miss[0], sign * len(miss[1].moves)))[1]
    report(
        f"None of {len(misses)} winnable deals was {difficulty}, so this is the nearest. "
        f"{in_words(nearest.position)}\n"
    )
    return nearest


@lru_cache(maxsize=2 * _MOST_GRADED)
def fair_wins(start: Position) -> int:
    """How many of the players win the real deal. They plan as hints do, with slight tastes."""
    from ..solver.compiled.playouts import as_dealt

    player, (seen, hidden) = fair_player(start), as_dealt(start)
    wins = 0
    for number in range(PLAYERS):
        seen.add_noise(random.Random(number), _TASTES if number else 0)
        wins += not player.cards_left_out(seen, hidden)
    return wins


def grade(start: Position) -> str:
    """How hard a winnable deal is. The solver must have been loaded."""
    return next((name for name, span in _WINS.items() if fair_wins(start) in span), "fairly hard")


def in_words(start: Position) -> str:
    return f"It is {grade(start)}: {fair_wins(start) or 'none'} of {PLAYERS} fair players won it."
