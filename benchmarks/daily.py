"""Give a list of daily deals to each game that has none. It never changes a list.

python -m benchmarks.daily

A deal is listed if the solver wins it on a small budget, and the engine has replayed that win.
"""

import json
from itertools import count, islice
from pathlib import Path
from time import process_time

import devils_widget as dw
from devils_widget.analysis import daily

NODES = 20_000
DAYS = dict.fromkeys(("forty_devils", "demons_and_thieves", "klondike", "freecell"), 1096)
DAYS_OF_OTHERS = 366


def is_won(game: str, number: int) -> bool:
    return dw.solve(dw.deal(game, number), nodes=NODES, progress=False).verdict == "winnable"


def main() -> None:
    path = Path(daily.__file__).with_suffix(".json")
    lists = json.loads(path.read_text())
    for game in [game for game in dw.GAMES if game not in lists]:
        began = process_time()
        wins = (n for n in count() if is_won(game, daily.FIRST_NUMBER + n))
        bits = sum(1 << n for n in islice(wins, DAYS.get(game, DAYS_OF_OTHERS)))
        lists[game] = f"{bits:x}"
        path.write_text(json.dumps(lists, indent=1) + "\n")
        print(f"{game}: {bits.bit_length()} tried in {process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
