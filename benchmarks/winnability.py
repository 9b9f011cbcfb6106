"""The surveys that docs/winnability.md publishes. Prints the rows of its tables.

python -m benchmarks.winnability FOLDER [main] [published] [related] [--workers N]

Results are kept in the folder, so it can be interrupted and run again.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import devils_widget as dw
from benchmarks.hints import endings, rules_named
from devils_widget.base.intervals import exact_interval
from devils_widget.engine.catalogue import FAMILIES

RELATED = "klondike", *FAMILIES["Forty Thieves family"], *FAMILIES["Canfield family"]
# Rules, deals, nodes, and how many of the deals fair play is given.
SURVEYS = {
    "main": [
        ("forty_devils", 1000, 10_000_000, 1000),
        ("forty_devils_strict", 300, 1_000_000, 300),
        ("demons_and_thieves", 10_000, 20_000_000, 300),
        ("demons_and_thieves, redeals=0", 1000, 5_000_000, 300),
    ],
    "published": [
        ("klondike, take_back=True", 10_000, 500_000, 0),
        ("canfield, groups='run', build_on_base=False", 2000, 1_000_000, 0),
        ("bakers_game", 2000, 1_000_000, 0),
        ("freecell", 10_000, 1_000_000, 0),
        ("freecell, cells=3", 3000, 1_000_000, 0),
        ("freecell, cells=2", 2000, 1_000_000, 0),
        ("freecell, cells=1", 5000, 1_000_000, 0),
        ("freecell, cells=0", 10_000, 1_000_000, 0),
    ],
    "related": [(name, 200, 300_000, 200) for name in RELATED],
}


def percents(low: float, high: float, places: int) -> str:
    """Rounded outwards."""
    steps = 10**places
    ends = math.floor(100 * steps * low) / steps, math.ceil(100 * steps * high) / steps
    return " to ".join(f"{end:.{places}f}" for end in ends)


def fair_rate(rules: dw.Rules, deals: int) -> str:
    wins = sum(game.is_won for game in endings(rules, range(1, deals + 1), asks_for_hints=False))
    return f"{100 * wins / deals:.0f} ({percents(*exact_interval(wins, deals), 0)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(SURVEYS))
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for name, deals, nodes, played in (row for part in args.parts for row in SURVEYS[part]):
            rules, numbers = rules_named(name), range(1, deals + 1)
            (result,) = dw.survey(
                [rules], numbers, nodes=nodes, path=args.folder, executor=pool, progress=False
            )
            counts = [f"{count:,}" for count in (len(result), nodes, *result.counts.values())]
            fair = [fair_rate(rules, played)] if played else []
            row = f"`{name}`", *counts, percents(*result.interval(), 2), *fair
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
