"""The best that can be done before another card shows. Hints are made of this."""

from typing import NamedTuple

import numpy as np

from ...engine.moves import Move
from ...engine.position import Position
from .data import (
    CARDS_OUT,
    DRAW,
    FACE_DOWN,
    MOST_MOVES,
    MOVE,
    PARENT,
    REDEAL,
    RESERVE,
    STOCK,
    TABLEAU,
    WASTE,
    Cell,
    Cells,
    Run,
    Tables,
)
from .encode import Problem
from .features import describe
from .frontier import Frontier, admit, empty_frontier, new_frontier, take_best
from .jit import entry, helper
from .line import card_by_card
from .moves import list_moves, make_move, unpacked
from .outlook import POINTS, Workspace, correction, network_for
from .piles import beneath, copy_state
from .records import Floats, Ints, new_record, room_for
from .safe_cards import safe_move
from .score import state_score
from .tidy import tidied

_STATES_PER_NODE = 24
_MOST_LEGS = 10
_NONE = -(2**62)


class PlanningRoom(NamedTuple):
    frontier: Frontier
    depths: Ints  # the moves that lead to each state of the pool
    moves: Ints  # those of the state being expanded
    network: Floats  # for outlook.py; empty where it does not apply
    workspace: Workspace


def planning_room(problem: Problem, nodes: int) -> PlanningRoom:
    states = _STATES_PER_NODE * nodes
    return PlanningRoom(
        frontier=new_frontier(states, problem.columns),
        depths=np.empty(states, np.int64),
        moves=np.empty(MOST_MOVES, np.int64),
        network=network_for(problem.position),
        workspace=new_record(Workspace),
    )


class Planner:
    def __init__(self, position: Position, nodes: int, cells: int = 200_000) -> None:
        self.problem = Problem(position, is_blind=True)
        self._nodes = nodes
        self._cells = room_for(Cell, cells)
        self._state = self.problem.start_in(self._cells)
        self._room = planning_room(self.problem, nodes)
        self._run = new_record(Run)

    def plan(self) -> tuple[list[Move], int]:
        """The moves to the best state in reach, which may be none, and that state's score."""
        moves, score = self._next_leg()
        # The search is not led by the network, so it may see better from where it has stopped.
        for _ in range(_MOST_LEGS * bool(moves and len(self._room.network))):
            more, further_score = self._next_leg()
            if not more:
                break
            moves, score = moves + more, further_score
        if len(moves) > 1:  # the search keeps the first way that it finds, which may wander
            moves = tidied(self.problem, moves, lambda: False)
        return self.problem.decoded(moves), score

    def _next_leg(self) -> tuple[list[int], int]:
        t, pool = self.problem.tables, self._room.frontier.pool
        index, score = best_state(t, self._cells, self._run, self._room, self._state, self._nodes)
        self._state = pool[index].copy()
        moves: list[int] = []
        while index > 0:
            move, index = int(pool[index, MOVE]), int(pool[index, PARENT])
            empty = sum(1 << c for c in range(TABLEAU, t.homes) if not self._height(pool[index, c]))
            moves[:0] = card_by_card(self.problem, move, empty)
        return moves, score

    def _height(self, cell: int) -> int:
        return int(self._cells[cell].height)


@helper
def _shows_a_card(t: Tables, cells: Cells, before: Ints, after: Ints) -> bool:
    source, _, size = unpacked(after[MOVE])
    uncovered = cells[beneath(cells, before[source], size)]
    turned_up = uncovered.height > 0 and uncovered.card >= FACE_DOWN
    return bool(turned_up or after[RESERVE] != before[RESERVE])


@entry
def best_state(
    t: Tables, cells: Cells, run: Run, room: PlanningRoom, start: Ints, nodes: int
) -> tuple[int, int]:
    """Search best first, and return the place in the pool and the score of the state to stop at.

    A plan stops where a card shows, or where the stock can be turned. Once it cannot, a plan
    must get a card home or off the waste. Of two states that look alike the nearer is the better
    advice, so each move costs ``t.move_cost`` in that choice and ``t.move_toll`` in the queue.
    ``Problem`` sets both. The network helps to choose, but gains nothing in the queue.
    """
    frontier, depths, moves = room.frontier, room.depths, room.moves
    pool = frontier.pool
    empty_frontier(run)
    copy_state(start, pool[0])
    admit(t, cells, run, frontier, pool[0])
    depths[0] = 0
    best, best_score, best_merit = 0, _NONE, _NONE
    for _ in range(nodes):
        if run.queued == 0 or t.out_of_cells:
            break
        index = take_best(run, frontier.queue)
        here = pool[index]
        shows = index > 0 and _shows_a_card(t, cells, pool[here[PARENT]], here)
        forced = 0 if shows else safe_move(t, cells, here)
        count = (
            0
            if shows or forced
            else list_moves(t, cells, here, moves, t.moves_through_spaces, False)
        )
        may_stop = shows
        if forced:
            moves[0], count = forced, 1
        elif count and moves[count - 1] in (DRAW, REDEAL):
            may_stop, count = True, count - 1
        elif cells[here[STOCK]].height == 0:
            may_stop |= here[CARDS_OUT] < start[CARDS_OUT] or here[WASTE] != start[WASTE]
        score = state_score(t, cells, here)
        if may_stop and len(room.network) and cells[here[STOCK]].height:
            describe(t, cells, here, room.workspace)
            score += int(POINTS * correction(room.network, room.workspace))
        merit = score - t.move_cost * depths[index]
        if may_stop and merit > best_merit:
            best, best_score, best_merit = index, score, merit

        run.toll = t.move_toll * (depths[index] + 1)
        for move in moves[:count]:
            state = pool[run.pooled]
            copy_state(here, state)
            state[PARENT], state[MOVE] = index, move
            depths[run.pooled] = depths[index] + 1
            make_move(t, cells, state, move)
            if not t.out_of_cells:
                admit(t, cells, run, frontier, state)
    return best, best_score
