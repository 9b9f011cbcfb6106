"""The folder that holds the compiled solver. Nothing here loads numba, so it is quick to ask.

numba trusts whatever it finds, so a finished cache is *sealed* with a checksum of each file.
"""

import hashlib
import importlib.metadata
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_SOURCES = Path(__file__).parent / "compiled"
_SEAL = "seal"
_SETTINGS = "NUMBA_BOUNDSCHECK", "NUMBA_OPT"
_LONGEST_PATH = 259 if sys.platform == "win32" else 1023
# What numba adds to the folder's path, at most: a folder, a file, and a suffix while it writes.
NUMBA_ADDS = 125


@cache
def cache_folder() -> Path | None:
    """The first place that will do, or None."""
    name = f"devils-widget-{_fingerprint()}"
    for root in _roots():
        folder = root.absolute() / name
        if len(str(folder)) + NUMBA_ADDS <= _LONGEST_PATH:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


def was_sealed(folder: Path) -> bool:
    return (folder / _SEAL).exists()


def is_intact(folder: Path) -> bool:
    """Whether the cache was finished, and each of its files is as it was then."""
    try:
        sealed = set((folder / _SEAL).read_bytes().splitlines())
        return bool(sealed) and sealed <= set(_checksums(folder))
    except OSError:
        return False


def seal(folder: Path) -> None:
    (folder / _SEAL).write_bytes(b"\n".join(_checksums(folder)))


def break_seal(folder: Path) -> None:
    with suppress(OSError):
        (folder / _SEAL).write_bytes(b"")


def clear(folder: Path) -> None:
    for path in _files(folder):
        path.unlink(missing_ok=True)


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*.nb[ci]"))


def _checksums(folder: Path) -> Iterator[bytes]:
    for path in _files(folder):
        yield f"{hashlib.sha256(path.read_bytes()).hexdigest()} {path.name}".encode()


def _roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _SOURCES / "__pycache__"
    if own := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        yield Path(own)
    yield Path(os.path.expanduser("~/.cache"))  # noqa: PTH111  (Path's raises without a home)


def _fingerprint() -> str:
    """Of all that the compiled code depends on: numba checks only a function's own file."""
    settings = [os.environ.get(name) for name in _SETTINGS]
    versions = importlib.metadata.version("numba"), sys.version
    digest = hashlib.sha256(ascii((versions, settings, str(_SOURCES))).encode())
    for source in sorted(set(_SOURCES.glob("*.py")) - {_SOURCES / "weights.py"}):  # those are data
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
