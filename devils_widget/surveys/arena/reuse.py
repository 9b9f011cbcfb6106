"""Which stored games still count: those that the player, as it is now, would play again."""

from collections.abc import Container, Iterable
from dataclasses import replace

from ...engine.deals import DealNumber, number_order
from .entrant import Entrant
from .played import Played

_GAMES_CHECKED = 3


class StoredGames:
    """One player's. A digest cannot see all that a player depends on, such as a file that it reads.

    So a version is the digest and, once stored games have been set aside, a count: ``9f86d081.2``.
    """

    def __init__(
        self, entrant: Entrant, stored: Iterable[Played], wanted: Container[DealNumber]
    ) -> None:
        its_own = [game for game in stored if game.player == entrant.name]
        self._digest = entrant.version
        counts = {game.version: self._count_in(game.version) for game in its_own}
        self._count = max(counts.values(), default=0)
        self.entrant = self._counted(entrant, max(self._count, 1))
        self.games = [
            game
            for game in its_own
            if game.version == self.entrant.version and game.number in wanted
        ]
        self.has_changed = bool(its_own) and not self._count
        self.is_the_newest = bool(its_own) and its_own[-1].version == self.entrant.version

    def to_check(self) -> list[Played]:
        """The longest game, which tries the most choices, and others spread over the deals."""
        # A stall depends on how busy the machine is, and takes long to repeat.
        games = [game for game in self.games if game.ending != "stall"] or self.games[:1]
        games.sort(key=lambda game: number_order(game.number))
        longest = sorted(games, key=lambda game: len(game.moves))[-1:]
        others = [game for game in games if game not in longest]
        return (
            longest + others[:: max(len(others) // (_GAMES_CHECKED - 1), 1)][: _GAMES_CHECKED - 1]
        )

    def agree_with(self, played_again: Iterable[Played]) -> bool:
        stored = {game.number: _course(game) for game in self.games}
        return all(stored[game.number] == _course(game) for game in played_again)

    def set_aside(self) -> None:
        """They stay in the file, and no later run takes them for this player's."""
        self.entrant, self.games = self._counted(self.entrant, self._count + 1), []

    def _count_in(self, version: str) -> int:
        digest, _, count = version.partition(".")
        return (int(count[:9]) if count.isdecimal() else 1) if digest == self._digest else 0

    def _counted(self, entrant: Entrant, count: int) -> Entrant:
        return replace(entrant, version=self._digest + f".{count}" * (count > 1))


def _course(game: Played) -> object:
    """A player that cannot be loaded may fail for another reason each time, and must say which."""
    return game.ending, game.moves, game.was_loaded or game.reason
