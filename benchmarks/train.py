"""Train the network of solver/compiled/outlook.py by playing Forty Devils, and write it back.

python -m benchmarks.train [--games N] [--rates FIRST LAST] [--afresh]

It plays fairly, by the network as it stands, and learns by temporal differences: the estimate
before each draw is moved towards the later ones and the result. The packs are shuffled here, so
they are not the numbered deals. Report on those.
"""

import argparse
import math
from typing import NamedTuple

import numba
import numpy as np

import devils_widget as dw
from devils_widget.solver.compiled import outlook
from devils_widget.solver.compiled.data import DRAW, STOCK, Cell, Cells, Run, Tables
from devils_widget.solver.compiled.encode import Problem
from devils_widget.solver.compiled.features import EVERY_SUIT, FEATURES, LISTS, describe
from devils_widget.solver.compiled.hint_plans import PlanningRoom, best_state, planning_room
from devils_widget.solver.compiled.jit import ROW_WIDTH, add_row
from devils_widget.solver.compiled.moves import make_move
from devils_widget.solver.compiled.outlook import JOINED, POINTS, POOLED, Workspace, correction
from devils_widget.solver.compiled.piles import copy_state
from devils_widget.solver.compiled.playouts import WON, search_for_win
from devils_widget.solver.compiled.records import Floats, Ints, Records, new_record, room_for
from devils_widget.solver.compiled.score import state_score

FORTY = dw.GAMES["forty_devils"]
# numba would compile the planner anew for a plain constant, and so break the seal of its cache.
PLAN_NODES, SEARCH_NODES = np.int64(200), 3_000
TRUST_IN_LATER = 0.7  # the lambda of TD(lambda)
HOPELESS = 0.002  # most games are given up below this chance
GAMES_A_BATCH, REHEARSALS, REMEMBERED = 250, 3, 600_000
FIRST_GAMES = 5_000  # a new network only watches the plain score play these
UPPER_RATE = 0.1  # of the upper layers' weights, which every position changes
# Points that bring the plain score near to the log-odds of a win.
OFFSET, OFFSET_A_DRAW = 40_000, 500
SECOND_LAYER, OUTPUT, DIRECT_OUTPUT = outlook.SECOND_LAYER, outlook.OUTPUT, outlook.DIRECT_OUTPUT


class Lessons(NamedTuple):
    """Positions just before a draw."""

    described: Records[Workspace]
    plain_odds: Floats
    target: Floats  # the chance that the network should have given


@numba.njit
def chance(network: Floats, lessons: Lessons, row: int) -> float:
    return 1 / (
        1 + math.exp(-lessons.plain_odds[row] - correction(network, lessons.described[row]))
    )


@numba.njit(_nrt=False)
def play(
    t: Tables,
    cells: Cells,
    run: Run,
    room: PlanningRoom,
    state: Ints,
    network: Floats,
    lessons: Lessons,
    first: int,
    hopeless: float,
) -> tuple[int, bool]:
    """Write a game's lessons, from row ``first`` on. Returns the next row, and whether it won."""
    end = first
    while cells[state[STOCK]].height > 1:
        copy_state(room.frontier.pool[best_state(t, cells, run, room, state, PLAN_NODES)[0]], state)
        stock = cells[state[STOCK]]
        points = state_score(t, cells, state) - stock.score + OFFSET + OFFSET_A_DRAW * stock.height
        describe(t, cells, state, lessons.described[end])
        lessons.plain_odds[end] = points / POINTS
        lessons.target[end] = result = chance(network, lessons, end)
        if result < hopeless:
            break
        end += 1
        make_move(t, cells, state, DRAW)
    else:
        result = 1.0 * (search_for_win(t, cells, run, room, state, SEARCH_NODES) == WON)
    has_won = result == 1
    for row in range(end - 1, first - 1, -1):
        estimate, lessons.target[row] = lessons.target[row], result
        result = TRUST_IN_LATER * result + (1 - TRUST_IN_LATER) * estimate
    return end, has_won


