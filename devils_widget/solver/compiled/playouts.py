"""Whole games, played by the plans that hints are made of."""

from ...engine.position import Position
from .data import CARDS_OUT, DRAW, REDEAL, Cells, Run, Tables
from .hint_plans import Planner, PlanningRoom, best_state
from .jit import entry
from .moves import list_moves, make_move
from .piles import copy_state
from .records import Ints


class _Player(Planner):
    def play_out(self) -> int:
        t, state = self.problem.tables, self.state
        play_by_plans(t, self._cells, self._run, self._room, state, self._nodes)
        return int(state[CARDS_OUT])


def cards_left_out(start: Position, nodes: int) -> int:
    """Follow plans of so many nodes to the end of the game, for tuning."""
    return _Player(start, nodes).play_out()


@entry
def play_by_plans(
    t: Tables, cells: Cells, run: Run, room: PlanningRoom, state: Ints, nodes: int
) -> None:
    pool, moves = room.frontier.pool, room.moves
    for _ in range(1000):
        best = best_state(t, cells, run, room, state, nodes)[0]
        if best:
            copy_state(pool[best], state)
            continue
        count = list_moves(t, cells, state, moves, False, False)
        if count == 0 or moves[count - 1] not in (DRAW, REDEAL) or t.out_of_cells:
            return
        make_move(t, cells, state, moves[count - 1])
