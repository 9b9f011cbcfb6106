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


def admits(package, version, system="linux"):
    """None if the package is not asked for there."""
    where = {"sys_platform": system}
    asked = [
        each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == package and (not each.marker or each.marker.evaluate(where))
    ]
    return all(version in versions for versions in asked) if asked else None


def test_only_a_browser_does_without_wasmtime():
    assert admits("wasmtime", "51.0")
    assert admits("wasmtime", "51.0", "emscripten") is None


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
