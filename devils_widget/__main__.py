"""The ``devils-widget`` command."""

import argparse
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from .base.errors import InputError
from .lessons.export import export_html

_FOLDER = Path("devils-widget-notebooks")
_SITE = Path("devils-widget-site")


def main() -> None:
    parser = argparse.ArgumentParser(prog="devils-widget")
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser(
        "play", help="copy the notebooks and open JupyterLab, which gets any further options"
    )
    notebooks = commands.add_parser("notebooks", help="only copy the notebooks")
    for each in (play, notebooks):
        each.add_argument("--folder", type=Path, default=_FOLDER, help=f"default: {_FOLDER}")
    export = commands.add_parser(
        "export", help="run a notebook, and write it as HTML that works offline"
    )
    export.add_argument("notebook", type=Path)
    export.add_argument("-o", "--output", type=Path, help="default: beside it, ending in .html")
    export.add_argument("--hide-code", action="store_true", help="show only text and results")
    site = commands.add_parser(
        "site", help="build a web site on which the notebooks run with nothing installed"
    )
    site.add_argument("-o", "--output", type=Path, default=_SITE, help=f"default: {_SITE}")
    site.add_argument(
        "--folder", type=Path, help="your notebooks; default: those that come with it"
    )
    site.add_argument("--pyodide", type=Path, help="a folder that holds Pyodide; default: from npm")
    args, others = parser.parse_known_args()
    if others and args.command != "play":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if args.command == "export":
            _export(args.notebook, args.output, args.hide_code)
        elif args.command == "site":
            _build_site(args.folder or _our_notebooks(), args.output, args.pyodide)
        else:
            _copy_notebooks(args.folder)
        if args.command == "play":
            _open_lab(args.folder, others)
    except (InputError, OSError) as error:
        sys.exit(f"devils-widget: {error}")


def _export(notebook: Path, target: Path | None, hide_code: bool) -> None:
    target = target or notebook.with_suffix(".html")
    export_html(notebook, target, hide_code=hide_code)
    print(f"Wrote {target}")


def _build_site(notebooks: Path, target: Path, pyodide: Path | None) -> None:
    try:
        from .site.build import build_site

        build_site(notebooks, target, pyodide)
    except ImportError as error:
        raise InputError(
            f'A site needs the "site" extra: pip install ".[site]" ({error}).'
        ) from None
    print(f"The site is in {target.resolve()}. Copy that folder to any static host.")
    print(f"To try it here: python -m http.server --directory {shlex.quote(str(target))}")


def _our_notebooks() -> Path:
    """In the package if it was installed, and beside it in a checkout."""
    installed = Path(__file__).parent / "notebooks"
    return installed if installed.is_dir() else Path(__file__).parents[1] / "notebooks"


def _copy_notebooks(folder: Path) -> None:
    """One that is there already may hold the user's work, and stays."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in _our_notebooks().glob("*.ipynb"):
        if not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)
    print(f"The notebooks are in {folder.resolve()}", flush=True)


def _open_lab(folder: Path, options: list[str]) -> None:
    if importlib.util.find_spec("jupyterlab") is None:
        raise InputError("Playing needs JupyterLab: pip install jupyterlab")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.default_url=/lab/tree/play.ipynb",
        *(["--allow-root"] if is_root else []),
        *options,
    ]
    # Ours is the kernel that has the package, whatever other kernels the user has.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # A default that keeps the prompt about news off the table. The user's own choice still wins.
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    if os.name != "nt":
        os.execv(sys.executable, command)
    sys.exit(subprocess.run(command, check=False).returncode)


if __name__ == "__main__":
    main()
