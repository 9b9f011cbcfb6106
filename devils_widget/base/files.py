"""Reading and writing users' files."""

import errno
import gzip
import io
import os
import re
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from .errors import InputError, PositionError, quoted

if TYPE_CHECKING:
    from filelock import BaseFileLock

FilePath = str | os.PathLike[str]
Source = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
MOST_BYTES = 20_000_000
LOCK_SECONDS = 10.0
# What network disks answer when they are asked for something that they do not have.
_UNSUPPORTED = {
    errno.ENOLCK,
    errno.ENOSYS,
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.EPERM,
    errno.EINVAL,
}
# A holder renews its lease. One that does not has died, perhaps on another machine.
_LEASE_SECONDS = 6.0
_PAUSES_FOR_A_SCANNER = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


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
            "The file does not hold text: it may be a picture, a document or an archive. Choose "
            "another, or save it as plain text in UTF-8."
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
    from filelock import Timeout, UnixFileLock

    target = as_path(path).resolve()
    with _blaming(path):
        target.parent.stat()  # filelock would make a folder that is missing
        try:
            lock = _acquired(target, seconds)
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


def _acquired(target: Path, seconds: float) -> "BaseFileLock":
    """The system's lock, or on a disk that has none, a lease that is written in a file."""
    from filelock import FileLock, SoftFileLease

    name = _hidden_beside(target, "lock")
    lock: BaseFileLock = FileLock(name, is_singleton=True, fallback_to_soft=False)
    try:
        lock.acquire(seconds, poll_interval=0.005)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
        name.unlink(missing_ok=True)
        name = _hidden_beside(target, "lease")
        lock = SoftFileLease(name, is_singleton=True, lease_duration=_LEASE_SECONDS)
        lock.acquire(seconds, poll_interval=0.005)
    return lock


def write_whole(path: FilePath, text: str) -> None:
    """Write UTF-8 atomically: whatever happens, the file holds the old text or the new."""
    target = as_path(path).resolve()  # a link stays a link
    # The name is always the same, so the next write clears up after one that was killed.
    scratch = _hidden_beside(target, "tmp")
    with locked(path), _blaming(path):
        if _is_read_only(target):  # replacing it would ask only for its folder's permission
            raise PermissionError(errno.EACCES, "The file is read-only")
        scratch.unlink(missing_ok=True)
        try:
            with scratch.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.write(text)
                file.flush()
                with _if_supported():
                    os.fsync(file.fileno())
            if target.exists():
                with _if_supported():
                    shutil.copymode(target, scratch)
            _replace(scratch, target)
        except BaseException:
            with suppress(OSError):
                scratch.unlink()
            raise


def _is_read_only(path: Path) -> bool:
    """The mode counts too, since root has access to everything."""
    anyone_writes = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return path.exists() and not (path.stat().st_mode & anyone_writes and os.access(path, os.W_OK))


def _replace(scratch: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or an indexer has either file open."""
    for pause in _PAUSES_FOR_A_SCANNER:
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    scratch.replace(target)


@contextmanager
def _if_supported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in {*_UNSUPPORTED, errno.EACCES}:
            raise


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
