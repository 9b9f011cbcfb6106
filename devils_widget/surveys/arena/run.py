"""``arena``: which player is the better."""

import os
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from ...base.arguments import core_count, require_seconds
from ...base.errors import InputError, quoted, suggestion
from ...base.files import FilePath
from ...base.progress import ProgressBar
from ...engine.catalogue import rules_for, title
from ...engine.deals import DealNumber
from ...engine.narration import counted
from ...engine.rules import Rules
from ..dispatch import (
    Dispatcher,
    deal_count,
    distinct_deals,
    is_in_a_browser,
    require_executor,
    stoppable,
)
from .entrant import Entrant, Player, warn_of_settings
from .played import Played
from .results import Arena
from .reuse import StoredGames
from .seating import Pairing, close_seats, play_batch
from .store import ArenaFile
from .submissions import files_in

Task = tuple[str, DealNumber]
"""A player's name and a deal number."""
# Even a quick player's game takes about as long as Dask needs to hand a task over.
_BATCH_SECONDS = 0.3


def arena(
    players: Mapping[str, Player | Path] | FilePath,
    rules: Rules | str,
    numbers: Iterable[DealNumber],
    *,
    peek: bool | Collection[str] = False,
    seconds: float = 10,
    executor: Executor | None = None,
    path: FilePath | None = None,
    fresh: bool = False,
    progress: bool = True,
) -> Arena:
    """Have each player play each deal, on every core or on the executor given.

    A player is a function from a ``Seen`` to a move, several, a ``Choice``, a ``Hint`` or None. It
    may be the function ``player`` in a file, and ``players`` may be a folder of such files. With
    ``peek``, all players, or those that it names, get the ``Position`` instead. A player that
    raises, loops, makes an illegal move, or gives no answer within ``seconds`` loses that deal.

    With ``path``, games are stored as they end. A second run reuses those of a player that is
    unchanged and still plays a few of them alike, unless ``fresh``. An interrupt returns what is
    done. Raises InputError for a bad argument, or another game's file.
    """
    if not isinstance(fresh, bool):
        raise InputError(f"fresh is True or False, not {quoted(fresh)}.")
    require_seconds(seconds)
    require_executor(executor)
    if isinstance(players, str | os.PathLike):
        players = files_in(players)
    entrants = _entrants(players, peek, seconds)
    warn_of_settings(entrants.values())
    run = _Run(entrants, rules_for(rules), distinct_deals(numbers), path, fresh)
    run.work(executor, progress)
    return run.outcome()


def _entrants(
    players: Mapping[str, Player | Path], peek: bool | Collection[str], seconds: float
) -> dict[str, Entrant]:
    if not (isinstance(players, Mapping) and players):
        raise InputError(
            f"players must map names to functions, or be a folder, not {quoted(players)}. "
            "Try {'mine': my_player, 'greedy': dw.players.greedy}."
        )
    if isinstance(peek, bool):
        peek = players if peek else ()
    elif isinstance(peek, Mapping) or not isinstance(peek, Collection):
        raise InputError(f"peek must be True, False or a list of names, not {quoted(peek)}.")
    peekers = [peek] if isinstance(peek, str) else list(peek)
    entrants = {name: Entrant.of(name, f, name in peekers, seconds) for name, f in players.items()}
    for name in peekers:
        if not (isinstance(name, str) and name in players):
            raise InputError(
                f"peek is True, False or a list of names, and {quoted(name)} is not a player."
                + suggestion(str(name), players)
            )
    return entrants


class _Run:
    def __init__(
        self,
        entrants: dict[str, Entrant],
        rules: Rules,
        deals: Sequence[DealNumber],
        path: FilePath | None,
        fresh: bool,
    ) -> None:
        self._rules, self._deals = rules, deals
        self._total = len(entrants) * deal_count(deals)
        self._file = None if path is None else ArenaFile(path, rules)
        stored = list(self._file.results.values()) if self._file else []
        wanted = deals if isinstance(deals, range) else set(deals)
        self._stored = {name: StoredGames(each, stored, wanted) for name, each in entrants.items()}
        self._games: dict[Task, Played] = {}
        self._reused, self._notes = 0, list[str]()
        for name, each in self._stored.items():
            if fresh:
                each.set_aside()
            elif each.has_changed:
                self._notes.append(f"{name} has changed, so its stored games were not used.")

    def work(self, executor: Executor | None, progress: bool) -> None:
        def play(tasks: Iterable[Task], take: Callable[[list[Played]], None]) -> None:
            pairings = ((self._stored[name].entrant, number) for name, number in tasks)
            work = play_batch, self._rules, (run,), take
            dispatcher = Dispatcher[Pairing, Played](*work, batch_seconds=_BATCH_SECONDS)
            dispatcher.run(pairings, executor or (None if is_in_a_browser() else threads))

        def keep(games: list[Played]) -> None:
            self._keep(games)
            self._show(bar)

        run = uuid.uuid4().hex
        # Threads will do, since the players think in processes of their own.
        with (
            stoppable("arena", progress, self._total) as bar,
            ThreadPoolExecutor(core_count()) as threads,
        ):
            try:
                self._show(bar)
                checks = [game for each in self._stored.values() for game in each.to_check()]
                again: list[Played] = []
                play(((game.player, game.number) for game in checks), again.extend)
                for name in self._stored:
                    self._reuse(name, [game for game in again if game.player == name])
                self._show(bar)
                if self._file and len(self._games) < self._total:
                    self._file.make_ready()
                files = [name for name, each in self._stored.items() if each.entrant.is_a_file]
                play(self._unplayed(files, self._deals[:1]), keep)
                play(self._unplayed(self._without_unloadable(files), self._deals), keep)
            finally:
                close_seats(run)

    def outcome(self) -> Arena:
        is_complete, notes = len(self._games) == self._total, self._notes
        if self._file:
            notes = [f"{counted(self._reused, 'stored game')} reused.", *notes]
        entrants = {name: each.entrant for name, each in self._stored.items()}
        about = self._rules, entrants, self._games.values(), is_complete
        return Arena(*about, reused=self._reused, notes=notes, entrants=entrants)

    def _unplayed(self, names: list[str], deals: Sequence[DealNumber]) -> Iterator[Task]:
        return ((name, n) for n in deals for name in names if (name, n) not in self._games)

    def _without_unloadable(self, files: list[str]) -> list[str]:
        """A file that could not be loaded for the first deal is not tried on the others."""
        firsts = [self._games[name, number] for name in files for number in self._deals[:1]]
        absent = {game.player for game in firsts if not game.was_loaded}
        self._total -= len(absent) * deal_count(self._deals)
        self._total += sum(name in absent for name, _ in self._games)
        return [name for name in self._stored if name not in absent]

    def _reuse(self, name: str, played_again: list[Played]) -> None:
        stored = self._stored[name]
        if stored.agree_with(played_again):
            self._games.update(((name, game.number), game) for game in stored.games)
            self._reused += len(stored.games)
            if not stored.is_the_newest:  # Arena.load goes by a player's last line
                self._keep(stored.games[:1])
        else:
            self._notes.append(f"{name} now plays otherwise, so its stored games were not used.")
            stored.set_aside()
            self._keep([replace(game, version=stored.entrant.version) for game in played_again])

    def _keep(self, games: list[Played]) -> None:
        if self._file and games:
            self._file.append(games)
        self._games.update(((game.player, game.number), game) for game in games)

    def _show(self, bar: ProgressBar) -> None:
        done = len(self._games)
        bar.show(done, f"{title(self._rules)}, {done:,} of {self._total:,} games played")
