import re
from pathlib import Path

import nbclient
import nbformat
import pytest

from devils_widget.lessons.export import LIVE_TAG

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name.startswith("lesson")]
TO_READ = [path for path in NOTEBOOKS if path.name != "play.ipynb"]
WIDGET = "application/vnd.jupyter.widget-view+json"
# What a notebook's text claims, checked in its own kernel once it has run.
CLAIMS = {
    "lesson-0-from-klondike.ipynb": "assert step8 == dw.GAMES['forty_devils']\n"
    "assert step13 == dw.GAMES['demons_and_thieves']",
    "lesson-1-two-games.ipynb": "assert step7 == demons\n"
    "assert worth.rows[0].topic == 'Redeals' and worth['Reserve'].added.fair.high < 0\n"
    "no_redeal = dw.Position.parse(pocket, str(ending).replace('redeals: 2', 'redeals: 0'))\n"
    "assert dw.solve(no_redeal).verdict == 'unwinnable'",
    "review.ipynb": "assert (worst.depth, worst.move) == (106, 'w-t6')",
    "solver.ipynb": "g = dw.Game(start); g.add_line(mine); g.goto(len(mine))\n"
    "assert g.position.is_won",
}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
@pytest.mark.slow
def test_a_notebook_runs_and_shows_a_board(path, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS.get(path.name, "")))
    nbclient.execute(notebook, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(WIDGET in out.get("data", {}) for out in outputs)
    assert not any("No answer" in out.get("text", "") for out in outputs)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_a_lesson_can_be_read_before_it_is_run_or_trusted(path):
    notebook = nbformat.read(path, as_version=4)
    assert "widgets" not in notebook.metadata
    boards = [
        c for c in notebook.cells if re.search(r"dw\.(Exercise|Compare|Solitaire)\(", c.source)
    ]
    shown = [cell.outputs[-1].data for cell in boards if cell.cell_type == "code"]
    assert shown
    for data in shown:
        assert WIDGET not in data
        assert 'src="data:image/svg+xml' in data["text/html"]


@pytest.mark.parametrize("path", TO_READ, ids=lambda path: path.name)
def test_only_cells_that_an_export_leaves_out_say_what_to_click(path):
    cells = nbformat.read(path, as_version=4).cells
    kept = [cell.source for cell in cells if LIVE_TAG not in cell.metadata.get("tags", ())]
    assert not re.findall(r"(?i)\b(?:click|drag|press|run all|run this cell)\b", " ".join(kept))
