"""``arena``: which player is the better."""

import sys
import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from ...base.arguments import core_count, require_seconds
from ...base.errors import InputError, quoted, suggestion
from ...base.files import FilePath
from ...base.progress import ProgressBar
from ...engine.catalogue import rules_for, title
from ...engine.deals import DealNumber
from ...engine.rules import Rules
from ..dispatch import Dispatcher, deal_count, distinct_deals, require_executor, stoppable
from .entrant import Entrant, Player
from .played import Played
from .results import Arena
from .seating import Task, close_seats, play_batch
from .store import ArenaFile


def arena(
    players: Mapping[str, Player],
    rules: Rules | str,
    numbers: Iterable[DealNumber],
    *,
    peek: bool | Collection[str] = False,
    seconds: float = 10,
    executor: Executor | None = None,
    path: FilePath | None = None,
    progress: bool = True,
) -> Arena:
    """Have each player play each deal, on every core or on the executor given.

    A player is a function from a ``Seen`` to a move, several moves, a ``Hint`` or None. With
    ``peek``, all players, or those that it names, get the ``Position`` instead. A player that
    raises, loops, makes an illegal move, or gives no answer within ``seconds`` loses that deal.

    With ``path``, games are stored as they end, and a second run plays only what is missing. An
    interrupt returns what is done. Raises InputError for a bad argument, or another game's file.
    """
    require_seconds(seconds)
    require_executor(executor)
    entrants = _entrants(players, peek, seconds)
    run = _Run(entrants, rules_for(rules), distinct_deals(numbers), path)
    run.work(executor, progress)
    return run.outcome()


def _entrants(
    players: Mapping[str, Player], peek: bool | Collection[str], seconds: float
) -> dict[str, Entrant]:
    if not (isinstance(players, Mapping) and players):
        raise InputError(
            f"players must map names to functions, not {quoted(players)}. "
            "Try {'mine': my_player, 'greedy': dw.players.greedy}."
        )
    if isinstance(peek, bool):
        peek = players if peek else ()
    elif not isinstance(peek, Collection):
        raise InputError(f"peek must be True, False or a list of names, not {quoted(peek)}.")
    peekers = [peek] if isinstance(peek, str) else list(peek)
    entrants = {name: Entrant.of(name, f, name in peekers, seconds) for name, f in players.items()}
    for name in peekers:
        if not (isinstance(name, str) and name in players):
            hint = suggestion(str(name), players)
            raise InputError(f"peek names {quoted(name)}, which is not a player.{hint}")
    return entrants


class _Run:
    def __init__(
        self,
        entrants: dict[str, Entrant],
        rules: Rules,
        deals: Sequence[DealNumber],
        path: FilePath | None,
    ) -> None:
        self._entrants, self._rules, self._deals = entrants, rules, deals
        self._total = len(entrants) * deal_count(deals)
        self._file = None if path is None else ArenaFile(path, rules)
        wanted = deals if isinstance(deals, range) else set(deals)
        self._games = {
            (name, number): game
            for (name, version, number), game in (self._file.results if self._file else {}).items()
            if name in entrants and entrants[name].version == version and number in wanted
        }

    def work(self, executor: Executor | None, progress: bool) -> None:
        def take(games: list[Played]) -> None:
            if self._file:
                self._file.append(games)
            self._games.update(((game.player, game.number), game) for game in games)
            self._show(bar)

        if len(self._games) == self._total:
            return
        if sys.platform == "emscripten":
            words = "The arena needs the full install, since a browser cannot start processes."
            raise ImportError(words, name="subprocess")
        if self._file:
            self._file.make_ready()
        tasks = ((name, number) for number in self._deals for name in self._entrants)
        to_do = (task for task in tasks if task not in self._games)
        run = uuid.uuid4().hex
        dispatcher = Dispatcher[Task, Played](play_batch, self._rules, (self._entrants, run), take)
        # Threads will do, since the players think in processes of their own.
        with (
            stoppable("arena", progress, self._total) as bar,
            ThreadPoolExecutor(core_count()) as threads,
        ):
            try:
                self._show(bar)
                dispatcher.run(to_do, executor or threads)
            finally:
                close_seats(run)

    def outcome(self) -> Arena:
        is_complete = len(self._games) == self._total
        return Arena(self._rules, self._entrants, self._games.values(), is_complete)

    def _show(self, bar: ProgressBar) -> None:
        done = len(self._games)
        bar.show(done, f"{title(self._rules)}, {done:,} of {self._total:,} games played")
