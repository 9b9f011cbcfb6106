"""Take the documentation's pictures from the real widget.

python -m docs.pictures
"""

from pathlib import Path

import devils_widget as dw
from tests.browser.lab import Lab, open_lab
from tests.wins import WINS

FOLDER = Path(__file__).parent


def take(lab: Lab, name: str, depth: int) -> None:
    """A game some way in, with a branch in its history and a card selected."""
    number, line = WINS[name]
    moves = [dw.Move(move) for move in line.split()]
    while moves[depth].source == "stock":
        depth += 1
    board = lab.show(f"w = dw.Solitaire({name!r}, {number})\nw")
    lab.run(
        f"for move in {moves[:depth]!r}: w.game.play(move)\n"
        f"w.game.goto({depth - 5})\n"
        f"w.game.play(next(m for m in w.position.legal_moves() if m != {moves[depth - 5]!r}))\n"
        f"w.game.undo(); w.game.play({moves[depth - 5]!r}); w.game.goto({depth})"
    )
    board.expect_at(depth)
    board.click(moves[depth].source, moves[depth].size)
    lab.page.wait_for_timeout(500)
    board.root.screenshot(path=FOLDER / f"{name}.png")


def take_solver(lab: Lab) -> None:
    board = lab.show("w = dw.Solitaire(dw.solve(dw.deal('demons_and_thieves', 7)))\nw")
    lab.run("w.game.goto(w.game.tip.depth // 2)")
    lab.page.wait_for_timeout(800)
    board.root.screenshot(path=FOLDER / "solver.png")


def take_compare(lab: Lab) -> None:
    left = lab.show("dw.Compare('forty_devils', 'streets', 12)", boards=2)
    left.play("t8-t2")
    lab.page.wait_for_timeout(800)
    lab.page.locator(".widget-vbox").screenshot(path=FOLDER / "compare.png")


if __name__ == "__main__":
    with open_lab(width=1440, height=950, scale=1.5) as lab:
        take(lab, "demons_and_thieves", 34)
        take_solver(lab)
        take_compare(lab)
        lab.set_theme("Dark")
        take(lab, "forty_devils", 52)
