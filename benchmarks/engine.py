"""The engine's speed, and what a move costs Python as the history grows.

python -m benchmarks.engine [--against FOLDER]
"""

import argparse
import importlib.util
import json
import random
import statistics
import sys
import time
from pathlib import Path
from types import ModuleType

import devils_widget as dw

from .long_game import shuttle, shuttling_game


def moves_per_second(packages: list[ModuleType], name: str, deals: int = 100) -> list[float]:
    """List the legal moves and play one at random, through games of at most 300 moves.

    The packages take turns at each deal, so that a busy machine slows them alike.
    """
    steps, seconds = [0] * len(packages), [0.0] * len(packages)
    for number in range(1, deals + 1):
        for index, package in enumerate(packages):
            chooser, start = random.Random(number), time.process_time()
            position = package.deal(name, number)
            for _ in range(300):
                if not (moves := position.legal_moves()):
                    break
                position = position.play(chooser.choice(moves))
                steps[index] += 1
            seconds[index] += time.process_time() - start
    return [count / spent for count, spent in zip(steps, seconds, strict=True)]


def package_in(checkout: Path) -> ModuleType:
    """The package of another checkout, under another name."""
    spec = importlib.util.spec_from_file_location("other", checkout / "devils_widget/__init__.py")
    assert spec
    assert spec.loader
    sys.modules["other"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def move_cost(length: int, samples: int = 40) -> tuple[float, float]:
    """Median milliseconds and bytes for one command, from its arrival to its view as JSON."""
    widget = dw.Solitaire(shuttling_game(length))
    times, sizes = [], []
    for seq in range(1, samples + 1):
        made_on = {"game": 0, "node": widget.view["history"]["cursor"], "via": []}
        move = shuttle(length + seq - 1)
        command = {"client": "bench", "seq": seq, "do": "move", "move": move, "on": made_on}
        start = time.perf_counter()
        widget.receive([command])
        sizes.append(len(json.dumps(widget.view)))
        times.append(1000 * (time.perf_counter() - start))
    assert len(widget.game.moves) == length + samples
    return statistics.median(times), statistics.median(sizes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", type=Path, help="another checkout, to time side by side")
    other = parser.parse_args().against
    packages = [dw, package_in(other)] if other else [dw]
    for name in packages[-1].GAMES:
        ours, *others = moves_per_second(packages, name)
        beside = "".join(f", {ours / theirs:.2f} times {theirs:,.0f}" for theirs in others)
        print(f"{name}: {ours:,.0f} moves listed and played a second{beside}")
    for length in (50, 5000):
        milliseconds, size = move_cost(length)
        print(f"a move at history length {length}: {milliseconds:.2f} ms, {size:,.0f} bytes")
