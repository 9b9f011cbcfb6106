"""How many deals are won by following hints alone, in how many moves, and how long a hint takes.

python -m benchmarks.hints forty_devils 1 400 --light

With --light, each game that was lost is solved for a second from the point where 16 cards were left
in the stock, as the winnability light would.
"""

import argparse
import statistics
import time
from collections import Counter

import devils_widget as dw


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=dw.GAMES)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--light", action="store_true")
    args = parser.parse_args()

    wins, times, late = [], [], []
    for number in range(args.first, args.last + 1):
        position, with_16_left, moves = dw.deal(args.game, number), None, 0
        while True:
            start = time.process_time()
            hint = dw.hint(position)
            times.append(1000 * (time.process_time() - start))
            if hint is None:
                break
            position, moves = position.play(hint.move), moves + 1
            if with_16_left is None and len(position.stock) == 16:
                with_16_left = position
        if position.is_won:
            wins.append(moves)
        elif with_16_left:
            late.append(with_16_left)

    print(f"{args.game}: {len(wins)} of {args.last - args.first + 1} won")
    if wins:
        print(f"  moves to win: mean {statistics.mean(wins):.0f}, most {max(wins)}")
    tail = statistics.quantiles(times, n=100)[98]
    print(f"  ms a hint: mean {statistics.mean(times):.1f}, 99th {tail:.0f}, most {max(times):.0f}")
    if args.light:
        verdicts = Counter(dw.solve(each, seconds=1, progress=False).verdict for each in late)
        print(f"  with 16 cards left, in 1 s: {dict(verdicts)}")


if __name__ == "__main__":
    main()
