"""The surveys that docs/winnability.md publishes. Prints the rows of its tables.

python -m benchmarks.winnability FOLDER [main] [classics] [related] [canfield] [--workers N]

Results are kept in the folder, so it can be interrupted and run again.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import devils_widget as dw
from devils_widget.engine.catalogue import FAMILIES

DEMONS, CANFIELD = dw.GAMES["demons_and_thieves"], dw.GAMES["canfield"].replace(groups="run")
FREECELL = dw.GAMES["freecell"]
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
        ("klondike", dw.GAMES["klondike"], 200, 300_000),
        ("freecell", FREECELL, 500, 3_000_000),
        ("freecell, cells=2", FREECELL.replace(cells=2), 500, 3_000_000),
        ("bakers_game", dw.GAMES["bakers_game"], 500, 3_000_000),
    ],
    "related": [
        (name, dw.GAMES[name], 200, 300_000)
        for name in (*FAMILIES["Forty Thieves family"], *FAMILIES["Canfield family"])
    ],
    "canfield": [
        ("groups=run, build_on_base=False", CANFIELD.replace(build_on_base=False), 500, 300_000),
        ("groups=run", CANFIELD, 500, 300_000),
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(SURVEYS))
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for label, rules, deals, nodes in (row for part in args.parts for row in SURVEYS[part]):
            numbers = range(1, deals + 1)
            (result,) = dw.survey([rules], numbers, nodes=nodes, path=args.folder, executor=pool)
            low, high = result.interval()
            counts = " | ".join(
                f"{count:,}" for count in (len(result), nodes, *result.counts.values())
            )
            interval = f"{math.floor(low * 10**4) / 100:.2f} to {math.ceil(high * 10**4) / 100:.2f}"
            print(f"| `{label}` | {counts} | {interval} |", flush=True)


if __name__ == "__main__":
    main()
