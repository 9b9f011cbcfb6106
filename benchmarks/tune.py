"""Tune the solver's weights by evolution strategies, and print them for solver/score.py.

python -m benchmarks.tune forty_devils|demons_and_thieves [GENERATIONS]

It uses deals from 1,000,000 up, fresh ones in each generation. Report on others.
"""

import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor

import devils_widget as dw
from devils_widget.solver.score import WEIGHTS

FIRST_DEAL = 1_000_000
PAIRS, STEP, RATE = 8, 0.3, 0.2
DEALS, NODES = 90, 12_000


def column_for(game: str) -> int:
    return int(dw.GAMES[game].redeals != 0)


def fitness(job: tuple[str, dict[str, int], int]) -> float:
    """Wins, each worth more the sooner it comes."""
    game, weights, first = job
    for name, weight in weights.items():
        WEIGHTS[name][column_for(game)] = weight
    total = 0.0
    for number in range(first, first + DEALS):
        found = dw.solve(dw.deal(game, number), nodes=NODES, progress=False)
        if found.verdict == "winnable":
            total += 1 + 0.25 * math.log(NODES / found.nodes)
    return total / DEALS


def as_weights(logs: dict[str, float]) -> dict[str, int]:
    weights = {name: round(math.exp(log)) for name, log in logs.items()}
    return weights | {"space_decay": min(weights["space_decay"], 100)}


def main(game: str, generations: int) -> None:
    chooser = random.Random(1)
    logs = {name: math.log(weights[column_for(game)]) for name, weights in WEIGHTS.items()}
    with ProcessPoolExecutor() as pool:
        for generation in range(generations):
            nudges = [{name: chooser.gauss(0, 1) for name in logs} for _ in range(PAIRS)]
            # The two sides of a pair share their deals, so that luck cancels out.
            jobs = [
                (
                    game,
                    as_weights({name: logs[name] + sign * STEP * nudge[name] for name in logs}),
                    FIRST_DEAL + 100 * (generation * PAIRS + pair),
                )
                for pair, nudge in enumerate(nudges)
                for sign in (1, -1)
            ]
            scores = list(pool.map(fitness, jobs))
            gains = [up - down for up, down in zip(scores[::2], scores[1::2], strict=True)]
            spread = math.sqrt(sum(gain**2 for gain in gains) / PAIRS) or 1
            rate = RATE * (1 - 0.7 * generation / generations) / (PAIRS * spread)
            for name in logs:
                logs[name] += rate * sum(g * n[name] for g, n in zip(gains, nudges, strict=True))
            print(f"{generation}: {sum(scores) / len(scores):.3f} {as_weights(logs)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 60)
