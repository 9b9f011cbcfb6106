"""Compiling, the cache, and hints while the solver is not ready."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import CancelledError
from itertools import count
from pathlib import Path

import filelock
import numba
import pytest

import devils_widget as dw
from devils_widget import __main__ as command
from devils_widget.solver import cache, loading
from devils_widget.solver.compiled import search

DEAL = dw.deal("forty_devils", 1)


def after(times):
    asked = count()
    return lambda: next(asked) >= times


def python(code, **options):
    command = [sys.executable, "-c", f"import sys, devils_widget as dw\n{code}"]
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


class Compiler:
    """Stands in for the process that compiles. It runs until it is given a return code."""

    returncode = None

    def poll(self):
        return self.returncode


@pytest.fixture
def compilers(monkeypatch):
    """Those started by a process that has yet to load the solver."""
    started = []
    monkeypatch.setattr(
        subprocess, "Popen", lambda *_, **__: started.append(Compiler()) or started[-1]
    )
    for name in ("_search", "_compiler"):
        monkeypatch.setattr(loading, name, None)
    monkeypatch.setattr(loading, "_news", loading._FIRST_TIME)
    return started


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the real cache, in its place."""
    copy = shutil.copytree(cache.cache_folder(), tmp_path / "cache")
    monkeypatch.setattr(cache, "cache_folder", lambda: copy)
    return copy


def emptied(folder):
    for path in folder.glob("*/*.nb?"):
        path.write_bytes(b"")


def truncated(folder):
    path = next(folder.glob("*/*advance*.nbc"))
    path.write_bytes(path.read_bytes()[:-100])


DAMAGE = {
    "emptied": emptied,
    "truncated": truncated,
    "a file gone": lambda folder: next(folder.glob("*/*advance*.nbi")).unlink(),
    "files gone": lambda folder: shutil.rmtree(next(folder.glob("*/"))),
    "seal garbled": lambda folder: (folder / "seal").write_bytes(b"\xff\x00"),
}


@pytest.mark.slow
def test_playing_never_loads_numba():
    code = "dw.Solitaire().game.play('draw'); print('numba' in sys.modules)"
    assert python(code).stdout.strip() == "False"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_compiled_again_and_says_so(damage, folder, compilers):
    assert cache.is_intact(folder)
    DAMAGE[damage](folder)
    said = []
    with pytest.raises(CancelledError):
        loading.load_solver(said.append, after(2))
    assert len(compilers) == len(said) == 1
    assert "Compiling the solver again" in said[0]


@pytest.mark.slow
def test_a_cache_for_another_processor_is_not_compiled_over_unannounced():
    code = (
        "from devils_widget.solver import loading\n"
        "loading.subprocess = __import__('unittest.mock').mock.MagicMock()\n"
        "print(loading.ready_solver(print))"
    )
    said = python(code, env=os.environ | {"NUMBA_CPU_NAME": "generic"}).stdout.splitlines()
    assert said[0].startswith("Compiling the solver again")
    assert said[-1] == "None"
    assert cache.is_intact(cache.cache_folder())


def test_a_sealed_cache_that_cannot_be_read_is_thrown_away(folder, compilers, monkeypatch):
    def unreadable():
        raise EOFError

    monkeypatch.setattr(search, "warm_up", unreadable)
    assert loading.ready_solver(print) is None
    assert len(compilers) == 1
    monkeypatch.setattr(search, "warm_up", lambda: None)
    loading.compile_here()
    assert not list(folder.glob("*/*.nb?"))


def test_one_process_at_a_time_writes_the_cache(folder, compilers, monkeypatch):
    (folder / "seal").unlink()
    compiled = []
    monkeypatch.setattr(search, "warm_up", lambda: compiled.append(1))
    with filelock.FileLock(folder / "lock"), pytest.raises(CancelledError):
        loading.compile_here(after(3))
    assert not compiled
    loading.compile_here()
    assert compiled


