"""Checks on the numbers that callers and files give."""

import math
import numbers
import operator
import sys
from contextlib import suppress
from typing import SupportsIndex, TypeGuard

from .errors import InputError, quoted

LARGEST_COUNT = 2**62 - 1


def is_int(value: object, least: int, most: float = math.inf) -> TypeGuard[int]:
    """Whether it is a plain int in that range. ``True`` and ``2.0`` are not."""
    return type(value) is int and least <= value <= most


def require_int(name: str, value: object, least: int, most: float = math.inf) -> int:
    if not is_int(value, least, most):
        span = f"{least:,}" if most >= LARGEST_COUNT else f"{least:,} to {most:,}"
        raise InputError(f"{name} must be a whole number from {span}, not {quoted(value)}.")
    return value


def plain_int(value: object) -> object:
    """NumPy's integers and their like as ints, and anything else as it is."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        with suppress(TypeError):  # an array of several
            return operator.index(value)
    return value


def whole_number(name: str, value: float, least: int) -> int:
    """A budget or a count. Accepts 1e6, as people write it."""
    is_whole = _is_a_number(value) and least <= value <= LARGEST_COUNT and value == int(value)
    return require_int(name, int(value) if is_whole else value, least, LARGEST_COUNT)


def require_seconds(seconds: float) -> None:
    if not (_is_a_number(seconds) and seconds > 0):
        raise InputError(f"seconds must be a number above 0, not {quoted(seconds)}.")


def core_count() -> int:
    """The cores that this process may use, within any quota of its container."""
    if sys.platform == "emscripten":  # Pyodide has one thread, and no loky
        return 1
    import loky

    return int(loky.cpu_count())


def _is_a_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
