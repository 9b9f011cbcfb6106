"""How the kernel is compiled, and where the result is kept."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numba.extending

Function = TypeVar("Function", bound=Callable[..., Any])
_HERE = Path(__file__).parent
_numba: Any = numba  # its options and settings are not typed


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _HERE / "__pycache__"
    if own := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        yield Path(own)
    yield Path(os.path.expanduser("~/.cache"))  # noqa: PTH111  (Path's raises without a home)


def _cache_folder() -> Path | None:
    """A folder named after all the kernel's sources: numba checks only an entry's own file."""
    digest = hashlib.sha256(
        f"{numba.__version__} {sys.version} {_numba.config.BOUNDSCHECK}".encode()
    )
    for source in sorted(set(_HERE.glob("*.py")) - {_HERE / "weights.py"}):  # those are data
        digest.update(source.read_bytes())
    for root in _cache_roots():
        folder = root / f"devils-widget-{digest.hexdigest()[:16]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


CACHE_FOLDER = _cache_folder()
# numba cannot type `while x := ...`, so kernel code does without.
# Kernel code allocates nothing, so it can do without reference counts, which is much faster.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile a function that only kernel code calls."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, _numba.njit(**options)(function))


def routine(function: Function) -> Function:
    """Like ``helper``, for a function too large to copy into each caller."""
    return cast(Function, _numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def entry(function: Function) -> Function:
    """Compile and cache a function that Python calls."""
    users_own = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(CACHE_FOLDER or "")  # read once, by the decorator
    try:
        return cast(Function, _numba.njit(**_OPTIONS, cache=bool(CACHE_FOLDER))(function))
    finally:
        _numba.config.CACHE_DIR = users_own


@_numba.extending.intrinsic  # type: ignore[untyped-decorator]
def bit_count(context: Any, bits: Any) -> Any:
    """Numba lacks ``int.bit_count``."""
    return bits(bits), lambda context, builder, signature, args: builder.ctpop(args[0])
