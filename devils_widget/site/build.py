"""Putting a site together with JupyterLite."""

import hashlib
import json
import shutil
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from ..base.errors import InputError
from ..lessons.export import read_notebook, replace_widgets
from .front_page import front_page
from .python import add_packages, copy_pyodide
from .tools import run_tool

_FRONT_ENDS = ("jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget")
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# It marks a folder as ours to replace, and has GitHub Pages serve every file as it is.
_MARKS = (".devils-widget-site", ".nojekyll")
_HERE = Path(__file__).parent
_NEW_EDITIONS = "new_editions.mjs"


def build_site(source: Path, target: Path, pyodide: Path | None = None) -> None:
    """Make a site of the notebooks in a folder. A site that was built before is replaced."""
    _require_free(target, source)
    notebooks = {path.name: _for_a_browser(path) for path in sorted(source.glob("*.ipynb"))}
    if not notebooks:
        raise InputError(f"There is no notebook in {source}.")
    with tempfile.TemporaryDirectory() as scratch:
        parts, built = Path(scratch, "parts"), Path(scratch, "built")
        packages = _add_python(parts / "static" / "pyodide", pyodide)
        (parts / "files").mkdir()
        for name, notebook in notebooks.items():
            nbformat.write(notebook, parts / "files" / name)  # type: ignore[no-untyped-call]
        _configure(parts, packages)
        lite = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"]
        run_tool("JupyterLite", lite, parts)
        page = built / "index.html"
        page.write_text(front_page(page.read_text(encoding="utf-8"), notebooks), encoding="utf-8")
        _offer_new_editions(built)
        for mark in _MARKS:
            (built / mark).touch()
        if target.exists():
            shutil.rmtree(target.resolve())
        shutil.copytree(built, target.resolve())


def _require_free(target: Path, source: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / _MARKS[0]).exists():
        raise InputError(f"{target} holds other files. Name a new folder, or an empty one.")
    for kept in (source, Path.cwd()):
        if kept.resolve().is_relative_to(target.resolve()):
            raise InputError(f"{target} is replaced by the site, so {kept} must be outside it.")


def _for_a_browser(path: Path) -> Any:
    notebook = read_notebook(path)
    replace_widgets(notebook)
    notebook.metadata.kernelspec = _KERNEL
    wording = json.dumps([cell.source for cell in notebook.cells])
    notebook.metadata.devils_widget_edition = hashlib.sha256(wording.encode()).hexdigest()[:16]
    return notebook


def _offer_new_editions(site: Path) -> None:
    shutil.copyfile(_HERE / _NEW_EDITIONS, site / _NEW_EDITIONS)
    script = f'<script type="module" src="../{_NEW_EDITIONS}"></script></head>'
    for application in ("notebooks", "lab"):
        page = site / application / "index.html"
        page.write_text(
            page.read_text(encoding="utf-8").replace("</head>", script), encoding="utf-8"
        )


def _add_python(folder: Path, pyodide: Path | None) -> list[str]:
    copy_pyodide(pyodide, folder)
    (folder / "pyodide.mjs").rename(folder / "plain_pyodide.mjs")
    shutil.copyfile(_HERE / "keep_files.mjs", folder / "pyodide.mjs")
    return add_packages(folder)


def _configure(folder: Path, packages: list[str]) -> None:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    site = {
        "appName": "Patience",
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    build = {
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "federated_extensions": [str(_front_end(name)) for name in _FRONT_ENDS],
    }
    for name, settings in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": site},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (folder / name).write_text(json.dumps(settings), encoding="utf-8")


def _front_end(package: str) -> Path:
    """The folder of its JupyterLab extension."""
    manifests = (each for each in distribution(package).files or () if each.name == "package.json")
    shared = (each for each in manifests if "labextensions" in each.parts)
    return Path(min(shared, key=lambda each: len(each.parts)).locate()).parent.resolve()
