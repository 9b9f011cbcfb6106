"""Thirty files on 100 deals. The players are quick, so the time is mostly the arena's own.

python -m benchmarks.arena [--dask]
"""

import sys
import tempfile
import time
from concurrent.futures import Executor
from pathlib import Path

import devils_widget as dw

PLAYER = """import random
def player(seen):
    print("thinking")
    useful = [move for move in seen.legal_moves() if move.source == "w" or move.target == "f"]
    return useful[0] if useful and random.random() < {care} else "draw" if seen.stock else None
"""
FAULTY = "def player(:", "import absent", "x = 1", "def player(seen): return 1 / 0"


def rank_a_class(executor: Executor | None) -> None:
    texts = [PLAYER.format(care=index / 29) for index in range(30)]
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate([*texts, *FAULTY]):
            Path(folder, f"student{index:02}.py").write_text(text)
        began = time.perf_counter()
        result = dw.arena(folder, "forty_devils", range(1, 101), executor=executor, progress=False)
        print(result, f"{time.perf_counter() - began:.0f} s", sep="\n")


if __name__ == "__main__":
    if "--dask" in sys.argv:
        from distributed import Client

        with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
            rank_a_class(client.get_executor())
    else:
        rank_a_class(None)
