"""Reading and writing users' files."""

import os
import secrets
import shutil
from pathlib import Path

from .errors import InputError, quoted

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"Expected the path of a file, not {quoted(path)}.")
    return Path(path).expanduser()


def write_whole(path: FilePath, text: str) -> None:
    """Write UTF-8 atomically: whatever happens, the file holds the old text or the new."""
    target = as_path(path).resolve()  # a link stays a link
    scratch = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with scratch.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()
