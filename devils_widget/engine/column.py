"""The rules of one tableau pile: which cards it takes, and which it lets go."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from .building import Building
from .cards import KING, Card, Pile, pack

Groups = Literal["single", "run", "whole"]
Spaces = Literal["any", "king"]
Lift = tuple[str, Card, int]
"""A pile's name, a card that may leave it, and how many cards then go, that one included."""

ANY_CARD = frozenset(pack(1))
SPACE_TAKES: dict[Spaces, frozenset[Card]] = {
    "any": ANY_CARD,
    "king": frozenset(card for card in ANY_CARD if card.rank == KING),
}


@dataclass(frozen=True, eq=False)
class Column:
    """A place in the tableau, whatever lies there."""

    name: str
    building: Building
    groups: Groups
    spaces: Spaces


@dataclass(slots=True)
class OpenEnd:
    takes: frozenset[Card]
    """The cards that may be laid on the pile, alone or at the foot of a group."""
    run: int
    """How many face-up cards at the top are in sequence."""
    lifts: list[Lift]


column = cache(Column)
"""The one shared object, so that equal rules share what is remembered."""


@lru_cache(maxsize=4096)  # a move leaves all piles but two as they were
def open_end(column: Column, pile: Pile, face_down: int) -> OpenEnd:
    if not pile:
        return OpenEnd(SPACE_TAKES[column.spaces], 0, [])
    carries, face_up = column.building.carries, len(pile) - face_down
    run = 1
    while run < face_up and pile[-run] in carries[pile[-run - 1]]:
        run += 1
    lifts = [(column.name, pile[-1], 1)]
    if column.groups == "run":
        lifts += [(column.name, pile[-size], size) for size in range(2, run + 1)]
    elif column.groups == "whole" and run == len(pile) > 1:
        lifts.append((column.name, pile[0], run))
    return OpenEnd(carries[pile[-1]], run, lifts)
