"""The record: every game that a table has seen, and how it went."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape
from itertools import takewhile
from typing import Any, NamedTuple

from ..base.frames import as_frame
from ..base.turns import turn
from ..engine.catalogue import rules_for, title, titles
from ..engine.deals import DealNumber
from ..engine.rules import Rules
from ..history.game import Game
from ..history.tree import Node
from ..pictures import html
from ..pictures.accuracy_chart import accuracy_chart
from ..pictures.svg import Picture
from .protocol import GameRow, KindRow, RecordView, Result, Tally


def now() -> datetime:
    return datetime.now(UTC)


def new_key() -> str:
    return f"{now():%Y-%m-%d}-{secrets.token_hex(4)}"


@dataclass(eq=False, repr=False)
class PlayedGame:
    """One game in the record. Only moves that were made on the board count towards its result."""

    rules: Rules
    number: DealNumber | None
    load: Callable[[], Game]
    date: datetime = field(default_factory=now)
    """Of the last move that counted, or else of the deal."""
    result: Result = "unplayed"
    moves: int = 0
    """The length of the shortest win, or else of the line last played."""
    on_board: set[int] = field(default_factory=set)
    """The indexes of the nodes whose moves were made on the board."""
    key: str = field(default_factory=new_key)
    """Its name in the record's folder."""
    split_from: str | None = None
    """The key of the game that it was until two tables played on from it."""
    lesson: dict[str, Any] = field(default_factory=dict)
    """What a lesson's board keeps with its game, as JSON. Empty for any other game."""
    accuracy: float | None = None
    """By its last review."""
    game: Game | None = None
    """None until it is opened, since loading replays every move."""

    @classmethod
    def of(cls, game: Game) -> "PlayedGame":
        return cls(game.start.rules, game.start.number, lambda: game, game=game)

    @property
    def title(self) -> str:
        return title(self.rules)

    def open(self) -> Game:
        """The game as it was left."""
        self.game = self.game or self.load()
        return self.game

    def retry(self) -> Game:
        """A new game with the same cards."""
        return Game(self.open().start)

    def own_line(self) -> list[Node]:
        """Of the lines made wholly on the board: a win if there is one, and else the longest."""
        game = self.open()
        own = dict.fromkeys([game.root])
        for node in game.nodes:
            if node.index in self.on_board and node.parent in own and not node.is_deleted:
                own[node] = None
        return max(own, key=lambda node: (node.position.is_won, node.depth)).path()

    @property
    def is_worth_keeping(self) -> bool:
        """False for a numbered deal on which nothing was done."""
        game = self.game
        return game is None or self.number is None or len(game.nodes) > 1 or bool(game.root.note)

    def has_parted_from(self, other: "PlayedGame") -> bool:
        return self.key == other.split_from or other.key == self.split_from

    def count(self, made: Sequence[Node]) -> None:
        """These moves were made on the board."""
        self.on_board.update(node.index for node in made)
        end = made[-1]
        is_won = end.position.is_won
        is_earned = is_won and all(node.index in self.on_board for node in end.path()[1:])
        if self.result == "won":
            self.moves = min(self.moves, end.depth) if is_earned else self.moves
            return
        self.date, self.moves = now(), end.depth
        if is_won:
            self.result = "won" if is_earned else "helped"
        else:
            self.result = "stuck" if end.position.is_stuck else "unfinished"

    def summary(self) -> str:
        start = f"deal {self.number}" if self.number else "own position"
        depth = self.game.node.depth if self.game else self.moves
        return f"{self.title}, {start}, {'won' if self.result == 'won' else f'move {depth}'}"

    def __repr__(self) -> str:
        return f"<PlayedGame: {self.summary()}>"


class Stats(NamedTuple):
    played: int
    won: int
    streak: int
    """Wins in a row, up to the latest game. That one breaks it only once it is over."""
    fewest_moves: int | None


