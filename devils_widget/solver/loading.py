"""Loading the solver's kernel, which is the one thing that needs numba."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .compiled.search import Search

_loading = threading.Lock()
_search: "type[Search] | None" = None


def load_solver(report: Callable[[str], None]) -> "type[Search]":
    """Raises ImportError where numba is missing."""
    global _search
    with _loading:
        if _search is None:
            try:
                from .compiled import search
            except ModuleNotFoundError as error:
                if error.name not in ("numba", "numpy", "llvmlite"):
                    raise
                raise ImportError(
                    "Solving, hints and surveys need numba, which is not installed (Pyodide has "
                    "none). Playing and stepping through lines work without it."
                ) from None
            if not search.is_cached():
                report("Compiling the solver, which takes about half a minute the first time.\n")
                if search.can_cache() and threading.current_thread() is not threading.main_thread():
                    _compile_elsewhere()
            search.compile_kernel()
            _search = search.Search
        return _search


def _compile_elsewhere() -> None:
    """Fill the cache from another process: compiling holds the GIL, and would slow the board."""
    code = f"from {__package__}.compiled.search import compile_kernel; compile_kernel()"
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[2],
            capture_output=True,
            check=False,
        )
