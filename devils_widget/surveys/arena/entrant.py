"""A player as it stood when the arena began, from which each game gets a fresh copy."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...base.errors import InputError, quoted, require_text
from ...engine.narration import listed
from .sources import Source, settings_that_differ, sources_of
from .submissions import submitted

Player = Callable[[Any], object]

# A player may import something large. A file that never finishes loading holds up a class.
_SECONDS_TO_LOAD, _SECONDS_TO_LOAD_A_FILE = 120, 30


@dataclass(frozen=True)
class Entrant:
    name: str
    pickled: bytes
    sources: Mapping[str, Source]
    peeks: bool
    seconds: float
    version: str
    """A digest of all the above but the name, so that an older player's games are not used."""
    is_a_file: bool
    seconds_to_load: float

    @classmethod
    def of(cls, name: str, player: Player | Path, peeks: bool, seconds: float) -> "Entrant":
        from .packing import digest, pack  # slow to import

        require_text("A player's name", name)
        if not (isinstance(player, Path) or callable(player)):
            raise InputError(
                f"The player {quoted(name)} must be a function or a file's Path, not "
                f"{quoted(player)}. Pass the function itself, without calling it."
            )
        packable, sources = submitted(player) if isinstance(player, Path) else (player, None)
        try:
            pickled, modules = pack(packable)
            sources = sources_of(modules) if sources is None else sources
            texts = {module: source.text for module, source in sources.items()}
            version = digest((packable, texts, peeks, float(seconds)))[:12]
        except Exception as error:  # pickling can raise anything
            raise InputError(
                f"The player {quoted(name)} cannot be copied for each game: {error}. "
                "It must not use a board, an open file or a lock that was made outside it."
            ) from None
        is_a_file = isinstance(player, Path)
        to_load = max(seconds, _SECONDS_TO_LOAD_A_FILE if is_a_file else _SECONDS_TO_LOAD)
        return cls(name, pickled, sources, peeks, seconds, version, is_a_file, to_load)


def warn_of_settings(entrants: Iterable[Entrant]) -> None:
    """The warning points to the caller's caller."""
    if names := sorted({name for each in entrants for name in settings_that_differ(each.sources)}):
        warnings.warn(
            f"Each game runs a player's files as they are saved, so {listed(names)} will not have "
            "the value that it has here. To vary a setting, give it with functools.partial.",
            stacklevel=3,
        )
