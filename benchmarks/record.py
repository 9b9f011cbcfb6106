"""What a move and a rerun of the cell cost, as an autosaved table's record grows.

python -m benchmarks.record
"""

import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

import devils_widget as dw

_numbers = count(1)


def send(widget: dw.Solitaire, **action: object) -> float:
    """The milliseconds from a command's arrival until it is answered and saved."""
    start = time.perf_counter()
    widget.receive([{"client": "bench", "seq": next(_numbers)} | action])
    return 1000 * (time.perf_counter() - start)


def table_after(games: int, path: Path) -> dw.Solitaire:
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    for _ in range(games):
        send(widget, do="stock")
        send(widget, do="new")
    widget.close()
    start = time.perf_counter()
    widget = dw.Solitaire("forty_devils", 1, autosave=path)
    print(f"{len(widget.record):,} games: the table opens in {time.perf_counter() - start:.2f} s")
    return widget


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tables = {games: table_after(games, Path(folder, f"{games}.json")) for games in (0, 1000)}
        draws = [[send(widget, do="stock") for widget in tables.values()] for _ in range(60)]
        for games, times in zip(tables, zip(*draws, strict=True), strict=True):
            print(f"{games:,} games: a move takes {statistics.median(times):.1f} ms")
