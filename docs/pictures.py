"""Take the documentation's pictures from the real widget.

python -m docs.pictures
"""

import io
from pathlib import Path

import nbformat
from PIL import Image

import devils_widget as dw
from tests.browser.lab import Lab, open_lab
from tests.wins import WINS

FOLDER = Path(__file__).parent

BEAM_SEARCH = """
def score(p):
    return 2 * sum(map(len, p.foundations)) - len(p.waste) + 3 * p.tableau.count(())

beam = [dw.deal("forty_devils", 10)]
trace, met = dw.Trace(beam[0]), set()
for depth in range(70):
    children = {}
    for position in beam:
        for move in position.legal_moves(distinct=True):
            child = position.play(move)
            trace.add(position, move, score(child))
            if child.key not in met:
                children.setdefault(child.key, child)
    met |= children.keys()
    beam = sorted(children.values(), key=score)[-5:]
dw.Solitaire(trace)
"""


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


def take_stepping(lab: Lab) -> None:
    """An animation of a few steps along the line that ``take_solver`` showed."""
    board, frames = lab.board(), []
    for _ in range(14):
        frame = Image.open(io.BytesIO(board.root.screenshot(scale="css")))
        frames.append(frame.convert("RGB").quantize(96))
        board.button("Redo").click()
        lab.page.wait_for_timeout(500)
    first, *others = frames
    first.save(FOLDER / "stepping.gif", save_all=True, append_images=others, duration=900, loop=0)


def take_compare(lab: Lab) -> None:
    left = lab.show("dw.Compare('forty_devils', 'streets', 12)", boards=2)
    left.play("t8-t2")
    lab.page.wait_for_timeout(800)
    lab.page.locator(".dw-pair").screenshot(path=FOLDER / "compare.png")


def take_review(lab: Lab) -> None:
    """The lost game of the review notebook, at its mistake."""
    cells = nbformat.read(FOLDER.parent / "notebooks" / "review.ipynb", 4).cells
    board = lab.show(next(cell.source for cell in cells if cell.cell_type == "code"))
    board.button("Go to the last move").click()
    board.button("Review").click()
    board.button("Cancel").wait_for()
    board.button("Solve").wait_for(timeout=120_000)
    board.root.locator(".dw-pin-mistake").first.click()
    lab.page.wait_for_timeout(800)
    board.root.screenshot(path=FOLDER / "review.png")


def take_trace(lab: Lab) -> None:
    board = lab.show(BEAM_SEARCH)
    board.root.locator(".dw-tree").click()
    lab.page.wait_for_timeout(800)
    board.root.screenshot(path=FOLDER / "trace.png")


def take_rule_lab(lab: Lab) -> None:
    lab.page.set_viewport_size({"width": 1440, "height": 1200})
    lab.show("dw.RuleLab('forty_devils', 7)")
    lab.page.get_by_label("What moves").select_option("any run")
    lab.page.get_by_text("You have reached").wait_for()
    lab.page.wait_for_timeout(800)
    lab.page.locator(".dw-lab").screenshot(path=FOLDER / "rule_lab.png")


if __name__ == "__main__":
    with open_lab(width=1440, height=800, scale=1.5) as lab:
        take(lab, "demons_and_thieves", 34)
        take_solver(lab)
        take_stepping(lab)
        take_compare(lab)
        take_review(lab)
        take_trace(lab)
        lab.set_theme("Dark")
        take(lab, "forty_devils", 52)
        lab.set_theme("Light")
        take_rule_lab(lab)
