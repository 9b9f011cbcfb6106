"""Reading the wins that Freecell Solver prints. It needs ``fc-solve`` on the path.

python -m benchmarks.fc_solve [DEALS]
"""

import subprocess
import sys
import time
from collections import Counter

import devils_widget as dw

FORMS = {
    "words": ["-m"],
    "words and boards": ["-p", "-t", "-sam"],
    "words and drawn boards": ["-sam"],
    "standard notation": ["-m", "-sn"],
    "extended notation": ["-m", "-snx"],
    "notation and boards": ["-p", "-t", "-sam", "-sn"],
}


def output(start: dw.Position, options: list[str]) -> str:
    board = "".join(" ".join(pile) + "\n" for pile in start.tableau)
    command = ["fc-solve", *options]
    return subprocess.run(command, input=board, text=True, capture_output=True, check=False).stdout


def read(start: dw.Position, text: str) -> dw.Game:
    game = dw.Game(start)
    game.add_line(text, partial=True)
    return game


def main(deals: int) -> None:
    wins, alike, seconds = Counter[str](), Counter[str](), dict.fromkeys(FORMS, 0.0)
    solved = 0
    for number in range(1, deals + 1):
        start = dw.deal("freecell", f"ms{number * 3_001}")
        search = ["-l", "lg"] if number % 2 else ["-mi", "200000"]  # a preset, and its default
        texts = {form: output(start, search + options) for form, options in FORMS.items()}
        solved += "is solveable" in texts["words"]
        lines = {}
        for form, text in texts.items():
            began = time.process_time()
            tip = read(start, text).tip
            seconds[form] += time.process_time() - began
            lines[form] = tip.moves
            wins[form] += tip.position.is_won
            alike[form] += tip.moves == lines["words"]
    print(f"fc-solve won {solved} of {deals} deals.")
    for form in FORMS:
        each = f"{1000 * seconds[form] / deals:.0f} ms of CPU each"
        print(f"{form}: {wins[form]} read as wins, {alike[form]} move for move as in words; {each}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
