"""The engine's speed, and what a move costs Python as the history grows.

python -m benchmarks.engine
"""

import json
import random
import statistics
import time

import devils_widget as dw

from .long_game import shuttle, shuttling_game


def moves_per_second(name: str, seconds: float = 3) -> float:
    """List the legal moves and play one at random, through games of at most 300 moves."""
    chooser = random.Random(1)
    steps = number = 0
    start = time.perf_counter()
    while time.perf_counter() - start < seconds:
        number += 1
        position = dw.deal(name, number)
        for _ in range(300):
            if not (moves := position.legal_moves()):
                break
            position = position.play(chooser.choice(moves))
            steps += 1
    return steps / (time.perf_counter() - start)


def move_cost(length: int, samples: int = 40) -> tuple[float, float]:
    """Median milliseconds and bytes for one command, from its arrival to its view as JSON."""
    widget = dw.Solitaire(shuttling_game(length))
    times, sizes = [], []
    for seq in range(1, samples + 1):
        made_on = {"game": 0, "node": widget.view["history"]["cursor"], "via": []}
        move = shuttle(length + seq - 1)
        command = {"client": "bench", "seq": seq, "do": "move", "move": move, "on": made_on}
        start = time.perf_counter()
        widget.set_state({"commands": [command]})
        sizes.append(len(json.dumps(widget.view)))
        times.append(1000 * (time.perf_counter() - start))
    assert len(widget.game.moves) == length + samples
    return statistics.median(times), statistics.median(sizes)


if __name__ == "__main__":
    for name in dw.GAMES:
        print(f"{name}: {moves_per_second(name):,.0f} moves listed and played a second")
    for length in (50, 5000):
        milliseconds, size = move_cost(length)
        print(f"a move at history length {length}: {milliseconds:.2f} ms, {size:,.0f} bytes")
