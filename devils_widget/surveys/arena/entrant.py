"""A player as it stood when the arena began, from which each game gets a fresh copy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ...base.errors import InputError, quoted, require_text
from .sources import Source, sources_of

Player = Callable[[Any], object]


@dataclass(frozen=True)
class Entrant:
    name: str
    pickled: bytes
    sources: Mapping[str, Source]
    peeks: bool
    seconds: float
    version: str
    """A digest of all the above but the name, so that an older player's games are not used."""

    @classmethod
    def of(cls, name: str, player: Player, peeks: bool, seconds: float) -> "Entrant":
        from .packing import digest, pack  # slow to import

        require_text("A player's name", name)
        if not callable(player):
            raise InputError(
                f"The player {quoted(name)} must be a function, not {quoted(player)}. "
                "Pass the function itself, without calling it."
            )
        try:
            pickled, modules = pack(player)
            sources = sources_of(modules)
            texts = {module: source.text for module, source in sources.items()}
            version = digest((player, texts, peeks, float(seconds)))[:12]
        except Exception as error:  # pickling can raise anything
            raise InputError(
                f"The player {quoted(name)} cannot be copied for each game: {error}. "
                "It must not use a board, an open file or a lock that was made outside it."
            ) from None
        return cls(name, pickled, sources, peeks, seconds, version)
