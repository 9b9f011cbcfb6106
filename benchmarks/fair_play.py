"""What the network gains fair play, on paired deals.

python -m benchmarks.fair_play forty_devils 10001 12000

It follows the plans that hints are made of, with the network and without, and asks the solver once
when nothing is hidden any more. That is several times as quick as asking for each hint.
"""

import argparse
import statistics
from unittest.mock import patch

import devils_widget as dw
from devils_widget.solver.compiled import hint_plans
from devils_widget.solver.compiled.outlook import NO_NETWORK
from devils_widget.solver.hints import ENDGAME_NODES, planned_moves
from devils_widget.solver.loading import load_solver


def wins(position: dw.Position) -> bool:
    while not (seen := position.seen()).hides_nothing:
        for move in planned_moves(seen) or ["draw"]:
            if position.why_not(move):
                return False
            position = position.play(move)
    return dw.solve(position, nodes=ENDGAME_NODES, progress=False).verdict == "winnable"


def mean_and_interval(values: list[int]) -> str:
    mean, error = statistics.mean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{100 * mean:.1f} ({100 * (mean - error):.1f} to {100 * (mean + error):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    args = parser.parse_args()
    load_solver(print)
    deals = [dw.deal(args.game, number) for number in range(args.first, args.last + 1)]
    with_it = [int(wins(deal)) for deal in deals]
    print(f"with the network: {mean_and_interval(with_it)} %", flush=True)
    with patch.object(hint_plans, "network_for", return_value=NO_NETWORK):
        without = [int(wins(deal)) for deal in deals]
    print(f"without: {mean_and_interval(without)} %")
    gains = [a - b for a, b in zip(with_it, without, strict=True)]
    print(f"gain: {mean_and_interval(gains)} points")


if __name__ == "__main__":
    main()
