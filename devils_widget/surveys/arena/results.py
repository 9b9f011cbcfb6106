"""What an arena found: a table, tests, a chart, and each game on a board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import combinations, pairwise
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ...base.errors import InputError, quoted, suggestion
from ...base.files import FilePath
from ...base.frames import as_frame
from ...base.intervals import exact_interval, percentages
from ...engine.catalogue import title
from ...engine.deals import DealNumber, checked_number, deal, number_order
from ...engine.narration import counted
from ...engine.rules import Rules
from ...history.game import Game
from ...pictures import html
from ...pictures.arena_chart import arena_chart
from ...pictures.svg import Picture
from .comparison import Comparison, Lead
from .played import FAULTS, Played
from .store import ArenaFile

if TYPE_CHECKING:
    from ...table.widget import Solitaire

_MOST_FOR_ALL_PAIRS = 4
_HEADS = "Won", "Share (95 %)", "Cards home", "Moves", "Seconds"
_SMALL_PRINT = (
    "Cards, moves and seconds are means for a deal. Each pair has a sign test on the same deals, "
    "which takes luck for skill up to one time in 20."
)


class Arena:
    """The games of several players. ``games[name][number]`` is one of them.

    ``reused`` is the number of them that came from the file of an earlier run.
    """

    def __init__(
        self,
        rules: Rules,
        names: Iterable[str],
        games: Iterable[Played],
        is_complete: bool = True,
        *,
        reused: int = 0,
        notes: Sequence[str] = (),
    ) -> None:
        self.rules, self.is_complete = rules, is_complete
        self.reused, self._notes = reused, notes
        self.games: dict[str, dict[DealNumber, Played]] = {name: {} for name in names}
        for game in sorted(games, key=lambda game: number_order(game.number)):
            self.games[game.player][game.number] = game

    @classmethod
    def load(cls, path: FilePath) -> "Arena":
        """A file's games, by each player's newest version. Raises PositionError or OSError."""
        file = ArenaFile(path, None)
        newest = {game.player: game.version for game in file.results.values()}
        games = (game for game in file.results.values() if game.version == newest[game.player])
        return cls(file.rules, newest, games)

    @property
    def wins(self) -> dict[str, int]:
        return {name: sum(game.won for game in self._of(name)) for name in self.games}

    @property
    def faults(self) -> list[Played]:
        """The games lost by an error, an illegal move, a loop or a stall."""
        return [game for game in self._all() if game.ending in FAULTS]

    def interval(self, player: str) -> tuple[float, float]:
        """Exact 95 % bounds on the share of deals that a player wins."""
        games = self._of(player)
        return exact_interval(sum(game.won for game in games), len(games))

    def compare(self, first: str, second: str) -> Comparison:
        """Whether two players differ by more than chance, in wins and in cards home."""
        return Comparison.of(self._known(first), self._known(second), self.games)

    def open(self, player: str | Sequence[str], number: DealNumber) -> "Solitaire":
        """A game on a board: at its start, or at the fault that ended it.

        With a list of players, their games are lines of one tree, shown where they first part.
        """
        from ...table.widget import Solitaire  # slow to import, and workers never need it

        names = list(player) if isinstance(player, list | tuple) and player else [player]
        played = [self._game(name, checked_number(number)) for name in names]
        game = Game(deal(self.rules, number))
        for each in played:
            game.add_line(each.moves, name=each.player)
            end = game.line[len(each.moves)]
            game.write_note(end, f"{end.note or ''} {each.player}: {_ending(each)}".strip())
        if len(played) > 1:
            shared = _shared_moves([each.moves for each in played])
            game.add_line(played[0].moves)
            game.goto(shared)
        elif played[0].ending in FAULTS:
            game.goto(len(played[0].moves))
        return Solitaire(game)

    def plot(self) -> Picture:
        """Each player's wins with their interval, and how far its games got."""
        rows = [
            (self._label(name), [game.home for game in self._of(name)], self.interval(name))
            for name in self._ranked()
        ]
        return arena_chart(rows, 52 * self.rules.decks, title(self.rules))

    def to_frame(self) -> Any:
        """A pandas frame with a row for each game."""
        columns = ["player", "number", "won", "home", "moves", "seconds", "ending", "reason"]
        rows = [
            (g.player, g.number, g.won, g.home, len(g.moves), g.seconds, g.ending, g.reason)
            for g in self._all()
        ]
        return as_frame(rows, columns)

    def __repr__(self) -> str:
        rows = [("", *_HEADS), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        tests = map(repr, self._comparisons())
        return "\n".join([self._heading(), *table, *tests, *self._remarks()])

    def _repr_html_(self) -> str:
        def cell(lead: Lead) -> str:
            return f"<b>{escape(str(lead))}</b>" if lead.is_more_than_chance else escape(str(lead))

        rows = [(name, *map(html.unbroken, cells)) for name, *cells in self._rows()]
        tests = [
            (f"{each.first} against {each.second}", cell(each.wins), cell(each.home))
            for each in self._comparisons()
        ]
        heads = "", "Deals that only one won", "Deals with more cards home"
        return (
            html.paragraph(self._heading(), bold=True)
            + html.table(["", *_HEADS], rows)
            + (html.table(heads, tests) if tests else "")
            + "".join(map(html.paragraph, self._remarks()))
            + html.paragraph(_SMALL_PRINT)
        )

    def _heading(self) -> str:
        deals = counted(len({game.number for game in self._all()}), "deal")
        return f"{title(self.rules)}, {deals}" + " (stopped early)" * (not self.is_complete)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        wins = self.wins
        for name in self._ranked():
            games = self._of(name)
            columns = zip(*((g.home, len(g.moves), g.seconds) for g in games), strict=True)
            means = map(format, map(fmean, columns), (".1f", ".0f", ".3f")) if games else "---"
            share = percentages(self.interval(name), digits=0 if len(games) < 1000 else 1)
            yield self._label(name), f"{wins[name]:,} of {len(games):,}", share, *means

    def _comparisons(self) -> list[Comparison]:
        names = self._ranked()
        pairs = combinations(names, 2) if len(names) <= _MOST_FOR_ALL_PAIRS else pairwise(names)
        return [self.compare(*pair) for pair in pairs]

    def _remarks(self) -> Iterator[str]:
        """They may be passed to a player's author, and a deal's number would tell every card."""
        yield from self._notes
        counts = Counter((game.player, game.ending) for game in self.faults)
        for index, game in enumerate(self.faults):
            if count := counts.pop((game.player, game.ending), 0):
                yield (
                    f"{game.player} lost {counted(count, 'deal')} by {game.ending}. In "
                    f"faults[{index}], after {counted(len(game.moves), 'move')}: {game.reason}"
                )

    def _ranked(self) -> list[str]:
        def merit(name: str) -> tuple[float, float]:
            games = self._of(name)
            return fmean([g.won for g in games] or [0]), fmean([g.home for g in games] or [0])

        return sorted(self.games, key=merit, reverse=True)

    def _label(self, name: str) -> str:
        return name + " (peeks)" * any(game.peeked for game in self._of(name))

    def _all(self) -> list[Played]:
        return [game for name in self.games for game in self._of(name)]

    def _of(self, player: str) -> list[Played]:
        return list(self.games[self._known(player)].values())

    def _game(self, player: object, number: DealNumber) -> Played:
        if number not in (games := self.games[self._known(player)]):
            raise InputError(f"{player} has not played deal {number} in this arena.")
        return games[number]

    def _known(self, player: object) -> str:
        if not (isinstance(player, str) and player in self.games):
            raise InputError(
                f"There is no player called {quoted(player)}.{suggestion(str(player), self.games)} "
                f"The players are {', '.join(self.games)}."
            )
        return player


def _ending(game: Played) -> str:
    return f"{game.ending}. {game.reason}".strip()


def _shared_moves(lines: Sequence[Sequence[str]]) -> int:
    steps = enumerate(zip(*lines, strict=False))
    return next((depth for depth, moves in steps if len(set(moves)) > 1), min(map(len, lines)))
