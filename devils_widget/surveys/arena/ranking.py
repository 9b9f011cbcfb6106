"""Who is ahead of whom, claiming no more than the games show."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import astuple, dataclass, fields
from html import escape
from itertools import combinations
from statistics import fmean

from ...base.files import FilePath, write_whole
from ...base.frames import as_csv
from ...base.intervals import exact_interval, percentages
from ...engine.deals import DealNumber
from ...pictures import html
from .comparison import RISK, Comparison
from .played import FAULTS, Played

Games = Mapping[str, Mapping[DealNumber, Played]]

_HEADS = "Place", "Player", "Won", "Share (95 %)", "Cards home", "Seconds", "Faults"


@dataclass(frozen=True)
class Standing:
    """A player's row. ``home`` and ``seconds`` are means for a deal, and None with no deal."""

    place: int
    name: str
    wins: int
    deals: int
    home: float | None
    seconds: float | None
    faults: int
    peeked: bool
    problem: str
    """Why it could not be loaded, and so played no deal. Otherwise empty."""

    @property
    def label(self) -> str:
        return self.name + " (peeks)" * self.peeked


class Ranking(list[Standing]):
    """Best first. Players that the games do not tell apart share a place."""

    @classmethod
    def of(cls, games: Games) -> "Ranking":
        played = {n: its for n, its in games.items() if any(g.was_loaded for g in its.values())}
        places = dict.fromkeys(games, len(played) + 1) | _places(played)
        rows = [_standing(name, places[name], games[name].values()) for name in games]
        return cls(sorted(rows, key=lambda r: (r.place, -r.wins / (r.deals or 1), -(r.home or 0))))

    def to_csv(self, path: FilePath | None = None) -> str:
        """A row for each player, which is also written to ``path`` if one is given."""
        rows = [[round(x, 4) if type(x) is float else x for x in astuple(row)] for row in self]
        text = as_csv(rows, [each.name for each in fields(Standing)])
        if path is not None:
            write_whole(path, "\ufeff" + text)  # without the mark, Excel garbles names
        return text

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        heads, *rows = self._rows()
        figures = slice(1, len(_HEADS))
        cells = [
            (r[0], *map(html.unbroken, r[figures]), *map(escape, r[figures.stop :])) for r in rows
        ]
        return html.table(heads, cells)

    def _rows(self) -> list[tuple[str, ...]]:
        sharing = Counter(row.place for row in self)
        rows: list[tuple[str, ...]] = [(*_HEADS, "Problem")]
        for row in self:
            place = str(row.place) + "=" * (sharing[row.place] > 1)
            rows.append((place, row.label, *_figures(row), row.problem))
        return rows if any(row.problem for row in self) else [row[:-1] for row in rows]


def _figures(row: Standing) -> tuple[str, ...]:
    if not row.deals:
        return ("-",) * 5
    share = percentages(exact_interval(row.wins, row.deals), digits=0 if row.deals < 1000 else 1)
    won = f"{row.wins:,} of {row.deals:,}"
    return won, share, f"{row.home:.1f}", f"{row.seconds:.3f}", f"{row.faults:,}"


def _standing(name: str, place: int, games: Collection[Played]) -> Standing:
    peeked = any(game.peeked for game in games)
    if not any(game.was_loaded for game in games):
        problem = next((game.reason for game in games), "")
        return Standing(place, name, 0, 0, None, None, 0, peeked, problem)
    wins, faults = sum(g.won for g in games), sum(g.ending in FAULTS for g in games)
    home, seconds = fmean(g.home for g in games), fmean(g.seconds for g in games)
    return Standing(place, name, wins, len(games), home, seconds, faults, peeked, "")


def _places(games: Games) -> dict[str, int]:
    """The next place goes to all whom none of the rest has beaten."""
    beaten_by = {name: set[str]() for name in games}
    for winner, loser in _victories(games):
        beaten_by[loser].add(winner)
    places: dict[str, int] = {}
    while defeats := {n: len(by - places.keys()) for n, by in beaten_by.items() if n not in places}:
        fewest = min(defeats.values())  # above 0 only where players beat each other in a ring
        places |= {name: len(places) + 1 for name in defeats if defeats[name] == fewest}
    return places


def _victories(games: Games) -> Iterator[tuple[str, str]]:
    """Each winner and loser. Wins decide, or else cards home."""
    pairs = [Comparison.of(first, second, games) for first, second in combinations(games, 2)]
    leads = [lead for pair in pairs for lead in (pair.wins, pair.home) if lead.ahead or lead.behind]
    # Holm's method: the tests pass from the least p upward, until one fails.
    ps = sorted(lead.p for lead in leads)
    failing = next((p for index, p in enumerate(ps) if p * (len(ps) - index) >= RISK), 1)
    for pair in pairs:
        if lead := next((each for each in (pair.wins, pair.home) if each.p < failing), None):
            names = pair.first, pair.second
            yield names if lead.ahead > lead.behind else names[::-1]
