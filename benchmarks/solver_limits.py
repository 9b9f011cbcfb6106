"""How closely the solver keeps to its limits on time and memory, and how soon it can be stopped.

python -m benchmarks.solver_limits    (not on Windows)
"""

import os
import resource
import signal
import sys
import threading
import time

import devils_widget as dw

MEMORY = 10**8  # the default takes far longer to fill


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def interrupt_delay(position: dw.Position, after: float) -> float:
    threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.perf_counter()
    try:
        dw.solve(position, seconds=after + 30, progress=False)
    except KeyboardInterrupt:
        return time.perf_counter() - start - after
    raise RuntimeError("The search ended before the interrupt.")


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.perf_counter()
    dw.solve(dw.deal("demons_and_thieves", 1))
    print(f"first solve: {time.perf_counter() - start:.2f} s")

    before = peak_megabytes()
    for number in range(1, 100):
        hard = dw.deal("forty_devils", number)
        if dw.solve(hard, nodes=10**6, memory=MEMORY, progress=False).verdict != "unknown":
            continue
        found = dw.solve(hard, seconds=30, memory=MEMORY, progress=False)
        if found.verdict == "unknown":
            break
    print(f"deal {number}, with little memory: {found}, {peak_megabytes() - before:.0f} MB")

    for seconds in (0.01, 0.1, 1, 10):
        taken = [dw.solve(hard, seconds=seconds, progress=False).seconds for _ in range(3)]
        print(f"seconds={seconds}: took {min(taken):.4f} to {max(taken):.4f}")
    one, two = (dw.solve(hard, seconds=4, workers=n, progress=False).nodes for n in (1, 2))
    print(f"two workers search {two / one:.2f} times the nodes of one")

    wide = dw.deal(dw.Rules(decks=8, tableau=[dw.PileRule(cards=3, groups="run")] * 32), 1)
    for seconds in (0.3, 0.5, 1):
        print(f"8 decks, seconds={seconds}: {dw.solve(wide, seconds=seconds, progress=False)}")
    delays = [interrupt_delay(hard, after) for after in (0.3, 2, 8, 20)]
    print(f"longest wait after an interrupt: {1000 * max(delays):.0f} ms")


if __name__ == "__main__":
    main()
