"""Run All on a machine so slow that anywidget gives up on each model."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

# The lessons that start many boards at once. The others wait for a search between theirs.
LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("lesson-[013]*.ipynb"))
# anywidget asks for two seconds. Slowing the CPU would use them up only now and then.
NO_TIME_TO_LOAD = """() => {
    const real = (window.realTimeout = AbortSignal.timeout);
    AbortSignal.timeout = (ms) => real.call(AbortSignal, ms === 2000 ? 0 : ms);
}"""


@pytest.fixture
def slow_lab(lab):
    lab.page.evaluate(NO_TIME_TO_LOAD)
    yield lab
    lab.page.evaluate("() => { AbortSignal.timeout = window.realTimeout; }")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_every_board_of_a_lesson_plays_after_run_all(slow_lab, path):
    lab = slow_lab
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    count = "import gc\nboards = [b for b in gc.get_objects() if isinstance(b, dw.Solitaire)]"
    lab.run(f"import devils_widget as dw\n{count}\nfor board in boards: board.close()")
    lab.run("from devils_widget.analysis import win_rates\nwin_rates.MOST_DEALS = 2")
    lab.show(*cells)
    lab.run(f"{count}\nboards = [board for board in boards if board.comm]")
    expect(lab.page.locator(".dw-root")).to_have_count(lab.value("len(boards)"), timeout=120_000)
    assert any("Failed to initialize model" in error for error in lab.errors)

    for index in range(lab.value("len(boards)")):
        board = lab.board(index)
        board.root.scroll_into_view_if_needed()
        board.wait().root.press("Home")
        expect(board.root.locator(".dw-side-heading")).to_contain_text("0 of")
        board.play(first_move(lab, board))
        expect(board.root.locator(".dw-side-heading")).to_contain_text("1 of")
        expect(board.banner).not_to_contain_text("Waiting")


def first_move(lab, board):
    """A move that is legal on every board that starts as this one does."""
    shown = board.cards("t1"), board.cards("t2")
    lab.run(
        "starts = [board.game.start for board in boards]\n"
        "up = lambda p: tuple([*pile[n:]] for pile, n in zip(p.tableau[:2], p.face_down))\n"
        f"moves = [set(p.legal_moves()) for p in starts if up(p) == {shown!r}]"
    )
    return lab.value("min(set.intersection(*moves))")
