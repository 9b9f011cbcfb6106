"""Hosts other than JupyterLab."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from .board import Board
from .lab import run_server

CELL = "import devils_widget as dw\nw = dw.Solitaire('forty_devils', 1)\nw"
MARIMO = "import marimo\napp = marimo.App()\n\n@app.cell\ndef _():\n    {}\n    return\n"
COMMANDS = {
    "notebook": [
        *("notebook", "--allow-root", "--no-browser", "--ip=127.0.0.1", "--port={port}"),
        *("--IdentityProvider.token={token}", "--notebook-dir={folder}", "--expose-app-in-browser"),
    ],
    "voila": ["voila", "{folder}/a.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"],
    "marimo": ["marimo", "run", "{folder}/a.py", "--headless", "--host=127.0.0.1", "--port={port}"],
}


@pytest.mark.slow
@pytest.mark.parametrize("host", COMMANDS)
def test_a_game_is_played(lab, host, tmp_path, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    (tmp_path / "a.py").write_text(MARIMO.format(CELL.replace("\n", "\n    ")))
    command = [
        sys.executable,
        "-m",
        *(w.replace("{folder}", str(tmp_path)) for w in COMMANDS[host]),
    ]
    with run_server(command, tmp_path) as (address, token):
        page = lab.page.context.browser.new_page(viewport={"width": 1300, "height": 1000})
        if host == "notebook":
            page.goto(f"{address}/notebooks/a.ipynb?token={token}")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
                "?.status === 'idle'"
            )
            page.evaluate(
                "async () => { await jupyterapp.commands.execute('notebook:run-all-cells'); }"
            )
        else:
            page.goto(address)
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
        page.close()
