"""What it costs to trace the solver, in CPU time, and how large its trees are.

python -m benchmarks.solver_trace forty_devils 1 20 --nodes 300000
"""

import argparse
import time

import devils_widget as dw


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--nodes", type=int, default=300_000)
    args = parser.parse_args()

    seconds, sizes = {False: 0.0, True: 0.0}, []
    for number in range(args.first, args.last + 1):
        for trace in seconds:
            start = time.process_time()
            found = dw.solve(
                dw.deal(args.game, number), nodes=args.nodes, progress=False, trace=trace
            )
            seconds[trace] += time.process_time() - start
        assert found.trace is not None
        sizes.append(len(found.trace))

    plain, traced = (each / len(sizes) for each in seconds.values())
    print(f"{args.game}: {plain:.3f} s a deal, and {traced:.3f} s with a trace")
    print(f"  nodes in a tree: mean {sum(sizes) / len(sizes):,.0f}, most {max(sizes):,}")


if __name__ == "__main__":
    main()
