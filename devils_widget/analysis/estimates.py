"""Chances from counted games, and telling a real difference between two choices from noise."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..base.intervals import exact_interval
from ..solver.solve import Verdict

# If the first choice is the better, it wins about one of these shares of the games that differ.
_SHARES = 0.62, 0.7, 0.8, 0.9, 0.98
_GRID = 25


@dataclass(frozen=True)
class Chance:
    """The chance of a win, and its 95 % interval, as fractions."""

    value: float | None
    """None if the chance is unknown. The interval then runs from 0 to 1."""
    low: float
    high: float

    @classmethod
    def of_games(cls, wins: Sequence[bool]) -> "Chance":
        return (
            cls(sum(wins) / len(wins), *exact_interval(sum(wins), len(wins))) if wins else UNKNOWN
        )

    @property
    def is_known(self) -> bool:
        return self.value is not None

    def __str__(self) -> str:
        if self.value is None:
            return "unknown"
        if self.low == self.high:
            return f"{100 * self.value:.0f} %"
        low, high = math.floor(100 * self.low), math.ceil(100 * self.high)
        return f"{100 * self.value:.0f} % ({low} to {high})"


WON, LOST, UNKNOWN = Chance(1.0, 1.0, 1.0), Chance(0.0, 0.0, 0.0), Chance(None, 0.0, 1.0)
OF_VERDICT: dict[Verdict, Chance] = {"winnable": WON, "unwinnable": LOST, "unknown": UNKNOWN}


def value_of(chance: Chance) -> float:
    """For a chance that cannot be unknown."""
    assert chance.value is not None
    return chance.value


def chance_at(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def odds_lost(best: float, made: float) -> float:
    """As a share, from two log-odds. Unlike the chance, odds move in a lopsided game too."""
    return 1 - math.exp(min(made - best, 0))


class Comparison(NamedTuple):
    """Two choices, played out on the same reshuffles."""

    games: int
    ahead: int
    """The games that only the first choice won."""
    behind: int

    @classmethod
    def of(cls, first: Sequence[bool], second: Sequence[bool]) -> "Comparison":
        pairs = Counter(zip(first, second, strict=False))
        return cls(pairs.total(), pairs[True, False], pairs[False, True])

    @property
    def lead(self) -> float:
        return (self.ahead - self.behind) / max(self.games, 1)

    def is_beyond_noise(self, risk: float) -> bool:
        """Whether the first choice is shown to be the better.

        If it is not the better, a game that only one of them wins is at best the toss of a coin.
        The likelihood ratio against such a coin is a martingale, so by Ville's inequality it ever
        reaches ``1 / risk`` with at most that risk, however often it is looked at.
        """
        logs = [
            self.ahead * math.log(2 * share) + self.behind * math.log(2 - 2 * share)
            for share in _SHARES
        ]
        return sum(math.exp(min(each, 100)) for each in logs) / len(logs) >= 1 / risk

    def odds_of_a_lead(self, lead: float) -> float:
        """How much better the games fit a lead of this size than none at all."""
        return math.exp(min(_best_fit(self, lead) - _best_fit(self, 0), 100))


@lru_cache(maxsize=4096)
def _best_fit(games: Comparison, lead: float) -> float:
    """The log-likelihood, at whichever share of games won by the second choice alone fits best."""
    alike = games.games - games.ahead - games.behind
    shares = ((1 - lead) / 2 * ((step + 0.5) / _GRID) ** 2 for step in range(_GRID))
    return max(
        games.ahead * math.log(share + lead)
        + games.behind * math.log(share)
        + alike * math.log(1 - 2 * share - lead)
        for share in shares
    )
