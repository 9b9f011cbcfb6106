"""What recording adds to a plain best-first search, and what it takes to build the tree.

python -m benchmarks.trace
"""

import heapq
import time
from itertools import count

import devils_widget as dw

NODES = 100_000


def best_first(start: dw.Position, nodes: int, trace: dw.Trace | None) -> None:
    order = count()
    heap, met = [(0, 0, start)], {start.key}
    while heap:
        position = heapq.heappop(heap)[-1]
        for move in position.legal_moves():
            child = position.play(move)
            score = 2 * sum(map(len, child.foundations)) - len(child.waste)
            if trace is not None:
                trace.add(position, move, score)
            if (made := next(order) + 1) == nodes - 1:
                return
            if (key := child.key) not in met:
                met.add(key)
                heapq.heappush(heap, (-score, -made, child))


def cpu_seconds(work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(game: str) -> None:
    start = dw.deal(game, 1)
    trace = dw.Trace(start)
    plain = cpu_seconds(lambda: best_first(start, NODES, None))
    traced = cpu_seconds(lambda: best_first(start, NODES, trace))
    built = cpu_seconds(trace.summary)
    print(
        f"{game}, {len(trace):,} nodes: {plain:.2f} s plain, {traced / plain:.2f} times that "
        f"when recorded; {built:.2f} s to build the tree"
    )


if __name__ == "__main__":
    measure("forty_devils")
    measure("demons_and_thieves")
