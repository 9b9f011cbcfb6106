"""Saving, loading and showing long games, and refusing input that is past a limit.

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