@numba.njit(fastmath=True)
def learn(network: Floats, lessons: Lessons, rows: Ints, rate: float, is_met: Ints) -> None:
    """Stochastic gradient descent on the cross-entropy."""
    slopes = np.zeros((LISTS, ROW_WIDTH), np.float32)  # of the units that each list is added to
    for row in rows:
        error, w = chance(network, lessons, row) - lessons.target[row], lessons.described[row]
        for unit in range(ROW_WIDTH):
            slopes[JOINED, unit] = error * network[OUTPUT, unit] * (w.units[JOINED, unit] > 0)
        for unit in range(ROW_WIDTH):
            slope = np.float32(error * network[DIRECT_OUTPUT, unit])
            for joined in range(ROW_WIDTH):
                slope += network[SECOND_LAYER + unit, joined] * slopes[JOINED, joined]
            slopes[EVERY_SUIT, unit] = 0
            for suit in range(4):
                slopes[suit, unit] = slope * (w.units[suit, unit] > 0)
                slopes[EVERY_SUIT, unit] += slopes[suit, unit]
        for list_ in range(LISTS):
            for index in range(w.lengths[list_]):
                add_row(network, w.lists[list_, index], slopes, list_, -rate)
                is_met[w.lists[list_, index]] = True
        step = rate * UPPER_RATE
        for unit in range(ROW_WIDTH):
            add_row(network, SECOND_LAYER + unit, slopes, JOINED, -step * w.units[POOLED, unit])
            network[OUTPUT, unit] -= step * error * max(w.units[JOINED, unit], 0)
            network[DIRECT_OUTPUT, unit] -= step * error * w.units[POOLED, unit]


def new_network(chooser: np.random.Generator) -> Floats:
    sizes = np.repeat([0.02, 0.1, 0.15], [FEATURES, ROW_WIDTH, 2])[:, None]
    return (sizes * chooser.normal(size=(outlook.ROWS, ROW_WIDTH))).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300_000)
    parser.add_argument("--rates", type=float, nargs=2, default=[0.01, 0.001])
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chooser, start = np.random.default_rng(args.seed), dw.deal(FORTY, 1)
    network = new_network(chooser) if args.afresh else outlook.network_for(start)
    is_met = np.arange(outlook.ROWS) >= FEATURES
    size = REMEMBERED + FORTY.stock_size
    lessons = Lessons(room_for(Workspace, size), *np.empty((2, size), np.float32))
    cells, run, problem = room_for(Cell, 10**6), new_record(Run), Problem(start, is_blind=True)
    room = planning_room(problem, SEARCH_NODES)

    row = known = wins = 0
    for played in range(0, args.games, GAMES_A_BATCH):
        is_watching = args.afresh and played < FIRST_GAMES
        room, new = room._replace(network=outlook.NO_NETWORK if is_watching else network), 0
        for game in range(GAMES_A_BATCH):
            chooser.shuffle(problem.cards[:, 1])
            state = problem.start_in(cells)
            hopeless = HOPELESS * (game % 8 > 0 and not is_watching)
            work = problem.tables, cells, run, room, state
            end, has_won = play(*work, network, lessons, row, hopeless)
            new, known, wins = new + end - row, max(known, end), wins + has_won
            row = end * (end < REMEMBERED)
        rate = args.rates[0] * (args.rates[1] / args.rates[0]) ** (played / args.games)
        learn(network, lessons, chooser.integers(known, size=REHEARSALS * new), rate, is_met)
        if (done := played + GAMES_A_BATCH) % 10_000 == 0:
            print(f"{done:,} games: {wins / 10_000:.1%} of the last 10,000 won", flush=True)
            wins = 0
    weights = np.round(network * is_met[:, None] * outlook.STEPS_A_UNIT).astype(np.int16)
    np.savez_compressed(outlook.FILE, weights=weights)


if __name__ == "__main__":
    main()
