"""How many deals the solver wins, and how soon, on one core.

python -m benchmarks.solver demons_and_thieves 1 1000 --seconds 1
python -m benchmarks.solver forty_devils 1 200 --seconds 0.1 1 5 --baseline

The baseline is probe.cpp beside this file, a plain beam search for Forty Devils, which needs g++.
The two solvers take turns, deal by deal.
"""

import argparse
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import devils_widget as dw

PROBE = Path(__file__).with_name("probe.cpp")


def baseline_wins(program: Path, position: dw.Position, seconds: float) -> bool:
    cards = [card for pile in (*position.tableau, position.stock) for card in pile]
    deal = f"{position.number} {' '.join(cards)}\n"
    answer = subprocess.check_output([program, str(seconds)], input=deal, text=True)
    return answer.split()[1] == "won"


def measure(game: str, numbers: range, seconds: float, baseline: Path | None, workers: int) -> None:
    solutions, their_wins = [], 0
    for number in numbers:
        position = dw.deal(game, number)
        solutions.append(dw.solve(position, seconds=seconds, progress=False, workers=workers))
        their_wins += baseline is not None and baseline_wins(baseline, position, seconds)

    counts = Counter(solution.verdict for solution in solutions)
    lengths = [len(solution.moves) for solution in solutions if solution.moves]
    times = [solution.seconds for solution in solutions]
    print(f"{game}, deals {numbers[0]} to {numbers[-1]}, {seconds:g} s: {dict(counts)}")
    print(f"  median {1000 * statistics.median(times):.1f} ms, longest {1000 * max(times):.1f} ms")
    if lengths:
        print(f"  median line {statistics.median(lengths):.0f} moves")
    if baseline:
        ratio = f", ratio {counts['winnable'] / their_wins:.2f}" if their_wins else ""
        print(f"  baseline won {their_wins}{ratio}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--seconds", type=float, nargs="+", default=[1.0])
    parser.add_argument(
        "--baseline", type=Path, nargs="?", const=PROBE, help="probe.cpp, or a source like it"
    )
    parser.add_argument("--workers", type=int, default=1, help="threads for each deal")
    args = parser.parse_args()
    if not 1 <= args.first <= args.last:
        parser.error("the deals must run from 1 or more, upward")
    if args.baseline and args.game != "forty_devils":
        parser.error("a baseline plays forty_devils only")

    dw.solve(dw.deal(args.game, args.first), nodes=1)  # compile
    with tempfile.TemporaryDirectory() as folder:
        program = None
        if args.baseline:
            program = Path(folder, "baseline")
            subprocess.run(["g++", "-O2", "-o", program, args.baseline], check=True)
        for seconds in args.seconds:
            measure(args.game, range(args.first, args.last + 1), seconds, program, args.workers)


if __name__ == "__main__":
    main()
