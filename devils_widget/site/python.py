"""The Python that a site's browsers run: Pyodide, with copies of the packages installed here."""

import hashlib
import json
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from ..base.errors import InputError
from .tools import run_tool

_OURS = "devils-widget"
_FOR_THE_KERNEL = ("ipython", "comm")
# ipywidgets asks for these, which hold only its front end.
_LEFT_OUT = ("widgetsnbextension", "jupyterlab-widgets")
_TAGS = "-py3-none-any.whl"
_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYODIDE_PYTHON_VERSION,
    "python_full_version": f"{PYODIDE_PYTHON_VERSION}.0",
    "extra": "",
}
# Compiled for this machine. The packages that have such files keep their Python beside them.
_COMPILED = (".pyc", ".so", ".pyd")
# Most of the files that a browser would unpack at each start: stubs of packages that it lacks.
_NEEDLESS = ("jedi/third_party/typeshed/stubs/", "jedi/third_party/django-stubs/")


def copy_pyodide(source: Path | None, folder: Path) -> None:
    """From a folder that holds its release, or else from npm."""
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        if source is None:
            _unpack_core(_from_npm(Path(scratch)), source := Path(scratch))
        for name in _CORE:
            if not (source / name).is_file():
                raise InputError(f"{source} is not Pyodide {PYODIDE_VERSION}: it has no {name}.")
            shutil.copyfile(source / name, folder / name)


def _from_npm(folder: Path) -> Path:
    if not (npm := shutil.which("npm")):
        raise InputError(
            f"A site needs Pyodide {PYODIDE_VERSION}. Install Node, whose npm will fetch it. Or "
            f"unpack pyodide-core-{PYODIDE_VERSION} from Pyodide's releases, and give its folder "
            "with --pyodide."
        )
    run_tool("npm", [npm, "pack", f"pyodide@{PYODIDE_VERSION}"], folder)
    return next(folder.glob("*.tgz"))


def _unpack_core(package: Path, folder: Path) -> None:
    """File by file, so that no name in the archive decides where anything is written."""
    with tarfile.open(package) as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in _CORE and (file := archive.extractfile(member)):
                (folder / name).write_bytes(file.read())


def add_packages(folder: Path) -> list[str]:
    """Make ours and what it needs the only packages of a Pyodide, and return their names."""
    lock = json.loads((folder / _LOCK).read_bytes())
    _fetch_installer(lock["packages"]["micropip"]["version"], folder)
    for name, package in _needed().items():
        _repack(name, package, folder)
    lock["packages"] = {each["name"]: each for each in map(_entry, sorted(folder.glob("*.whl")))}
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(lock["packages"])


def _fetch_installer(version: str, folder: Path) -> None:
    """The kernel needs the micropip that goes with its Pyodide, which may not install here."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run_tool(
        "pip", [*pip, f"--python-version={PYODIDE_PYTHON_VERSION}", f"micropip=={version}"], folder
    )


def _repack(name: str, package: Distribution, folder: Path) -> None:
    wheel = folder / f"{name.replace('-', '_')}-{package.version}{_TAGS}"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for inside, path in _files(name, package).items():
            archive.write(path, inside)


def _entry(wheel: Path) -> dict[str, Any]:
    name, version, *_ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def _needed() -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    wanted = [_OURS, *_FOR_THE_KERNEL]
    while wanted:
        name = canonicalize_name(wanted.pop())
        if name not in found and name not in _LEFT_OUT:
            found[name] = distribution(name)
            wanted += _requirements(found[name])
    return found


def _requirements(package: Distribution) -> Iterator[str]:
    for each in map(Requirement, package.requires or ()):
        if not each.marker or each.marker.evaluate(_BROWSER):
            yield each.name


def _files(name: str, package: Distribution) -> dict[str, Path]:
    found = {each.as_posix(): Path(each.locate()) for each in package.files or ()}
    if name == _OURS:  # a checkout's files are not among those installed
        home = Path(__file__).parents[1]
        found = {inside: path for inside, path in found.items() if ".dist-info/" in inside}
        found |= {path.relative_to(home.parent).as_posix(): path for path in home.rglob("*")}
        found = {inside: path for inside, path in found.items() if path.suffix != ".ipynb"}
    return {
        inside: path
        for inside, path in found.items()
        if path.is_file()
        and path.suffix not in _COMPILED
        and not inside.startswith(("..", *_NEEDLESS))
        and "__pycache__" not in inside
        and path.name != "direct_url.json"  # it names a folder of this machine
    }
