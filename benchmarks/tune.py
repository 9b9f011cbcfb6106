"""Tune a column of solver/weights.py by evolution strategies, and write it back.

python -m benchmarks.tune maria rainbow "streets, piles=9" [--hints] [--generations N]

The rules that are named must share a column. It uses deals from 1,000,000 up, fresh ones in each
generation, and starts from the weights that are there. The same weights and arguments give the same
result. Report on other deals.
"""

import argparse
import math
import random
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import devils_widget as dw
from benchmarks.hints import rules_named
from devils_widget.base.steps import run
from devils_widget.solver import weights as table
from devils_widget.solver.networks import fair_column
from devils_widget.solver.packing import Problem
from devils_widget.solver.player import Player, as_dealt
from devils_widget.solver.search import Outcome, Search, Settings

FIRST_DEAL = 1_000_000
PAIRS, RATE = 12, 0.6
BEAM_WIDTH = 18
MOST_NODES, NODES_A_MOVE = 1200, 1
MOVES_FOR_A_WIN = 600  # to a tuned player, a loss is as bad as a win of so many moves
# These weigh the order of the stock, which fair play does not know.
PEEKING = ("next_draw", "next_draws", "later_draws")
OF_ROOM = ("dig", "dig_tight", "dig_full", "piles_soon", "piles_later", "piles_at_last")

player = cache(Player)


def fitness(start: dw.Position, hints: bool) -> float:
    """For fair play, a win in few moves. For the solver, how far one narrow run gets.

    With no stock, most deals are easy, so there it is a short win after few nodes.
    """
    if hints:
        ending = run(player().play_out(*as_dealt(start)))
        return ending.is_won * (1 - ending.moves / MOVES_FOR_A_WIN)
    if not start.stock:
        search = Search(Problem(start), Settings(10**8, 0, 6, 2**31, False, False))
        search.advance(MOST_NODES)
        moves = len(search.findings()[0].line) if search.outcome == Outcome.WON else 200
        return -(search.nodes + NODES_A_MOVE * moves) / MOST_NODES
    one_run = Settings(10**8, 0, BEAM_WIDTH, BEAM_WIDTH, False, False)
    search = Search(Problem(start), one_run)
    search.advance(10**6)
    cards_out = search.findings()[0].cards_out
    return 1 if cards_out == 0 else 0.5 * (1 - cards_out / (52 * start.rules.decks))


def pair_of_trials(games: list[str], hints: bool, deals: int, job: tuple) -> list[float]:
    """The two sides share their deals, so that luck cancels out."""
    column, first, mean, nudge = job
    starts = [dw.deal(rules_named(games[n % len(games)]), first + n) for n in range(deals)]
    scores = []
    for sign in (1, -1):
        for name, weight in moved(mean, nudge, sign).items():
            table.WEIGHTS[name][column] = weight
        scores.append(sum(fitness(start, hints) for start in starts) / deals)
    return scores


def moved(mean: dict[str, float], nudge: dict[str, float], by: float) -> dict[str, int]:
    weights = {name: round(mean[name] + by * nudge[name]) for name in mean}
    return weights | {"space_decay": min(max(weights["space_decay"], 0), 100)}


def tunable(games: list[dw.Rules], column: int, hints: bool) -> list[str]:
    fixed = {*PEEKING * hints, *OF_ROOM * (not table.WEIGHTS["dig"][column])}
    fixed.update(["reserve_card"] * (not any(rules.reserve for rules in games)))
    fixed.update(["free_cell"] * (not any(rules.cells for rules in games)))
    fixed.update(["face_down"] * (not any(p.face_down for rules in games for p in rules.tableau)))
    if not any(rules.stock_size for rules in games):
        fixed.update(name for name in table.WEIGHTS if re.search("waste|stock|draw|early", name))
        fixed.discard("waste_card")  # it is the unit of a restart's noise
    else:
        fixed.update(["over_wanted", "last_places"])
    return [name for name in table.WEIGHTS if name not in fixed]


def write_back(column: int, weights: dict[str, int]) -> None:
    path = Path(table.__file__)

    def row(match: re.Match[str]) -> str:
        values = match[2].split(", ")
        values[column] = str(weights.get(match[1], values[column]))
        return f'"{match[1]}": [{", ".join(values)}]'

    path.write_text(re.sub(r'"(\w+)": \[(.*)\]', row, path.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("--hints", action="store_true")
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--deals", type=int, default=20, help="for each trial")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    games = [*map(rules_named, args.rules)]
    (column,) = set(map(fair_column if args.hints else table.column_for, games))
    mean = {name: float(table.WEIGHTS[name][column]) for name in tunable(games, column, args.hints)}
    chooser = random.Random(args.seed)
    trials = partial(pair_of_trials, args.rules, args.hints, args.deals)
    with ProcessPoolExecutor(args.workers) as pool:
        for generation in range(args.generations):
            nudges = [
                {name: chooser.gauss(0, 20 + 0.3 * abs(value)) for name, value in mean.items()}
                for _ in range(PAIRS)
            ]
            firsts = (FIRST_DEAL + chooser.randrange(10**9) for _ in nudges)
            scores = list(pool.map(trials, [(column, next(firsts), mean, n) for n in nudges]))
            gains = [up - down for up, down in scores]
            spread = math.sqrt(sum(gain**2 for gain in gains) / PAIRS) or 1
            rate = RATE * (1 - 0.7 * generation / args.generations) / (PAIRS * spread)
            for name in mean:
                mean[name] += rate * sum(g * n[name] for g, n in zip(gains, nudges, strict=True))
            print(f"{generation}: {sum(map(sum, scores)) / (2 * PAIRS):.3f}", flush=True)
    write_back(column, moved(mean, mean, 0))


if __name__ == "__main__":
    main()
