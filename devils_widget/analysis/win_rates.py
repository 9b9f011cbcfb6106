"""How often a game is won, by the solver and by fair play, on deals 1, 2, 3 and so on."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.intervals import exact_interval
from ..base.steps import Progress, Steps, reporting, within
from ..engine.deals import deal
from ..engine.rules import Rules
from ..solver.solve import solving
from .estimates import UNKNOWN, Chance
from .fair_play import fair_wins

MOST_DEALS = 200
_NODES_A_DEAL = 200_000
_SHOWN_EVERY, _MOST_SECONDS = 0.5, 90
_MOST_KEPT = 200


@dataclass(frozen=True)
class WinRates:
    deals: int = 0
    won: int = 0
    unknown: int = 0
    won_fairly: int = 0

    @property
    def solver(self) -> Chance:
        """The share that the solver won. Undecided deals count against each end of the interval."""
        if self.unknown == self.deals:
            return UNKNOWN
        low, high = (
            exact_interval(self.won, self.deals)[0],
            exact_interval(self.won + self.unknown, self.deals)[1],
        )
        return Chance(self.won / self.deals, low, high)

    @property
    def fair_play(self) -> Chance:
        wins, deals = self.won_fairly, self.deals
        return Chance(wins / deals, *exact_interval(wins, deals)) if deals else UNKNOWN


# So that going back to earlier rules carries on where it left off.
_measured: dict[Rules, WinRates] = {}


def rates_so_far(rules: Rules) -> WinRates:
    return _measured.get(rules, WinRates())


def measuring(games: Sequence[Rules]) -> Steps[None]:
    """Add to ``rates_so_far``, with a report whenever there is more to show."""

    def work() -> Steps[None]:
        while True:
            rules = min(games, key=lambda each: rates_so_far(each).deals)
            if rates_so_far(rules).deals >= MOST_DEALS:
                return
            yield from _add_a_deal(rules)
            yield None

    limited = within(_MOST_SECONDS, work())
    return reporting(limited, lambda _: Progress(), first=_SHOWN_EVERY, every=_SHOWN_EVERY)


def _add_a_deal(rules: Rules) -> Steps[None]:
    rates = rates_so_far(rules)
    start = deal(rules, rates.deals + 1)
    solution = yield from solving(start, nodes=_NODES_A_DEAL)
    wins_fairly = 0 if solution.verdict == "unwinnable" else (yield from fair_wins(start))
    if rates_so_far(rules) != rates:  # another lab has counted this deal meanwhile
        return
    _measured[rules] = WinRates(
        rates.deals + 1,
        rates.won + (solution.verdict == "winnable"),
        rates.unknown + (solution.verdict == "unknown"),
        rates.won_fairly + wins_fairly,
    )
    if len(_measured) > _MOST_KEPT:
        _measured.pop(next(iter(_measured)), None)
