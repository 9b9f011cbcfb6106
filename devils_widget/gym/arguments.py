"""What both environments check."""

from collections.abc import Mapping
from typing import Any

from ..base.errors import InputError, quoted, suggestion

RENDER_MODES = ["ansi"]


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InputError(f"render_mode is 'ansi' or None, not {quoted(mode)}.")
    return mode


def number_in(options: Mapping[str, Any] | None) -> Any:
    """The one option of ``reset``, or None."""
    for name in (options or {}).keys() - {"number"}:
        raise InputError(f"reset has no option {quoted(name)}.{suggestion(str(name), ['number'])}")
    return (options or {}).get("number")
