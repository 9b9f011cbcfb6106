"""Checks on the budgets that callers give."""

import numbers

from .errors import InputError, quoted


def require_seconds(seconds: float) -> None:
    if not (_is_a_number(seconds) and seconds > 0):
        raise InputError(f"seconds must be a number above 0, not {quoted(seconds)}.")


def whole_number(name: str, value: float, least: int) -> int:
    """Accepts 1e6, as people write it."""
    if not (_is_a_number(value) and least <= value < 2**62 and value == int(value)):
        raise InputError(f"{name} must be a whole number from {least:,}, not {quoted(value)}.")
    return int(value)


def core_count() -> int:
    """The cores that this process may use, within any quota of its container."""
    import loky

    return int(loky.cpu_count())


def _is_a_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
