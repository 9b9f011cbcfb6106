"""Loading the compiled solver, which is the one thing that needs numba.

Compiling holds the GIL for a minute, so another process does it and leaves the result in the
cache. This process compiles only if that cannot be done.
"""

import importlib.util
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from ..base.steps import STEP_SECONDS, Steps
from ..engine.moves import Move
from ..engine.position import Position
from . import cache

if TYPE_CHECKING:
    from .compiled.search import Search

_POLL_SECONDS = 0.02
_FIRST_TIME = "Compiling the solver, which takes a minute or two the first time."
_AGAIN = "Compiling the solver again, for a minute or two: its cache could not be used."
_NO_NUMBA = "The solver needs numba, which is not installed."

_search: "type[Search] | None" = None
_compiler: "subprocess.Popen[bytes] | None" = None
_news = _FIRST_TIME
_loading = threading.Lock()  # held for a second or two at most
_compiling_here = threading.Lock()


class _NotCachedError(Exception):
    pass


def never() -> bool:
    return False


def stop_if(is_cancelled: Callable[[], bool]) -> None:
    if is_cancelled():
        raise CancelledError


def shorter_win(position: Position, moves: list[Move], seconds: float) -> Steps[list[Move]]:
    """``Shortener`` cannot be stepped, so it works on a thread while the steps wait for it."""
    from .compiled.shortening import Shortener

    stop = threading.Event()
    shortener = Shortener(position, moves, time.perf_counter() + seconds, stop.is_set)
    with ThreadPoolExecutor(1) as pool:
        try:
            best = pool.submit(shortener.best_win)
            while wait([best], STEP_SECONDS).not_done:
                yield None
        finally:
            stop.set()
    return best.result()


def load_solver(
    report: Callable[[str], None] = lambda text: None, is_cancelled: Callable[[], bool] = never
) -> "type[Search]":
    """Wait for the solver. Raises ImportError where numba is missing, and CancelledError."""
    if search := ready_solver(lambda text: None, is_cancelled):
        return search
    if not _has_numba():
        raise ImportError(_NO_NUMBA, name="numba")
    report(f"{_news}\n")
    while _is_compiling():
        stop_if(is_cancelled)
        time.sleep(_POLL_SECONDS)
    return ready_solver(report, is_cancelled) or compile_here(is_cancelled)


def ready_solver(
    report: Callable[[str], None], is_cancelled: Callable[[], bool] = never
) -> "type[Search] | None":
    """The solver, if it needs no compiling. If it does, that is started in the background."""
    if _search or _is_compiling() or not _has_numba():
        return _search
    with _holding(_loading, is_cancelled):
        has_started = not (_search or _load_from_cache()) and _start_compiler()
    if has_started:
        report(f"{_news}\n")
    return _search


def compile_in_background() -> None:
    """Have the cache filled for whichever process needs it next, without loading anything."""
    if _has_numba() and (folder := cache.cache_folder()) and not cache.is_intact(folder):
        with _loading:
            _start_compiler()


def compile_here(is_cancelled: Callable[[], bool] = never) -> "type[Search]":
    """Fill the cache, unless another process has done so by the time that this one may."""
    global _search
    folder = cache.cache_folder()
    with _holding(_compiling_here, is_cancelled), _sole_writer(folder, is_cancelled):
        if loaded := _search or _load_from_cache():
            return loaded
        from .compiled import jit, search

        # An intact cache that did not load is for another processor. Ours can go beside it.
        if folder and not cache.is_intact(folder):
            cache.clear(folder)
        with jit.before_compiling(lambda: stop_if(is_cancelled)):
            search.warm_up()
        if folder:
            cache.seal(folder)
        _search = search.Search
        return _search


def _has_numba() -> bool:
    try:
        return all(map(importlib.util.find_spec, ("numba", "numpy", "llvmlite")))
    except ImportError:
        return False


def _is_compiling() -> bool:
    return _compiling_here.locked() or (_compiler is not None and _compiler.poll() is None)


def _load_from_cache() -> "type[Search] | None":
    global _search

    def refuse() -> NoReturn:
        raise _NotCachedError

    folder = cache.cache_folder()
    if folder and cache.is_intact(folder):
        try:
            from .compiled import jit, search

            with jit.before_compiling(refuse):
                search.warm_up()
            _search = search.Search
        except (_NotCachedError, ImportError):  # compile_here raises what is wrong with numba
            pass
        except Exception:  # unpickling can raise anything
            cache.break_seal(folder)
    return _search


def _start_compiler() -> bool:
    """Once in a process's life. The compiler may outlive it, so that its work is not lost."""
    global _compiler, _news
    folder = cache.cache_folder()
    if _compiler or not folder or not sys.executable:
        return False
    _news = _AGAIN if cache.was_sealed(folder) else _FIRST_TIME
    with suppress(OSError):
        _compiler = subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import compile_here; compile_here()"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"NUMBA_CACHE_DIR": str(folder.parent)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of an interrupt
        )
    return _compiler is not None


@contextmanager
def _holding(lock: threading.Lock, is_cancelled: Callable[[], bool]) -> Iterator[None]:
    while not lock.acquire(timeout=_POLL_SECONDS):
        stop_if(is_cancelled)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _sole_writer(folder: Path | None, is_cancelled: Callable[[], bool]) -> Iterator[None]:
    import filelock  # slow to import, and only compiling needs it

    if folder is None:
        yield
        return
    lock = filelock.FileLock(folder / "lock")
    while not lock.is_locked:
        stop_if(is_cancelled)
        with suppress(filelock.Timeout):
            lock.acquire(timeout=_POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()
