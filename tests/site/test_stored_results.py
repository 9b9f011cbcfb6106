import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import devils_widget as dw
from devils_widget.site.stored_results import StandIn
from devils_widget.solver import loading

SOLVE = "found = dw.solve(dw.deal('canfield', 1))\nfound"
NOTEBOOKS = [
    {"other = 1": [], "found.moves": [{"text/plain": "another notebook's"}]},
    {SOLVE: [{"text/plain": "Winnable"}], "found.moves": [{"text/plain": "['draw']"}]},
]


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a cell where there is no solver, and gives its outputs and its traceback."""
    monkeypatch.setattr(loading, "_search", None)
    monkeypatch.setattr(loading, "_has_numba", lambda: False)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(user_ns={"dw": dw})
    StandIn(shell, NOTEBOOKS)

    def run(code):
        with capture_output() as captured:
            shell.run_cell(code)
        return [each.data["text/plain"] for each in captured.outputs], captured.stdout

    yield run
    InteractiveShell.clear_instance()


def test_a_cell_that_needs_the_solver_shows_its_result_and_so_do_those_that_need_it(run):
    for code, result in [(SOLVE, "Winnable"), ("found.moves\n", "['draw']")]:
        (notice, shown), printed = run(code)
        assert "needs the full install" in notice
        assert "was stored" in notice
        assert shown == result
        assert "Traceback" not in printed


def test_a_changed_cell_is_not_given_the_result_of_the_old_one(run):
    (notice,), _ = run(SOLVE.replace("1", "2"))
    assert "needs the full install" in notice
    assert "stored" not in notice


@pytest.mark.parametrize("code", ["found.moves", "import nmpy"])
def test_a_mistake_of_ones_own_still_has_its_traceback(run, code):
    outputs, printed = run(code)
    assert outputs == []
    assert "Traceback" in printed