class Record:
    """The games of a table, oldest first."""

    def __init__(self) -> None:
        # A game's place in this list is its id, so those not worth keeping stay in it too.
        self.entries: list[PlayedGame] = []
        # Of games that were counted in a file, but not kept in it.
        self.carried_over = Tally(played=0, won=0)
        self.revision = 0
        """It goes up whenever a game comes from the disk."""
        self.newly_reviewed: set[PlayedGame] = set()
        """Those whose accuracy has yet to be saved."""

    def add(self, entry: PlayedGame) -> PlayedGame:
        self.entries.append(entry)
        return entry

    def entry_for(self, game: Game) -> PlayedGame:
        known = next((entry for entry in self.entries if entry.game is game), None)
        return known or self.add(PlayedGame.of(game))

    def keep_accuracy(self, game: Game, line: Sequence[Node], accuracy: float | None) -> None:
        """It is kept if the line reviewed is the player's own, and no side line or solver's."""
        entry = self.entry_for(game)
        if accuracy is None or accuracy == entry.accuracy:
            return
        own = entry.own_line()
        if line[-1] is own[-1] if own[1:] else not any(node.line_name for node in line):
            with turn():
                entry.accuracy = accuracy
                self.newly_reviewed.add(entry)

    def plot(self, rules: Rules | str | None = None) -> Picture:
        """The accuracy over time in one kind of game, by default that of the latest review."""
        reviewed = [(g.rules, g.date, g.accuracy) for g in self if g.accuracy is not None]
        if rules is None and not reviewed:
            return accuracy_chart([], "Accuracy")
        kind = reviewed[-1][0] if rules is None else rules_for(rules)
        games = [(date, accuracy) for its_rules, date, accuracy in reviewed if its_rules == kind]
        return accuracy_chart(games, f"Accuracy in {title(kind)}")

    def tally(self) -> Tally:
        results = [entry.result for entry in self.entries]
        return Tally(
            played=len(results) - results.count("unplayed") + self.carried_over["played"],
            won=results.count("won") + self.carried_over["won"],
        )

    @property
    def stats(self) -> dict[str, Stats]:
        """For each kind of game. Typed positions are a kind apart from whole deals."""
        kinds: dict[tuple[Rules, bool], list[PlayedGame]] = {}
        for entry in self:
            if entry.result != "unplayed":
                kinds.setdefault((entry.rules, entry.number is None), []).append(entry)
        rule_sets = list(dict.fromkeys(rules for rules, _ in kinds))
        names = dict(zip(rule_sets, titles(*rule_sets), strict=True))
        return {
            names[rules] + ", own positions" * is_typed: _stats(games)
            for (rules, is_typed), games in kinds.items()
        }

    def to_frame(self) -> Any:
        """A pandas frame with a row for each game."""
        rows = [(g.date, g.title, g.number, g.result, g.moves, g.accuracy) for g in self]
        columns = ["date", "game", "number", "result", "moves", "accuracy"]
        frame = as_frame(rows, columns, dtype=object)
        return frame.astype({"date": "datetime64[us, UTC]", "moves": int, "accuracy": float})

    def view(self) -> RecordView:
        ids = {entry: index for index, entry in enumerate(self.entries)}
        kinds = [
            KindRow(title=name, played=played, won=won, streak=streak, fewest=fewest)
            for name, (played, won, streak, fewest) in self.stats.items()
        ]
        games = [
            GameRow(
                id=ids[each],
                title=each.title,
                number=str(each.number) if each.number else None,
                date=each.date.isoformat(),
                result=each.result,
                moves=each.moves,
                accuracy=each.accuracy,
            )
            for each in self
        ]
        return RecordView(kinds=kinds, games=games[::-1])

    def __iter__(self) -> Iterator[PlayedGame]:
        kept = (entry for entry in self.entries if entry.is_worth_keeping)
        return iter(sorted(kept, key=lambda entry: entry.date))

    def __getitem__(self, index: int) -> PlayedGame:
        return [*iter(self)][index]

    def __len__(self) -> int:
        return sum(entry.is_worth_keeping for entry in self.entries)

    def __repr__(self) -> str:
        return "<Record: {played:,} played, {won:,} won>".format(**self.tally())

    def _repr_html_(self) -> str:
        rows = [
            (name, *(escape("" if figure is None else f"{figure:,}") for figure in stats))
            for name, stats in self.stats.items()
        ]
        return html.table(["", "Played", "Won", "Streak", "Fewest moves"], rows)


def _stats(games: list[PlayedGame]) -> Stats:
    wins = [each.moves for each in games if each.result == "won"]
    ended = games[:-1] if games[-1].result == "unfinished" else games
    streak = len(list(takewhile(lambda each: each.result == "won", reversed(ended))))
    return Stats(len(games), len(wins), streak, min(wins, default=None))
