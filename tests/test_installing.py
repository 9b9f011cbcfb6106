"""The package as a user gets it, outside the checkout and with no Node."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLAY = "import devils_widget as dw;w = dw.Solitaire(); w.game.play('draw'); assert w._esm"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel is made from the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return folder


@pytest.mark.slow
def test_the_wheel_holds_the_front_end_the_types_and_the_notebooks(built):
    names = set(zipfile.ZipFile(next(built.glob("*.whl"))).namelist())
    notebooks = [f"notebooks/{path.name}" for path in (ROOT / "notebooks").glob("*.ipynb")]
    wanted = [
        "py.typed",
        "jupyter/labconfig/default_setting_overrides.json",
        "static/loader.js",
        "static/widget.js",
        "static/widget.css",
        "pictures/card_art.json",
        "static/core.wasm",
        *notebooks,
    ]
    assert {f"devils_widget/{name}" for name in wanted} <= names


@pytest.mark.slow
def test_each_way_of_installing_plays_and_the_wheel_brings_what_solving_needs(built, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    (tools := tmp_path / "tools").mkdir()
    for tool in ("git", "git-upload-pack", "sh"):
        (tools / tool).symlink_to(shutil.which(tool))
    environment = os.environ | {"PATH": f"{scripts}{os.pathsep}{tools}"}

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    install = sys.executable, "-m", "pip", "--python", scripts / "python", "install"
    run(*install, "--no-compile", next(built.glob("*.whl")))
    solves = "assert dw.solve(dw.deal('freecell', 1)).moves; import filelock, loky"
    run(scripts / "python", "-c", f"{PLAY}; {solves}")
    run(scripts / "devils-widget", "notebooks")
    assert (tmp_path / "devils-widget-notebooks" / "play.ipynb").exists()
    sources = [next(built.glob("*.tar.gz"))] + [f"git+{ROOT.as_uri()}"] * (ROOT / ".git").exists()
    for source in sources:
        run(*install, "--force-reinstall", "--no-deps", source)
        run(scripts / "python", "-c", PLAY)
