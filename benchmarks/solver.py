"""How many deals the solver wins, and how soon, on one core.

python -m benchmarks.solver demons_and_thieves 1 1000 --seconds 1
python -m benchmarks.solver forty_devils 1 200 --seconds 0.1 1 5 --baseline
python -m benchmarks.solver "canfield, groups='run'" 1 100
python -m benchmarks.solver freecell 1 500 --fc-solve

The baseline is probe.cpp beside this file, a plain beam search for Forty Devils, which needs g++.
The two solvers take turns, deal by deal. --fc-solve gives the CPU time for all the deals, by turns
with Freecell Solver's range program, which Debian has in freecell-solver-bin.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import devils_widget as dw
from benchmarks.hints import rules_named

PROBE = Path(__file__).with_name("probe.cpp")


def baseline_wins(program: Path, position: dw.Position, seconds: float) -> bool:
    cards = [card for pile in (*position.tableau, position.stock) for card in pile]
    deal = f"{position.number} {' '.join(cards)}\n"
    answer = subprocess.check_output([program, str(seconds)], input=deal, text=True)
    return answer.split()[1] == "won"


def measure(game: str, numbers: range, seconds: float, baseline: Path | None, workers: int) -> None:
    solutions, their_wins = [], 0
    for number in numbers:
        position = dw.deal(rules_named(game), number)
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


def beside_fc_solve(first: int, last: int) -> None:
    """Ours includes tidying each win and the engine's replay of it."""
    deals = [dw.deal("freecell", f"ms{number}") for number in range(first, last + 1)]
    command = ["freecell-solver-range-parallel-solve", *map(str, (first, last, last)), "-l", "lg"]
    for _ in range(3):
        began = time.process_time()
        wins = sum(dw.solve(deal).verdict == "winnable" for deal in deals)
        ours = time.process_time() - began
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, capture_output=True)
        theirs = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        print(f"{wins} wins in {ours:.2f} s; fc-solve {theirs:.2f} s; ratio {ours / theirs:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--seconds", type=float, nargs="+", default=[1.0])
    parser.add_argument(
        "--baseline", type=Path, nargs="?", const=PROBE, help="probe.cpp, or a source like it"
    )
    parser.add_argument("--workers", type=int, default=1, help="threads for each deal")
    parser.add_argument("--fc-solve", action="store_true")
    args = parser.parse_args()
    if not 1 <= args.first <= args.last:
        parser.error("the deals must run from 1 or more, upward")
    if args.baseline and args.game != "forty_devils":
        parser.error("a baseline plays forty_devils only")

    if args.fc_solve and args.game != "freecell":
        parser.error("fc-solve is run on freecell only")

    dw.solve(dw.deal("freecell", 1))  # readies the core
    if args.fc_solve:
        return beside_fc_solve(args.first, args.last)
    with tempfile.TemporaryDirectory() as folder:
        program = None
        if args.baseline:
            program = Path(folder, "baseline")
            subprocess.run(["g++", "-O2", "-o", program, args.baseline], check=True)
        for seconds in args.seconds:
            measure(args.game, range(args.first, args.last + 1), seconds, program, args.workers)


if __name__ == "__main__":
    main()
