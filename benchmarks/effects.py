"""The chart of what each rule is worth, from Forty Devils to Demons and Thieves.

python -m benchmarks.effects [FOLDER] [--deals N] [--nodes N ...] [--workers N]

It surveys at each budget in turn, and after each it stores the evidence in the package. A second
run resumes from FOLDER. With no FOLDER, it only draws docs/effects.svg from what is stored.
"""

import argparse
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import devils_widget as dw
from devils_widget.lessons.effects.stored import STORED_GAMES, store
from devils_widget.surveys.ledger import file_for

CHART = Path(__file__).parents[1] / "docs" / "effects.svg"
# A page that shows the file cannot be asked for its theme, as a notebook can.
IN_THE_DARK = (
    "<style>@media (prefers-color-scheme: dark){svg{filter:invert(.9) hue-rotate(180deg)}}</style>"
)
# Every row is measured against Forty Devils, so its unknown deals widen them all.
MORE_FOR_FORTY_DEVILS = 8


def measure(folder: Path, deals: range, nodes: int, pool: Executor) -> bool:
    """False if it was interrupted."""
    forty, more = STORED_GAMES[0], MORE_FOR_FORTY_DEVILS * nodes
    if not dw.survey(
        forty, deals, nodes=more, path=file_for(forty, folder), executor=pool
    ).is_complete:
        return False
    found = dw.effects(*STORED_GAMES, deals, nodes=nodes, path=folder, executor=pool)
    if found.is_complete:
        store(found.evidence)
        print(f"{nodes:,} nodes: {time.process_time():.0f} s of CPU so far", flush=True)
    return found.is_complete


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--nodes", type=int, nargs="+", default=[50_000])
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    with ThreadPoolExecutor(args.workers) as pool:
        for nodes in args.nodes if args.folder else ():
            if not measure(args.folder, range(1, args.deals + 1), nodes, pool):
                break
    worth = dw.effects(*STORED_GAMES)
    CHART.write_text(worth.plot().svg.replace("<defs>", IN_THE_DARK + "<defs>"), encoding="utf-8")
    print(worth)


if __name__ == "__main__":
    main()
