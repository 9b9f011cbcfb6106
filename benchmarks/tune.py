"""Tune a game's column of solver/compiled/weights.py by evolution strategies, and write it back.

python -m benchmarks.tune GAME [--hints] [--generations N]

It uses deals from 1,000,000 up, fresh ones in each generation, and starts from the weights that
are there. The same weights and arguments give the same result. Report on other deals.
"""

import argparse
import math
import random
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from devils_widget.solver.compiled import weights as table
from devils_widget.solver.compiled.encode import Problem
from devils_widget.solver.compiled.playouts import cards_left_out
from devils_widget.solver.compiled.runs import StagedRun

import devils_widget as dw

FIRST_DEAL = 1_000_000
PAIRS, RATE, DEALS = 24, 0.6, 40
BEAM_WIDTH, HINT_NODES = 54, 150
# These weigh the order of the stock, which a hint does not know.
PEEKING = ("next_draw", "next_draws", "later_draws")
OF_ROOM = ("dig", "dig_tight", "dig_full", "piles_soon", "piles_later", "piles_at_last")


def fitness(start: dw.Position, hints: bool, weights: dict[str, int]) -> float:
    """For the solver, whether one narrow run wins. For hints, a near win counts a little."""
    column = table.column_for(start.rules, hints)
    for name, weight in weights.items():
        table.WEIGHTS[name][column] = weight
    if hints:
        out = cards_left_out(start, HINT_NODES)
        return 1 if out == 0 else 0.3 * (1 - out / 104) ** 2
    run = StagedRun(Problem(start), 2**25, BEAM_WIDTH)
    run.advance(10**6, 10**6)
    return run.has_won


def pair_of_trials(job: tuple[str, bool, int, dict[str, float], dict[str, float]]) -> list[float]:
    """The two sides share their deals, so that luck cancels out."""
    game, hints, first, mean, nudge = job
    starts = [dw.deal(game, first + index) for index in range(DEALS)]
    sides = [moved(mean, nudge, sign) for sign in (1, -1)]
    return [sum(fitness(start, hints, side) for start in starts) / DEALS for side in sides]


def moved(mean: dict[str, float], nudge: dict[str, float], by: float) -> dict[str, int]:
    weights = {name: round(mean[name] + by * nudge[name]) for name in mean}
    return weights | {"space_decay": min(max(weights["space_decay"], 0), 100)}


def write_back(column: int, weights: dict[str, int]) -> None:
    path = Path(table.__file__)

    def row(match: re.Match[str]) -> str:
        values = match[2].split(", ")
        values[column] = str(weights.get(match[1], values[column]))
        return f'"{match[1]}": [{", ".join(values)}]'

    path.write_text(re.sub(r'"(\w+)": \[(.*)\]', row, path.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("--hints", action="store_true")
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    column = table.column_for(dw.GAMES[args.game], args.hints)
    fixed = {*PEEKING * args.hints, *["reserve_card"] * (not dw.GAMES[args.game].reserve)}
    fixed.update(["free_cell"] * (not dw.GAMES[args.game].cells))
    fixed.update(["face_down"] * (not any(dw.deal(args.game, 1).face_down)))
    fixed.update(OF_ROOM * (args.hints or not table.counts_piles(dw.GAMES[args.game])))
    names = [name for name in table.WEIGHTS if name not in fixed]
    mean = {name: float(table.WEIGHTS[name][column]) for name in names}
    chooser = random.Random(args.seed)
    with ProcessPoolExecutor(args.workers) as pool:
        for generation in range(args.generations):
            nudges = [
                {name: chooser.gauss(0, 20 + 0.25 * abs(mean[name])) for name in names}
                for _ in range(PAIRS)
            ]
            firsts = (FIRST_DEAL + chooser.randrange(10**9) for _ in nudges)
            jobs = [(args.game, args.hints, next(firsts), mean, nudge) for nudge in nudges]
            scores = list(pool.map(pair_of_trials, jobs))
            gains = [up - down for up, down in scores]
            spread = math.sqrt(sum(gain**2 for gain in gains) / PAIRS) or 1
            rate = RATE * (1 - 0.7 * generation / args.generations) / (PAIRS * spread)
            for name in names:
                mean[name] += rate * sum(g * n[name] for g, n in zip(gains, nudges, strict=True))
            print(f"{generation}: {sum(map(sum, scores)) / (2 * PAIRS):.3f}", flush=True)
    write_back(column, moved(mean, mean, 0))


if __name__ == "__main__":
    main()
