"""How often a game is won, by the solver and by fair play, on deals 1, 2, 3 and so on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..base.intervals import wilson
from ..engine.deals import deal
from ..engine.rules import Rules
from ..solver.loading import load_solver
from ..solver.solve import DEFAULT_MEMORY, run_search
from .estimates import UNKNOWN, Chance
from .fair_play import at_intervals, fair_player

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
        if not self.deals:
            return UNKNOWN
        low, high = wilson(self.won, self.deals)[0], wilson(self.won + self.unknown, self.deals)[1]
        return Chance(self.won / self.deals, low, high)

    @property
    def fair_play(self) -> Chance:
        wins, deals = self.won_fairly, self.deals
        return Chance(wins / deals, *wilson(wins, deals)) if deals else UNKNOWN


# So that going back to earlier rules carries on where it left off.
_measured: dict[Rules, WinRates] = {}


def rates_so_far(rules: Rules) -> WinRates:
    return _measured.get(rules, WinRates())


def keep_measuring(
    games: Sequence[Rules], report: Callable[[str], None], is_cancelled: Callable[[], bool]
) -> Iterator[None]:
    """Add to ``rates_so_far``, with a pause whenever there is more to show.

    Raises ImportError where numba is missing, and CancelledError.
    """
    load_solver(report, is_cancelled)

    def work() -> Iterator[None]:
        while True:
            rules = min(games, key=lambda each: rates_so_far(each).deals)
            if rates_so_far(rules).deals >= MOST_DEALS:
                return
            _add_a_deal(rules, is_cancelled)
            yield

    yield from at_intervals(work(), is_cancelled, _SHOWN_EVERY, _SHOWN_EVERY, _MOST_SECONDS)


def _add_a_deal(rules: Rules, is_cancelled: Callable[[], bool]) -> None:
    from ..solver.compiled.playouts import as_dealt

    rates = rates_so_far(rules)
    start = deal(rules, rates.deals + 1)
    solution = run_search(start, None, _NODES_A_DEAL, DEFAULT_MEMORY, lambda _: None, is_cancelled)
    if solution.stopped_by == "cancelled":
        return
    is_lost = solution.verdict == "unwinnable"
    wins_fairly = not (is_lost or fair_player(start).cards_left_out(*as_dealt(start)))
    _measured[rules] = WinRates(
        rates.deals + 1,
        rates.won + (solution.verdict == "winnable"),
        rates.unknown + (solution.verdict == "unknown"),
        rates.won_fairly + wins_fairly,
    )
    if len(_measured) > _MOST_KEPT:
        _measured.pop(next(iter(_measured)), None)
