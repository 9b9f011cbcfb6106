"""Whether two players differ by more than chance."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from ...base.intervals import sign_test
from ...engine.deals import DealNumber
from ...pictures import html
from .played import Played

RISK = 0.05


@dataclass(frozen=True)
class Lead:
    """The deals on which the first player did better than the second, and worse."""

    ahead: int
    behind: int

    @classmethod
    def of(cls, differences: Iterable[int]) -> "Lead":
        signs = [each > 0 for each in differences if each]
        return cls(sum(signs), len(signs) - sum(signs))

    @property
    def p(self) -> float:
        """The chance of so uneven a split between equal players, by the exact sign test."""
        return sign_test(self.ahead, self.behind)

    @property
    def is_more_than_chance(self) -> bool:
        return self.p < RISK

    def __str__(self) -> str:
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.{2 if self.p >= 0.1 else 3}f}"
        verdict = "more than chance" if self.is_more_than_chance else "may be chance"
        return f"{self.ahead:,} to {self.behind:,}, {verdict} ({p})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two players, on the deals that both have played."""

    first: str
    second: str
    wins: Lead
    home: Lead

    @classmethod
    def of(
        cls, first: str, second: str, games: Mapping[str, Mapping[DealNumber, Played]]
    ) -> "Comparison":
        theirs = games[second]
        pairs = [(game, theirs[n]) for n, game in games[first].items() if n in theirs]
        wins, home = (a.won - b.won for a, b in pairs), (a.home - b.home for a, b in pairs)
        return cls(first, second, Lead.of(wins), Lead.of(home))

    def __repr__(self) -> str:
        return (
            f"{self.first} against {self.second}. Deals that only one won: {self.wins}. "
            f"Deals with more cards home: {self.home}."
        )


class Comparisons(list[Comparison]):
    """It shows as a table. No test in it allows for the others."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        def cell(lead: Lead) -> str:
            return f"<b>{escape(str(lead))}</b>" if lead.is_more_than_chance else escape(str(lead))

        rows = [(f"{c.first} against {c.second}", cell(c.wins), cell(c.home)) for c in self]
        return html.table(("", "Deals that only one won", "Deals with more cards home"), rows)
