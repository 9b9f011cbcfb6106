"""Winnable deals, and how hard fair play finds them."""

import sys
from typing import Literal, NamedTuple, get_args

from ..base.arguments import require_seconds
from ..base.errors import InputError, quoted
from ..base.steps import Steps, run, within
from ..engine.catalogue import rules_for
from ..engine.deals import deal, random_number
from ..engine.position import Position
from ..engine.rules import Rules
from ..solver.solve import Solution, solving
from .fair_play import fair_wins

Difficulty = Literal["easy", "medium", "hard"]

PLAYERS = 8
# How many of the players win.
_WINS: dict[Difficulty, range] = {"easy": range(6, 9), "medium": range(2, 6), "hard": range(1)}
_NODES_A_DEAL = 100_000
_MOST_GRADED = 60


class FoundDeal(NamedTuple):
    win: Solution
    words: str = ""
    """How hard it is, if a difficulty was asked for."""
    is_as_asked: bool = True


def winnable_deal(
    rules: Rules | str, *, seconds: float = 30, difficulty: Difficulty | None = None
) -> Position:
    """A random deal that the solver has won. Raises TimeoutError if it finds none in time.

    Of eight fair players, at least six win an ``"easy"`` deal, two to five a ``"medium"`` one,
    and none a ``"hard"`` one. If no such deal turns up, it says so and gives the nearest.
    """
    require_seconds(seconds)
    if difficulty not in (None, *get_args(Difficulty)):
        choices = "'easy', 'medium', 'hard' or None"
        raise InputError(f"difficulty must be {choices}, not {quoted(difficulty)}.")
    found = run(finding_a_deal(rules_for(rules), seconds, difficulty))
    if not found.is_as_asked:
        print(found.words, file=sys.stderr)
    return found.win.position


def finding_a_deal(rules: Rules, seconds: float, difficulty: Difficulty | None) -> Steps[FoundDeal]:
    """The work of ``winnable_deal``."""
    wanted, tried = _WINS[difficulty] if difficulty else None, 0
    winnable: list[tuple[Solution, int]] = []  # each with the number of players who won it

    def work() -> Steps[None]:
        nonlocal tried
        while len(winnable) < _MOST_GRADED:
            start, tried = deal(rules, random_number()), tried + 1
            solution = yield from solving(start, nodes=_NODES_A_DEAL)
            if solution.verdict == "winnable":
                wins = (yield from fair_wins(start, PLAYERS)) if wanted else 0
                winnable.append((solution, wins))
                if not wanted or wins in wanted:
                    return
            yield None

    yield from within(seconds, work())
    if not winnable:
        raise TimeoutError(f"Found no winnable deal in {seconds:g} s, among {tried:,} tried.")
    if not wanted:
        return FoundDeal(winnable[0][0])

    # Among deals that fair play finds alike, one with a longer win is taken to be harder.
    sign = 1 if difficulty == "easy" else -1
    nearest, wins = min(
        winnable,
        key=lambda each: (min(abs(each[1] - n) for n in wanted), sign * len(each[0].moves)),
    )
    words = f"It is {grade(wins)}: {wins or 'none'} of {PLAYERS} fair players won it."
    if wins in wanted:
        return FoundDeal(nearest, words)
    missed = f"None of {len(winnable)} winnable deals was {difficulty}, so this is the nearest."
    return FoundDeal(nearest, f"{missed} {words}", is_as_asked=False)


def grade(wins: int) -> str:
    """How hard a winnable deal is, if so many of the players win it."""
    return next((name for name, span in _WINS.items() if wins in span), "fairly hard")
