"""Tune the solver's weights by evolution strategies, and print them for solver/score.py.

python -m benchmarks.tune [GENERATIONS]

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
# For each game: deals a trial, the budget in nodes, and its share of the fitness.
TRIALS = {"forty_devils": (90, 12_000, 1.0), "demons_and_thieves": (12, 12_000, 0.25)}


def fitness(job: tuple[dict[str, int], int]) -> float:
    """Wins, each worth more the sooner it comes."""
    weights, first = job
    WEIGHTS.update(weights)
    total = 0.0
    for name, (deals, nodes, share) in TRIALS.items():
        for number in range(first, first + deals):
            found = dw.solve(dw.deal(name, number), nodes=nodes, progress=False)
            if found.verdict == "winnable":
                total += share * (1 + 0.25 * math.log(nodes / found.nodes)) / deals
    return total


def as_weights(logs: dict[str, float]) -> dict[str, int]:
    weights = {name: round(math.exp(log)) for name, log in logs.items()}
    return weights | {"space_decay": min(weights["space_decay"], 100)}


def main(generations: int) -> None:
    chooser = random.Random(1)
    logs = {name: math.log(weight) for name, weight in WEIGHTS.items()}
    with ProcessPoolExecutor() as pool:
        for generation in range(generations):
            nudges = [{name: chooser.gauss(0, 1) for name in logs} for _ in range(PAIRS)]
            # The two sides of a pair share their deals, so that luck cancels out.
            jobs = [
                (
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
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
