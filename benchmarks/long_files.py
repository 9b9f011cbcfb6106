"""Saving, loading and showing long games, reading long move lists, and refusing too much input.

python -m benchmarks.long_files
"""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import devils_widget as dw

from .long_game import shuttling_game


def seconds(act: Callable[..., object], *arguments: object) -> str:
    start = time.perf_counter()
    try:
        act(*arguments)
    except dw.InputError as error:
        return f"{time.perf_counter() - start:.2f} s: {str(error)[-60:]}"
    return f"{time.perf_counter() - start:.2f} s"


def move_lists() -> None:
    """Ten times the text should take ten times as long."""
    start = dw.deal("canfield", 1)
    round_of_draws = "draw\n" * 12 + "redeal\n"
    shapes: dict[str, Callable[[int], str]] = {
        "lines of log above a move": lambda n: "INFO searched 12 nodes at depth 3\n" * n + "draw",
        "open brackets": lambda n: "(" * n,
        "open brackets and braces": lambda n: "[{(" * (n // 3),
        "words on one line": lambda n: "word: " * n + "\ndraw",
        "notes on one move": lambda n: "draw" + " {a}" * n,
        "moves": lambda n: round_of_draws * (n // 13),
        "JSON records": lambda n: json.dumps(
            [{"move": move, "score": 0.5} for move in round_of_draws.split()] * (n // 13)
        ),
        "CSV rows": lambda n: "move,note\n" + round_of_draws.replace("\n", ",a b\n") * (n // 13),
    }
    for name, text in shapes.items():
        times = []
        for count in (1_000, 10_000, 100_000):
            began = time.process_time()
            dw.Game(start).add_line(text(count), partial=True)
            times.append(f"{time.process_time() - began:.2f}")
        print(f"1,000, 10,000 and 100,000 {name}: {', '.join(times)} s of CPU")


def main(path: Path) -> None:
    dw.Solitaire()
    for length in (5_000, 50_000):
        game = shuttling_game(length)
        save, load = seconds(game.save, path), seconds(dw.Game.load, path)
        print(f"{length:,} moves: save {save}, load {load}, show {seconds(dw.Solitaire, game)}")
    too_long = json.dumps(json.loads(path.read_bytes()) | {"moves": ["draw"] * 2_000_000})
    for text in (" " * 30_000_000, '{"a":' + "[" * 400_000, too_long):
        path.write_text(text)
        print(seconds(dw.Game.load, path))
    print(seconds(game.add_line, "draw " * 900_000))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "game.json"))
    move_lists()
