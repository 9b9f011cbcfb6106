"""What an arena found: a ranking, tests, a chart, and each game on a board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from ...base.errors import InputError, quoted, suggestion
from ...base.files import FilePath
from ...base.frames import as_frame
from ...base.intervals import exact_interval
from ...engine.catalogue import title
from ...engine.deals import DealNumber, checked_number, deal, number_order
from ...engine.narration import counted
from ...engine.rules import Rules
from ...history.game import Game
from ...pictures import html
from ...pictures.arena_chart import arena_chart
from ...pictures.svg import Picture
from .comparison import Comparison, Comparisons
from .entrant import Entrant
from .played import FAULTS, Played
from .ranking import Ranking
from .store import ArenaFile

if TYPE_CHECKING:
    from ...table.widget import Solitaire

_SMALL_PRINT = (
    "Cards home and seconds are means for a deal. Players share a place unless the same deals "
    "show one to be better, allowing for the number of comparisons."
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
        entrants: Mapping[str, Entrant] = {},
    ) -> None:
        self.rules, self.is_complete = rules, is_complete
        self.reused, self._notes, self._entrants = reused, notes, entrants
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
    def ranking(self) -> Ranking:
        """Best first. Players that the games do not tell apart share a place."""
        return Ranking.of(self.games)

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

    def comparisons(self) -> Comparisons:
        """Every pair of the players that played, in the order of the ranking."""
        names = [row.name for row in self.ranking if row.deals]
        return Comparisons(self.compare(*pair) for pair in combinations(names, 2))

    def open(self, player: str | Sequence[str], number: DealNumber) -> "Solitaire":
        """A game on a board: at its start, or at the fault that ended it.

        Its player sits at the table, as with ``watch``, unless the arena was loaded from a file.
        With a list of players, their games are lines of one tree, shown where they first part.
        """
        from ...table.widget import Solitaire  # slow to import, and workers never need it
        from .watch import with_player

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
        if len(played) == 1 and (entrant := self._entrants.get(played[0].player)):
            return with_player(Solitaire(game), entrant, game.line)
        return Solitaire(game)

    def plot(self) -> Picture:
        """Each player's wins with their interval, and how far its games got."""
        rows = [
            (row.label, [game.home for game in self._of(row.name)], self.interval(row.name))
            for row in self.ranking
            if row.deals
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

    def to_csv(self, path: FilePath | None = None) -> str:
        """The ranking as CSV, which is also written to ``path`` if one is given."""
        return self.ranking.to_csv(path)

    def __repr__(self) -> str:
        return "\n".join([self._heading(), repr(self.ranking), *self._remarks()])

    def _repr_html_(self) -> str:
        return (
            html.paragraph(self._heading(), bold=True)
            + self.ranking._repr_html_()
            + "".join(map(html.paragraph, self._remarks()))
            + html.paragraph(_SMALL_PRINT)
        )

    def _heading(self) -> str:
        deals = counted(len({game.number for game in self._all()}), "deal")
        return f"{title(self.rules)}, {deals}" + " (stopped early)" * (not self.is_complete)

    def _remarks(self) -> Iterator[str]:
        """They may be passed to a player's author, and a deal's number would tell every card."""
        yield from self._notes
        present = {game.player for game in self._all() if game.was_loaded}
        counts = Counter(
            (game.player, game.ending) for game in self.faults if game.player in present
        )
        for index, game in enumerate(self.faults):
            if count := counts.pop((game.player, game.ending), 0):
                yield (
                    f"{game.player} lost {counted(count, 'deal')} by {game.ending}. In "
                    f"faults[{index}], after {counted(len(game.moves), 'move')}: {game.reason}"
                )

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
