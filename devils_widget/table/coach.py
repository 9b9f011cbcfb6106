"""What a lesson adds to a board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.moves import Move
from ..engine.position import Position
from .view import move_view


@dataclass(frozen=True)
class Panel:
    title: str
    prompt: str
    feedback: str
    tone: str = "plain"
    """Or "good", or "bad"."""
    offer: str | None = None
    """The label of a button."""
    arrows: Sequence[Move] = ()

    def view(self, position: Position) -> dict[str, Any]:
        return vars(self) | {"arrows": [move_view(position, move) for move in self.arrows]}


class Coach(ABC):
    """A board with a coach keeps its one game, and gives no help but the coach's."""

    @abstractmethod
    def panel(self) -> Panel:
        """What to show for the position at the cursor."""

    @abstractmethod
    def accept_offer(self) -> None:
        """The panel's button was pressed."""

    def hear_refusal(self, source: str, size: int, target: str | None) -> bool:
        """A move was refused. True if the panel says why, so that the board need not."""
        return False