def test_with_nowhere_to_cache_it_compiles_here_and_can_be_cancelled(compilers, monkeypatch):
    fresh = numba.njit(lambda: 1)
    monkeypatch.setattr(cache, "cache_folder", lambda: None)
    monkeypatch.setattr(search, "warm_up", fresh)
    said = []
    with pytest.raises(CancelledError):
        loading.load_solver(said.append, after(0))
    assert (fresh.signatures, compilers, len(said)) == ([], [], 1)
    assert loading.load_solver(said.append) is search.Search
    assert fresh.signatures


def test_play_starts_compiling_before_jupyter_only_if_it_must(folder, compilers, monkeypatch):
    started_by_then = []

    def jupyter(*_, **__):
        started_by_then.append(len(compilers))
        raise SystemExit

    monkeypatch.setattr(os, "execv", jupyter)
    monkeypatch.setattr(subprocess, "run", jupyter)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "argv", ["devils-widget", "play", f"--folder={folder / 'notebooks'}"])
    for _ in range(2):
        with pytest.raises(SystemExit):
            command.main()
        emptied(folder)
    assert started_by_then == [0, 1]


def test_a_folder_too_deep_for_windows_is_passed_over(tmp_path, monkeypatch):
    real = cache.cache_folder()
    longest = max(len(str(path)) for path in real.glob("*/*.nb?")) + len(".tmp.") + 16
    assert longest - len(str(real)) <= cache.NUMBA_ADDS

    deep, shallow = tmp_path / ("x" * 40), tmp_path / "x"
    monkeypatch.setattr(cache, "_roots", lambda: [deep, shallow])
    monkeypatch.setattr(cache, "_LONGEST_PATH", len(str(shallow / real.name)) + cache.NUMBA_ADDS)
    assert cache.cache_folder.__wrapped__().parent == shallow


# Run with bounds checks, in the one compilation that this file pays for.
CHECKED = [
    "test_verdicts.py::test_endgames_under_random_rules_get_the_verdict_of_a_plain_search",
    "test_solve.py::test_running_out_of_memory_proves_nothing",
    "test_solve.py::test_tidying_makes_more_room_when_it_needs_it",
    "test_solve.py::test_tidying_stopped_at_any_point_leaves_a_win",
    "test_shortening.py::test_even_a_narrow_search_cuts_a_twentieth",
    "test_depth_first.py::test_it_proves_a_loss_with_far_more_positions_than_its_memory_holds",
    "test_outlook.py::test_it_takes_a_whole_pack_in_one_pile",
    "test_hints.py::test_peeking_is_labelled_and_wins",
    "test_hints.py::test_following_hints_never_loops[planner-canfield]",
]


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_read_only_install_compiles_once_and_stays_within_its_arrays(tmp_path):
    package, tests = tmp_path / "devils_widget", Path(__file__).parents[1]
    for source, target in (Path(dw.__file__).parent, package), (tests, tmp_path / "tests"):
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "solver" / "compiled" / "__pycache__").touch()  # a file in the way stops even root
    home = {name: str(tmp_path / "cache") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA")}
    settings = {"NUMBA_CACHE_DIR": "", "NUMBA_BOUNDSCHECK": "1"}
    options = {"cwd": tmp_path, "env": os.environ | home | settings}

    hinted = python(
        "print(bool(dw.hint(dw.deal('forty_devils', 1))), 'numba' in sys.modules)", **options
    )
    assert hinted.stdout == "True False\n"
    assert "Compiling" in hinted.stderr

    # The compiler has outlived that process. This one waits for it, and compiles nothing itself.
    code = (
        "print(dw.solve(dw.deal('demons_and_thieves', 1)).verdict, dw.__file__)\n"
        "print(len(dw.solver.compiled.stages.advance.stats.cache_misses))"
    )
    first, second = python(code, **options), python(code, **options)
    assert first.stdout == second.stdout == f"winnable {package / '__init__.py'}\n0\n"
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")

    overrun = (
        "import pytest; from devils_widget.solver.compiled import encode, records\n"
        "problem = encode.Problem(dw.deal('forty_devils', 1))\n"
        "cells = records.room_for(encode.data.Cell, 1000)\n"
        "pytest.raises(IndexError, problem.start_in, cells[:3])\n"
    )
    checked = [f"tests/solver/{name}" for name in CHECKED]
    python(f"{overrun}sys.exit(pytest.main(['-q', *{checked}]))", **options)
