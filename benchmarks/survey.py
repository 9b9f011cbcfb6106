"""How a survey scales with cores and with deals. Run it on a quiet machine.

python -m benchmarks.survey    (not on Windows)
"""

import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import devils_widget as dw
from devils_widget.surveys.deal_result import solve_batch

from .solver_limits import peak_megabytes

RULES = dw.GAMES["demons_and_thieves"]


def timed(workers: int, deals: int, nodes: int) -> float:
    with ProcessPoolExecutor(workers) as pool, tempfile.TemporaryDirectory() as folder:
        options = {"nodes": nodes, "executor": pool, "progress": False}
        dw.survey(RULES, range(1, 20), **options)  # start the workers
        start = time.perf_counter()
        dw.survey(RULES, range(1, deals + 1), path=Path(folder, "results.jsonl"), **options)
        return time.perf_counter() - start


def side_by_side(workers: int) -> float:
    """The same deals in each of so many processes, which shows what the machine itself allows."""
    job = [RULES] * workers, [list(range(1, 501))] * workers, [10**6] * workers, [10**9] * workers
    with ProcessPoolExecutor(workers) as pool:
        return max(seconds for _, seconds in pool.map(solve_batch, *job))


def main() -> None:
    one, two = (timed(workers, 1000, 10**6) for workers in (1, 2))
    print(f"1,000 deals: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f} times")

    alone, together = (side_by_side(workers) for workers in (1, 2))
    print(f"  two processes with no survey: {2 * alone / together:.2f} times")

    start = time.perf_counter()
    solve_batch(RULES, list(range(1, 3001)), 1, 10**9)
    bare = (time.perf_counter() - start) / 3
    for deals in (3_000, 30_000):
        each = 1000 * timed(1, deals, 1) / deals
        print(f"{deals:,} deals of one node: {each:.2f} ms each ({bare:.2f} in a bare loop)")
        print(f"  peak memory {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
