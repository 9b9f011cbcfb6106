"""Searches for a way to a goal, in plain Python. A budget counts the moves that they try."""

import heapq
from collections.abc import Hashable
from dataclasses import dataclass

from ..engine.moves import DRAW, Move
from ..engine.position import Position, Seen
from .goals import Goal


@dataclass(frozen=True)
class Way:
    moves: list[Move] | None
    is_ruled_out: bool = False


def shortest_way(start: Position | Seen, goal: Goal, within: int | None, budget: int) -> Way:
    """An A* search.

    From a Seen, it goes no further than a move that turns up a hidden card. A way that it finds or
    rules out is then found or ruled out whatever those cards are.
    """
    seen, start = (start, start.imagined()) if isinstance(start, Seen) else (None, start)
    depths: dict[Hashable, int] = {(goal, goal.key(start)): 0}
    waiting: list[tuple[int, int, int, Position, Goal, list[Move]]] = [(0, 0, 0, start, goal, [])]
    tried, is_complete = 0, True
    while waiting:
        *_, here, to_do, moves = heapq.heappop(waiting)
        if to_do.is_met(here):
            return Way(moves)
        if within is not None and len(moves) >= within:
            continue
        depth = len(moves) + 1
        for move in here.legal_moves():
            if (tried := tried + 1) > budget:
                return Way(None)
            there, left_to_do = here.play_unchecked(move), to_do.after(move)
            is_blind = seen is not None and _turns_up_a_card(seen, move, there)
            if is_blind and goal.may_peek:
                is_complete = False
                continue
            least = depth + left_to_do.least_moves(there)
            if within is not None and least > within:
                continue
            if is_blind and least > depth:
                is_complete = False
            elif depth < depths.get(key := (left_to_do, left_to_do.key(there)), depth + 1):
                depths[key] = depth
                heapq.heappush(waiting, (least, -depth, tried, there, left_to_do, [*moves, move]))
    return Way(None, is_ruled_out=is_complete)


def _turns_up_a_card(seen: Seen, move: Move, after: Position) -> bool:
    return (
        (move == DRAW and None in seen.stock)
        or after.face_down != seen.face_down
        or 0 < len(after.reserve) < len(seen.reserve)
    )
