"""How much ``Solution.shortened`` cuts from the solver's first wins, on one core.

python -m benchmarks.shorten forty_devils 1 100 --seconds 0.2 2
"""

import argparse
import time
from statistics import mean

import devils_widget as dw


def lengths(wins: list[dw.Solution]) -> str:
    moves = [len(win.moves) for win in wins]
    redeals = mean(win.moves.count("redeal") for win in wins)
    return f"mean {mean(moves):.1f} moves, most {max(moves)}, {redeals:.2f} redeals"


def measure(wins: list[dw.Solution], seconds: float) -> None:
    began = time.process_time()
    shorter = [win.shortened(seconds) for win in wins]
    spent = (time.process_time() - began) / len(wins)
    pairs = list(zip(wins, shorter, strict=True))
    cut = mean(1 - len(after.moves) / len(before.moves) for before, after in pairs)
    longest = max(after.seconds - before.seconds for before, after in pairs)
    print(f"  {seconds:g} s: {lengths(shorter)}; {cut:.1%} shorter")
    print(f"    {spent:.2f} s of CPU a deal; the longest call took {longest:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--seconds", type=float, nargs="+", default=[2.0])
    parser.add_argument("--nodes", type=int, default=300_000, help="for the first win")
    args = parser.parse_args()

    deals = (dw.deal(args.game, number) for number in range(args.first, args.last + 1))
    solutions = (dw.solve(deal, nodes=args.nodes, progress=False) for deal in deals)
    wins = [solution for solution in solutions if solution.verdict == "winnable"]
    if not wins:
        parser.error("the solver won none of these deals")
    print(f"{args.game}, {len(wins)} first wins: {lengths(wins)}")
    for seconds in args.seconds:
        measure(wins, seconds)


if __name__ == "__main__":
    main()
