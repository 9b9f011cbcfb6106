"""Hosts other than JupyterLab."""

import sys

import pytest
from playwright.sync_api import expect

from .board import Board
from .lab import open_notebook, run_server

CELL = "import devils_widget as dw\nw = dw.Solitaire('forty_devils', 1)\nw"
MARIMO = "import marimo\napp = marimo.App()\n\n@app.cell\ndef _():\n    {}\n    return\n"

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1300, "height": 1000}) as opened:
        yield opened


def play(page):
    board = Board(page.locator(".dw-root")).wait()
    board.play("t8-t4", by_dragging=True)
    board.expect_at(1)
    for _ in range(20):
        board.click("stock")
    board.expect_at(21)
    page.keyboard.press("ArrowLeft")
    board.expect_at(20, of=21)
    board.button("Hint").click()
    expect(board.button("Play it")).to_be_visible(timeout=180_000)


def test_a_game_is_played_in_notebook(page, server):
    server.add_notebook("notebook.ipynb", CELL)
    open_notebook(page, server, "notebooks/notebook.ipynb").command("notebook:run-all-cells")
    play(page)


def test_a_game_is_played_in_voila(page, server):
    server.add_notebook("voila.ipynb", CELL)
    page.goto(server.link("voila/render/voila.ipynb"))
    play(page)


def test_a_game_is_played_in_marimo(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "a.py").write_text(MARIMO.format(CELL.replace("\n", "\n    ")))
    command = [sys.executable, "-m", "marimo", "run", tmp_path / "a.py", "--headless"]
    with run_server([*command, "--host=127.0.0.1", "--port={port}"], tmp_path) as (address, _):
        page.goto(address)
        play(page)
