"""Reading and writing users' files."""

import gzip
import io
import json
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .errors import InputError, PositionError, quoted

FilePath = str | os.PathLike[str]
Source = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
MOST_BYTES = 20_000_000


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
        raise type(error)(f"{name}: {error}") from None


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
    """Text as editors save it: UTF-8, -16 or -32, with or without a mark, or Windows' own.

    Gzip is unpacked. Raises PositionError.
    """
    if data.startswith(b"\x1f\x8b") and len(data) <= most_bytes:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise PositionError(f"The gzip file is damaged: {error}") from None
    if len(data) > most_bytes:
        raise PositionError(f"The file is too large: the limit is {most_bytes / 1e6:g} MB.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise PositionError(f"Byte {error.start} is not {encoding} text.") from None
        text = data.decode("cp1252", "replace")
    return _bare(text)


def _bare(text: str) -> str:
    """Without a byte-order mark, or the fences that come along when it is copied from Markdown."""
    text = text.lstrip("\ufeff")
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text) if "```" in text else text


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
