"""What a lesson adds to a board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.moves import Move
from ..engine.position import Position
from ..history.tree import Node
from .protocol import Lesson, Tone
from .view import move_view


@dataclass(frozen=True)
class Panel:
    title: str
    prompt: str
    feedback: str
    tone: Tone = "plain"
    offer: str | None = None
    """The label of a button."""
    arrows: Sequence[Move] = ()

    def view(self, position: Position) -> Lesson:
        return Lesson(
            title=self.title,
            prompt=self.prompt,
            feedback=self.feedback,
            tone=self.tone,
            offer=self.offer,
            arrows=[move_view(position, move) for move in self.arrows],
        )


class Coach(ABC):
    """A board with a coach keeps its one game, and gives no help but the coach's."""

    @abstractmethod
    def panel(self, node: Node) -> Panel:
        """What to show at a node. It is called outside any turn, and may search."""

    @abstractmethod
    def accept_offer(self) -> None:
        """The panel's button was pressed."""

    def hear_refusal(self, source: str, size: int, target: str | None) -> bool:
        """A move was refused. True if the panel says why, so that the board need not."""
        return False
