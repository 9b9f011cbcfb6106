"""Reading and writing users' files."""

import errno
import gzip
import io
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .errors import InputError, PositionError, quoted

FilePath = str | os.PathLike[str]
Source = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
MOST_BYTES = 20_000_000
LOCK_SECONDS = 10.0


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"Expected the path of a file, not {quoted(path)}.")
    return Path(path).expanduser()


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Put the file's name before the message of any refusal."""
    name = as_path(path)
    try:
        yield
    except InputError as error:
        raise error.reworded(f"{name}: {error}") from None


def text_of(source: object, most_bytes: int) -> str | None:
    """The text in a string, bytes, a ``Path`` or an open file; None for anything else."""
    if isinstance(source, os.PathLike):
        with naming(source):
            return read_text(source, most_bytes)
    if isinstance(source, io.TextIOWrapper) and source.seekable() and not source.tell():
        source = source.buffer  # it was most likely opened with a guessed encoding
    if isinstance(source, io.TextIOBase | io.BufferedIOBase | io.RawIOBase):
        source = source.read(most_bytes + 1)
    if isinstance(source, bytes):
        return decoded(source, most_bytes)
    if isinstance(source, str) and len(source) > most_bytes:
        raise PositionError(f"The text is too long: the limit is {most_bytes / 1e6:g} MB.")
    return _bare(source) if isinstance(source, str) else None


def read_text(path: FilePath, most_bytes: int = MOST_BYTES) -> str:
    with as_path(path).open("rb") as file:
        return decoded(file.read(most_bytes + 1), most_bytes)


def decoded(data: bytes, most_bytes: int = MOST_BYTES) -> str:
    """Text in whatever encoding it was saved. Gzip is unpacked. Raises PositionError."""
    if data.startswith(b"\x1f\x8b") and len(data) <= most_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
        except (OSError, EOFError, zlib.error):
            raise PositionError(
                "The file is packed with gzip, and is damaged or cut short. Copy or download it "
                "again, or use an earlier copy."
            ) from None
    if len(data) > most_bytes:
        raise PositionError(f"The file is too large: the limit is {most_bytes / 1e6:g} MB.")
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    try:
        return _bare(data.decode(found["encoding"] or "utf-8"))
    except UnicodeDecodeError:
        raise PositionError(
            "The file does not hold text. Save it as plain text, in UTF-8."
        ) from None


def _bare(text: str) -> str:
    """Without a byte-order mark, or the fences that come along when it is copied from Markdown."""
    text = text.lstrip("\ufeff")
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text) if "```" in text else text


@contextmanager
def locked(path: FilePath, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Keep other threads and processes from writing a file. Its holder may lock it again.

    Raises TimeoutError, which is an OSError, if another writer holds it for all of ``seconds``.
    """
    if sys.platform == "emscripten":  # Pyodide has one process, one thread and no locks
        yield
        return
    from filelock import FileLock, Timeout, UnixFileLock

    target = as_path(path).resolve()
    with _blaming(path):
        target.parent.stat()  # filelock would make a folder that is missing
        lock = FileLock(_hidden_beside(target, "lock"), is_singleton=True)
        try:
            lock.acquire(seconds, poll_interval=0.005)
        except Timeout:
            raise TimeoutError(errno.ETIMEDOUT, "Another program is writing this file") from None
    try:
        yield
    finally:
        if lock.lock_counter == 1 and isinstance(lock, UnixFileLock):
            # A waiter sees that its lock file has gone, and makes another. On other systems
            # filelock removes the file itself.
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()


def write_whole(path: FilePath, text: str) -> None:
    """Write UTF-8 atomically: whatever happens, the file holds the old text or the new."""
    target = as_path(path).resolve()  # a link stays a link
    # The name is always the same, so the next write clears up after one that was killed.
    scratch = _hidden_beside(target, "tmp")
    with locked(path), _blaming(path):
        scratch.unlink(missing_ok=True)
        try:
            with scratch.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def _hidden_beside(target: Path, suffix: str) -> Path:
    """Files whose long names start alike share a scratch file, but then they share its lock."""
    return target.with_name(f".{target.name[:60]}.{suffix}")


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    """Have an OSError name the user's file, and not a hidden one."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), os.fspath(path)) from None
