"""How a win rate changes from one set of rules to another, measured on the same deals."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from ..base.intervals import exact_interval
from ..engine.rules import Rules
from ..engine.single_rules import allows_all
from ..solver.solve import Verdict

Outcomes = Sequence[bool | None]
"""For each deal, whether it is won. None if that is unknown."""

AS_OUTCOME: dict[Verdict, bool | None] = {"winnable": True, "unwinnable": False, "unknown": None}
_MOST_OPEN = 0.05  # the solver decides the easy deals, which are no fair sample of many others
_FEWEST_FOR_A_MEAN = 30
_STANDARD_ERRORS = 2.05  # Student's t for so few, and a little wide for more


@dataclass(frozen=True)
class Change:
    """An estimate, and its 95 % interval."""

    value: float
    low: float
    high: float
    is_firm: bool = True
    """If not, unknown deals leave so much open that only the interval is put into words."""

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    def rounded(self, scale: int = 100) -> tuple[int, int, int]:
        """The ends are rounded outward, so as never to claim more."""
        low, high = (round(scale * end, 9) for end in (self.low, self.high))
        return round(scale * self.value), math.floor(low), math.ceil(high)

    def in_figures(self, scale: int = 100) -> str:
        """``+12 (8 to 16)``, in deals in 100."""
        value, low, high = self.rounded(scale)
        figures = f"{signed(value)} ({low} to {high})" if self.is_firm else f"{low} to {high}"
        return figures.replace("-", "\N{MINUS SIGN}")

    def in_words(self) -> str:
        """``12 more deals in 100 (8 to 16)``, for a change that is clear."""
        value, *ends = map(abs, self.rounded())
        more, interval = "more" if self.value > 0 else "fewer", f"{min(ends)} to {max(ends)}"
        if not self.is_firm:
            return f"{interval} {more} deals in 100"
        return f"{value} {more} deal{'s' * (value != 1)} in 100 ({interval})"


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "\N{MINUS SIGN}")


def rate_interval(outcomes: Outcomes) -> tuple[float, float]:
    """Unknown deals count as lost for its lower end, and as won for its upper."""
    won, deals = outcomes.count(True), len(outcomes)
    return exact_interval(won, deals)[0], exact_interval(won + outcomes.count(None), deals)[1]


def carried_over(found: Mapping[Rules, Outcomes]) -> dict[Rules, list[bool | None]]:
    """With each win given to the rules that allow more, and each loss to those that allow less."""
    known = {rules: [*outcomes] for rules, outcomes in found.items()}
    for rules, ours in known.items():
        for other, theirs in found.items():
            carries = {True: allows_all(rules, other), False: allows_all(other, rules)}
            for index, is_won in enumerate(theirs):
                if ours[index] is None and is_won is not None and carries[is_won]:
                    ours[index] = is_won
    return known


def winnable_change(before: Rules, after: Rules, known: Mapping[Rules, Outcomes]) -> Change:
    return rate_change(
        known[before],
        known[after],
        may_gain=not allows_all(before, after),
        may_lose=not allows_all(after, before),
    )


def rate_change(
    before: Outcomes, after: Outcomes, *, may_gain: bool = True, may_lose: bool = True
) -> Change:
    """Each end of the interval takes every unknown deal to have gone as badly for it as it can.

    The estimate is the change among the deals that are decided on both sides, kept within what the
    others leave possible.
    """
    least, most, decided = Counter[int](), Counter[int](), Counter[int]()
    for (old, new), count in Counter(zip(before, after, strict=True)).items():
        least[max((new is True) - (old is not False), -may_lose)] += count
        most[min((new is not False) - (old is True), int(may_gain))] += count
        if old is not None and new is not None:
            decided[new - old] += count
    deals = len(before)
    low = _lower_end(least[1], least[-1], deals, may_lose)
    high = 0 - _lower_end(most[-1], most[1], deals, may_gain)
    floor, ceiling = ((each[1] - each[-1]) / max(deals, 1) for each in (least, most))
    value = (decided[1] - decided[-1]) / max(decided.total(), 1)
    return Change(min(max(value, floor), ceiling), low, high, ceiling - floor <= _MOST_OPEN)


def mean_change(differences: Sequence[int]) -> Change | None:
    """None if there are too few to trust the interval."""
    if len(differences) < _FEWEST_FOR_A_MEAN:
        return None
    mean = fmean(differences)
    margin = _STANDARD_ERRORS * stdev(differences) / math.sqrt(len(differences))
    return Change(mean, mean - margin, mean + margin)


def _lower_end(gains: int, losses: int, deals: int, may_lose: bool) -> float:
    """The exact intervals of the two shares, combined by Zou and Donner's method (MOVER)."""
    if not may_lose:
        return exact_interval(gains, deals)[0]
    if not deals:
        return -1.0
    gained, lost = gains / deals, losses / deals
    least, most = exact_interval(gains, deals)[0], exact_interval(losses, deals)[1]
    below, above = gained - least, most - lost
    # A deal cannot be both, so the shares err in opposite directions. This is their correlation.
    opposition = min(math.sqrt(least * most / ((1 - least) * (1 - most))), 1) if gains else 0
    margin = math.sqrt(below**2 + above**2 + 2 * opposition * below * above)
    return max(gained - lost - margin, -1.0)
