"""How the solver is compiled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import llvmlite.ir  # numba's own back end
import numba
import numba.core.event
import numba.extending

from ..cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
_numba: Any = numba  # its options and settings are not typed
ROW_WIDTH = 32  # for add_row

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


@_numba.extending.intrinsic  # type: ignore[untyped-decorator]
def add_row(context: Any, sums: Any, row: Any, terms: Any, term: Any, factor: Any) -> Any:
    """``sums[row] += factor * terms[term]`` for rows of floats, which numba would add singly."""
    floats = llvmlite.ir.VectorType(llvmlite.ir.FloatType(), ROW_WIDTH)

    def write(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def start(at: int) -> Any:
            data = context.make_array(signature.args[at])(context, builder, args[at]).data
            return builder.gep(builder.bitcast(data, floats.as_pointer()), [args[at + 1]])

        factors = floats(llvmlite.ir.Undefined)
        for lane in range(ROW_WIDTH):
            factors = builder.insert_element(factors, args[4], llvmlite.ir.IntType(32)(lane))
        terms = builder.fmul(builder.load(start(2), align=4), factors)
        builder.store(builder.fadd(builder.load(start(0), align=4), terms), start(0), align=4)

    return _numba.void(sums, _numba.intp, terms, _numba.intp, _numba.float32), write


@_numba.extending.intrinsic  # type: ignore[untyped-decorator]
def prefetch(context: Any, array: Any) -> Any:
    """Start to fetch an array's first bytes from memory, without waiting for them."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> None:
        start = context.make_array(array)(context, builder, args[0]).data
        start = builder.bitcast(start, _numba.core.cgutils.voidptr_t)
        args = start, *map(llvmlite.ir.IntType(32), (1, 3, 1))  # to be written, and kept; as data
        kind = llvmlite.ir.FunctionType(llvmlite.ir.VoidType(), [each.type for each in args])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind), args)

    return _numba.void(array), write
