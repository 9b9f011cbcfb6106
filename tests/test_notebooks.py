import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name.startswith("lesson")]
WIDGET = "application/vnd.jupyter.widget-view+json"
# What a notebook's text claims, checked in its own kernel once it has run.
CLAIMS = {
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


@pytest.mark.slow
def test_an_exported_notebook_has_its_boards_as_pictures_and_fetches_nothing(tmp_path):
    cells = [
        "import ipywidgets, devils_widget as dw",
        "dw.Compare('forty_devils', 'streets', 1)",
        "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='<script>a & b</script>')",
        "ipywidgets.HBox([dw.Solitaire(), ipywidgets.Label('x')])",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    nbformat.write(notebook, tmp_path / "own.ipynb")
    command = [sys.executable, "-m", "devils_widget", "export"]
    subprocess.run([*command, tmp_path / "own.ipynb"], check=True)
    page = (tmp_path / "own.html").read_text(encoding="utf-8")
    assert len(re.findall(r'<img alt="(Forty Devils|Streets)"', page)) == 4
    assert "<p>&lt;script&gt;a &amp; b&lt;/script&gt;</p>" in page
    assert not re.search(r"<script|(src|href)=.http", page)

    refused = subprocess.run(
        [*command, __file__, "-o", tmp_path / "x"], capture_output=True, text=True
    )
    assert "is not a notebook" in refused.stderr
    assert "Traceback" not in refused.stderr
