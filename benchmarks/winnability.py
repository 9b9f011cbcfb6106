"""The surveys that docs/winnability.md publishes. Prints the rows of its tables.

python -m benchmarks.winnability FOLDER [main] [classics] [related] [canfield] [--workers N]

Results are kept in the folder, so it can be interrupted and run again. Each deal is tried with a
small budget first, and with larger ones only while it is unknown.
"""

import argparse
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import devils_widget as dw
from devils_widget.analysis.fair_play import fair_wins
from devils_widget.base.intervals import exact_interval
from devils_widget.base.steps import run
from devils_widget.engine.catalogue import FAMILIES

DEMONS, CANFIELD = dw.GAMES["demons_and_thieves"], dw.GAMES["canfield"].replace(groups="run")
FREECELL = dw.GAMES["freecell"]
BUDGETS = 100_000, 300_000, 1_000_000
MOST_PLAYED_FAIRLY = 1000
# Label, rules, deals, nodes.
SURVEYS = {
    "main": [
        ("forty_devils", dw.GAMES["forty_devils"], 1000, 10_000_000),
        ("forty_devils_strict", dw.GAMES["forty_devils_strict"], 1000, 3_000_000),
        ("demons_and_thieves", DEMONS, 10_000, 20_000_000),
        ("demons_and_thieves, redeals=1", DEMONS.replace(redeals=1), 10_000, 20_000_000),
        ("demons_and_thieves, redeals=0", DEMONS.replace(redeals=0), 10_000, 5_000_000),
    ],
    "classics": [
        ("klondike", dw.GAMES["klondike"], 500, 1_000_000),
        ("freecell", FREECELL, 500, 3_000_000),
        ("freecell, cells=2", FREECELL.replace(cells=2), 500, 3_000_000),
        ("bakers_game", dw.GAMES["bakers_game"], 500, 3_000_000),
    ],
    "related": [
        (name, dw.GAMES[name], 200, 300_000)
        for name in (*FAMILIES["Forty Thieves family"], *FAMILIES["Canfield family"])
    ],
    "canfield": [
        ("groups=run, build_on_base=False", CANFIELD.replace(build_on_base=False), 1000, 3_000_000),
        ("groups=run", CANFIELD, 500, 300_000),
    ],
}


def percents(low: float, high: float, places: int) -> str:
    """Rounded outwards."""
    steps = 10**places
    ends = math.floor(100 * steps * low) / steps, math.ceil(100 * steps * high) / steps
    return " to ".join(f"{end:.{places}f}" for end in ends)


def fair_rate(rules: dw.Rules, deals: int) -> str:
    wins = sum(run(fair_wins(dw.deal(rules, number))) for number in range(1, deals + 1))
    return f"{100 * wins / deals:.0f} ({percents(*exact_interval(wins, deals), 0)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(SURVEYS))
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for label, rules, deals, nodes in (row for part in args.parts for row in SURVEYS[part]):
            numbers, unknown = range(1, deals + 1), {}
            for budget in (*(each for each in BUDGETS if each < nodes), nodes):
                (result,) = dw.survey(
                    [rules], numbers, nodes=budget, path=args.folder, executor=pool, progress=False
                )
                unknown[budget] = result.counts["unknown"]
            print(f"{label}, unknown by budget: {unknown}", file=sys.stderr)
            counts = [f"{count:,}" for count in (len(result), nodes, *result.counts.values())]
            fair = fair_rate(rules, min(deals, MOST_PLAYED_FAIRLY))
            row = f"`{label}`", *counts, percents(*result.interval(), 2), fair
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
