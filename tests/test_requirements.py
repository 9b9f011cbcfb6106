"""What pip is asked to install, on machines that we do not have."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
COLAB = {"traitlets": "5.7.1", "ipywidgets": "7.7.1", "anywidget": "0.9.21"}


def admits(package, version, system="linux", machine="x86_64", python="3.12", kind="cpython"):
    """None if the package is not asked for there."""
    where = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "implementation_name": kind,
    }
    asked = [
        each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == package and (not each.marker or each.marker.evaluate(where))
    ]
    return all(version in versions for versions in asked) if asked else None


@pytest.mark.parametrize(
    "where", [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("win32", "AMD64")]
)
def test_an_ordinary_machine_gets_the_solver(where):
    assert admits("numba", "0.68", *where)


def test_an_intel_mac_gets_the_last_numba_that_has_wheels_for_it():
    assert admits("numba", "0.62.1", "darwin", "x86_64")
    assert admits("numba", "0.63", "darwin", "x86_64") is False


@pytest.mark.parametrize(
    "where",
    [
        ("emscripten", "wasm32"),
        ("linux", "armv7l"),
        ("win32", "ARM64"),
        ("freebsd14", "amd64"),
        ("darwin", "x86_64", "3.14"),
        ("linux", "x86_64", "3.16"),
        ("linux", "x86_64", "3.11", "pypy"),
    ],
)
def test_nothing_compiled_is_asked_for_where_numba_has_no_wheels(where):
    assert admits("numba", "0.62.1", *where) is admits("numpy", "2.0", *where) is None


def test_what_colab_has_loaded_is_not_replaced():
    assert all(admits(package, version) for package, version in COLAB.items())


@pytest.mark.slow
def test_the_boards_work_on_what_colab_has_loaded(tmp_path):
    beneath = {"ipykernel": "6.17.1", "ipython": "7.34.0", "jupyter_client": "7.4.9"}
    pins = [f"{package}=={version}" for package, version in (COLAB | beneath).items()]
    theirs = ["backcall", "decorator", "entrypoints", "ipython_genutils", "pickleshare"]
    install = ["pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", *install, *pins, *theirs], check=True)
    code = """if True:
        import traitlets, devils_widget as dw
        table = dw.Solitaire("forty_devils", 1)
        table.game.play("t8-t4")
        dw.Compare("forty_devils", "josephine")
        dw.Exercise(table.position, goal=lambda position: position.waste)
        print(traitlets.__version__, len(table.position.tableau[3]))
    """
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=tmp_path)
    assert shown.split() == [b"5.7.1", b"5"]
