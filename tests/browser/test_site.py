"""The site, built by an installed wheel, in a browser that can reach nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from .lab import KERNEL, Lab
from .static_host import visit

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
NEEDS = "needs the full install"
RUN = f"""async code => {{
    const future = {KERNEL}.requestExecute({{code}});
    const shown = [];
    future.onIOPub = ({{content}}) => shown.push(content.evalue ?? content.data?.["text/plain"]);
    return [(await future.done).content.status, shown.filter(Boolean)];
}}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, shared_lab):
    folder = tmp_path_factory.mktemp("site")
    install = ["pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", "own", ROOT]
    environment = os.environ | {"PYTHONPATH": str(folder / "own")}
    for command in (install, ["devils_widget", "site", "-o", "public"]):
        subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment, check=True)
    size = {"width": 1400, "height": 1600}
    with visit(shared_lab.page.context.browser, folder / "public", viewport=size) as (
        page,
        refused,
    ):
        expect(page.get_by_role("link")).to_have_count(len(NOTEBOOKS))
        page.get_by_role("link", name="From Klondike").click()
        lab = Lab(page)
        lab.wait_until_ready()
        yield lab
        assert refused == []
        assert [error for error in lab.errors if "blob:" in error] == []


def run(site, code):
    """The text of each output. This kernel does not answer what ``Lab.run`` asks."""
    status, shown = site.page.evaluate(RUN, code)
    assert status == "ok", (code, shown)
    return shown


def test_the_first_lesson_plays(site):
    site.command("notebook:run-all-cells")
    expect(site.page.locator(".dw-root")).to_have_count(6, timeout=120_000)
    expect(site.page.locator(".dw-stored")).to_have_count(0)

    puzzle = site.board(0).wait()
    (answer,) = run(site, "' '.join(Out[3].answer)")
    for depth, move in enumerate(answer.strip("'").split(), 1):
        puzzle.play(move, by_dragging=True)
        puzzle.expect_at(depth)
    expect(puzzle.status).to_contain_text("Solved in 4 moves.")

    site.board(1).wait().play("draw")
    site.board(2).expect_at(1)

    board = site.board(5).wait()
    site.page.locator(".dw-lab").get_by_label("Decks").select_option("2")
    expect(board.pile("f8")).to_be_visible()
    expect(site.page.locator(".dw-lab-rates")).to_contain_text("full install")


def test_the_table_hints_and_saves_and_says_what_it_cannot_do(site):
    cell = "w = dw.Solitaire('forty_devils', 1, autosave='table.json')\nw"
    board = site.show(cell)
    board.button("Hint").click()
    expect(board.root.locator(".dw-shaft")).to_have_count(1)
    for depth, button in enumerate(["Solve", "Review this game", "Analysis"], 1):
        board.play("draw")
        board.expect_at(depth)
        expect(board.root).not_to_contain_text(NEEDS)
        if "Review" in button:
            board.button("More").click()
        board.button(button).click()
        expect(board.root).to_contain_text(NEEDS)
    site.show(cell).expect_at(3)


@pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.name)
def test_no_notebook_ends_in_a_traceback(site, path):
    run(site, "%reset -f")
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            shown = run(site, cell.source)
            if "dw.survey(" in cell.source or "dw.arena(" in cell.source:
                notice, result = shown[0], shown[-1]
                assert NEEDS in notice
                assert result == cell.outputs[-1].data["text/plain"]
