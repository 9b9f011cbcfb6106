"""A program that plays at the table. It adds its moves ahead of the cursor, as a line."""

from typing import Protocol

from ..history.game import Game
from .protocol import WatchView


class Guest(Protocol):
    """The table calls it within a turn."""

    @property
    def is_busy(self) -> bool: ...

    def hurry(self, game: Game) -> None:
        """Play to the end, and take the cursor along, unless something else moves it."""

    def follow(self, game: Game) -> None:
        """Something has changed: perhaps the cursor, or which game is on the table."""

    def view(self, game: Game) -> WatchView: ...

    def leave(self) -> None:
        """The table is closing."""
