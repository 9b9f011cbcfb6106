"""One player's game on one deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Literal

from ...engine.deals import DealNumber, deal
from ...engine.moves import REDEAL, Move
from ...engine.piles import cards_home
from ...engine.position import Position, Seen
from ...engine.rules import Rules

Ending = Literal["won", "stuck", "gave up", "error", "illegal move", "loop", "stall"]
FAULTS: tuple[Ending, ...] = "error", "illegal move", "loop", "stall"
NOT_LOADED = "It could not be loaded."


@dataclass(frozen=True)
class Played:
    player: str
    number: DealNumber
    ending: Ending
    reason: str
    """What went wrong, if the ending is a fault."""
    home: int
    """The cards on the foundations at the end."""
    seconds: float = field(compare=False)
    """The time that the player took to choose."""
    moves: tuple[Move, ...] = field(repr=False)
    rules: Rules = field(repr=False)
    peeked: bool = field(repr=False)
    version: str = field(repr=False)
    """Changes with the player's code, and with the terms on which it played."""

    @property
    def won(self) -> bool:
        return self.ending == "won"

    @property
    def was_loaded(self) -> bool:
        return not self.reason.startswith(NOT_LOADED)

    @property
    def position(self) -> Position:
        """Where the game ended."""
        return replayed(self.rules, self.number, self.moves)

    @property
    def seen(self) -> Seen:
        """What a fair player knew there. Call the player with it to repeat a fault."""
        return Seen.of(self.position, has_redealt=REDEAL in self.moves)


def replayed(rules: Rules, number: DealNumber, moves: Sequence[Move]) -> Position:
    """Raises IllegalMoveError."""
    return reduce(Position.play, moves, deal(rules, number))


def home_after(rules: Rules, number: DealNumber, moves: Sequence[Move]) -> int:
    return cards_home(replayed(rules, number, moves))
