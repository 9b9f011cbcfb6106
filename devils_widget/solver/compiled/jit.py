"""How the solver is compiled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
import numba.core.event
import numba.extending

from ..cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
_numba: Any = numba  # its options and settings are not typed

# numba cannot type `while x := ...`, so compiled code does without.
# Compiled code allocates nothing, so it can do without reference counts, which is much faster.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, _numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """For a part of one large function, which as a ``helper`` takes far longer to compile."""
    return cast(Function, _numba.njit(**_OPTIONS, inline="always")(function))


def routine(function: Function) -> Function:
    """Like ``helper``, for a function too large to copy into each caller."""
    return cast(Function, _numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def entry(function: Function) -> Function:
    """Compile and cache a function that Python calls."""
    users_own = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(cache_folder() or "")  # read once, by the decorator
    try:
        return cast(Function, _numba.njit(**_OPTIONS, cache=bool(cache_folder()))(function))
    finally:
        _numba.config.CACHE_DIR = users_own


@contextmanager
def before_compiling(check: Callable[[], None]) -> Iterator[None]:
    """Call ``check``, which may raise, before this thread compiles what the cache lacks."""
    thread = threading.current_thread()

    class Listener(_numba.core.event.Listener):  # type: ignore[misc]
        def on_start(self, event: object) -> None:
            if threading.current_thread() is thread:
                check()

        def on_end(self, event: object) -> None:
            pass

    with _numba.core.event.install_listener("numba:compile", Listener()):
        yield


@_numba.extending.intrinsic  # type: ignore[untyped-decorator]
def bit_count(context: Any, bits: Any) -> Any:
    """Numba lacks ``int.bit_count``."""
    return bits(bits), lambda context, builder, signature, args: builder.ctpop(args[0])
