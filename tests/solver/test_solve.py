"""Budgets, tidy lines, and loading."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import devils_widget as dw
from devils_widget.solver import solve as solving
from devils_widget.solver.compiled import tidy
from devils_widget.solver.compiled.search import Search

from ..positions import forty
from .test_verdicts import outcome


@pytest.fixture(scope="module")
def hard():
    """A deal that a small search leaves open."""
    deals = (dw.deal("forty_devils", number) for number in range(1, 50))
    return next(each for each in deals if dw.solve(each, nodes=3 * 10**6).verdict == "unknown")


def test_a_budget_in_nodes_is_kept_exactly(hard):
    solution = dw.solve(hard, nodes=1e4)
    assert (solution.verdict, solution.stopped_by, solution.nodes) == ("unknown", "nodes", 10_000)
    assert solution.moves == []


def test_the_nodes_that_an_answer_took_are_enough_to_get_it_again():
    position = dw.deal("demons_and_thieves", 3)
    first = dw.solve(position)
    assert dw.solve(position, nodes=first.nodes).moves == first.moves != []
    assert dw.solve(position, nodes=first.nodes - 1).verdict == "unknown"


def test_the_size_of_the_slices_does_not_change_the_answer():
    answers = set()
    for steps in (1, 37, 10**6):
        search = Search(dw.deal("demons_and_thieves", 4), 10**8)
        while not search.is_over:
            search.advance(steps)
        answers.add((search.nodes, *search.moves))
    assert len(answers) == 1


def test_running_out_of_time_or_memory_proves_nothing(hard):
    for limits, name in [
        ({"seconds": 0.02}, "seconds"),
        ({"nodes": 10**8, "memory": 2**24}, "memory"),
    ]:
        solution = dw.solve(hard, **limits)
        assert (solution.verdict, solution.stopped_by) == ("unknown", name)


def test_a_long_run_shows_progress_unless_told_not_to(hard, capsys, monkeypatch):
    monkeypatch.setattr(solving, "_REPORT_EVERY_SECONDS", 0)
    dw.solve(hard, nodes=5000, progress=False)
    assert capsys.readouterr().err == ""
    dw.solve(hard, nodes=5000)
    assert "positions searched" in capsys.readouterr().err


@pytest.mark.parametrize(
    "limits",
    [{"seconds": 0}, {"seconds": "5"}, {"seconds": float("nan")}, {"nodes": 1.5}, {"memory": 1}],
)
def test_a_senseless_budget_is_refused(limits):
    with pytest.raises(dw.InputError, match=next(iter(limits))):
        dw.solve(forty("f: rest"), **limits)


def test_a_line_that_does_not_win_is_never_handed_out(monkeypatch):
    monkeypatch.setattr(
        "devils_widget.solver.compiled.runs.tidied", lambda problem, line: line[:-1]
    )
    with pytest.raises(RuntimeError, match="does not win"):
        dw.solve(forty("t1: KH QH | f: rest"))


@pytest.mark.parametrize("name", [*list(dw.GAMES)[:3], "canfield"])
def test_no_one_or_two_moves_skip_ahead_in_a_line(name):
    solutions = (dw.solve(dw.deal(name, number), nodes=30_000) for number in range(1, 100))
    solution = next(each for each in solutions if each.verdict == "winnable")
    positions = [solution.position]
    for move in solution.moves:
        positions.append(positions[-1].play(move))
    step_of = {outcome(position): step for step, position in enumerate(positions)}
    assert len(step_of) == len(positions)
    for step, position in enumerate(positions):
        for near in map(position.play, position.legal_moves()):
            assert step_of.get(outcome(near), 0) <= step + 1
            for far in map(near.play, near.legal_moves()):
                assert step_of.get(outcome(far), 0) <= step + 2


def test_a_card_is_not_parked_on_its_way_home():
    solution = dw.solve(forty("t1: KH | t2: QH | stock: 8H 9H TH JH | f: rest"))
    assert sorted(move.target for move in solution.moves) == ["f"] * 6 + ["w"] * 4


def test_tidying_makes_more_room_when_it_needs_it(monkeypatch):
    position = dw.deal("demons_and_thieves", 3)
    expected = dw.solve(position).moves
    monkeypatch.setattr(tidy, "_FIRST_CELLS", 130)
    assert dw.solve(position).moves == expected


def python(code, **options):
    command = [sys.executable, "-c", f"import sys, devils_widget as dw\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def test_playing_never_loads_numba():
    code = "dw.Solitaire().game.play('draw'); print('numba' in sys.modules)"
    assert python(code).stdout.strip() == "False"


def test_the_kernel_compiles_once_even_where_the_package_cannot_be_written(tmp_path):
    package = tmp_path / "devils_widget"
    shutil.copytree(Path(dw.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "solver" / "compiled" / "__pycache__").touch()  # a file in the way stops even root
    home = {name: str(tmp_path / "cache") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA")}
    options = {"cwd": tmp_path, "env": os.environ | home | {"NUMBA_CACHE_DIR": ""}}
    code = (
        "print(dw.solve(dw.deal('demons_and_thieves', 1)).verdict, dw.__file__)\n"
        "print(len(dw.solver.compiled.stages.advance.stats.cache_misses))"
    )
    first, second = python(code, **options), python(code, **options)
    assert first.stdout == f"winnable {package / '__init__.py'}\n1\n"
    assert "Compiling" in first.stderr
    assert (second.stdout.split()[-1], second.stderr) == ("0", "")
