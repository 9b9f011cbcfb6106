"""The keys of Solvitaire's rules file: what each may hold, and what it means if left out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..base.errors import InputError, quoted, suggestion
from .sources import squeezed

Settings = dict[str, Any]
"""Values by their paths, such as "stock/size"."""


class _Key(NamedTuple):
    default: object
    allowed: range | tuple[object, ...] | None
    """None: anything, since the key only describes a part that no game here has."""


def _choice(*choices: object) -> _Key:
    """The first is the default."""
    return _Key(choices[0], choices)


_OFF, _NONE, _UNUSED = _choice(False, True), _Key(0, range(256)), _Key(None, None)
_BUILDS = "any-suit", "red-black", "same-suit", "no-build"
_FILLS = "auto-reserve-then-any", "auto-reserve-then-waste", "auto-waste-then-stock"
_KEYS = {
    "tableau piles/count": _Key(8, range(256)),
    "tableau piles/build policy": _choice(*_BUILDS),
    "tableau piles/spaces policy": _choice("any", "no-build", "kings", *_FILLS),
    "tableau piles/diagonal deal": _OFF,
    "tableau piles/move built group": _choice(
        "no", "yes", "whole-pile", "maximal-group", "partial-if-card-above-buildable"
    ),
    "tableau piles/move built group policy": _choice("same-as-build", *_BUILDS),
    "tableau piles/face up cards": _choice("all", "top"),
    "foundations/present": _choice(True, False),
    "foundations/initial cards": _choice("none", "one", "all"),
    "foundations/base card": _choice("A", *map(str, range(1, 14)), "J", "Q", "K", "random"),
    "foundations/removable": _OFF,
    "foundations/only complete pile moves": _OFF,
    "stock/size": _NONE,
    "stock/deal type": _choice("waste", "tableau piles", "hole"),
    "stock/deal count": _Key(1, range(1, 256)),
    "stock/redeal": _OFF,
    "reserve/size": _NONE,
    "reserve/stacked": _OFF,
    "cells/count": _NONE,
    "cells/pre-filled": _NONE,
    "hole/present": _OFF,
    "hole/base card": _UNUSED,
    "hole/build loops": _UNUSED,
    "accordion/size": _NONE,
    "accordion/moves": _UNUSED,
    "accordion/build policies": _UNUSED,
    "sequences/count": _NONE,
    "sequences/direction": _UNUSED,
    "sequences/build policy": _UNUSED,
    "sequences/fixed suit": _UNUSED,
    "max rank": _Key(13, range(1, 14)),
    "two decks": _OFF,
}
_PATHS = {squeezed(path): path for path in _KEYS}
_SECTIONS = {squeezed(path.partition("/")[0]) for path in _KEYS if "/" in path}


def settings_in(data: dict[str, Any]) -> Settings:
    """Every setting, given or not. Raises InputError for a key or value that it does not have."""
    given: Settings = {}
    for written, value in _flattened(data):
        if (path := _PATHS.get(squeezed(written))) is None:
            hint = suggestion(written, _KEYS)
            raise InputError(f"Solvitaire's rules have no key {quoted(written)}.{hint}")
        if path in given:
            raise InputError(f"The key {path!r} is given twice.")
        given[path] = _checked(path, value)
    return {path: given.get(path, key.default) for path, key in _KEYS.items()}


def _flattened(data: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for key, value in data.items():
        if isinstance(value, dict):
            # An empty section is looked up too, unless it is one of Solvitaire's.
            if not value and squeezed(key) not in _SECTIONS:
                yield _name(key), value
            yield from ((f"{_name(key)}/{_name(inner)}", each) for inner, each in value.items())
        elif squeezed(key) in _SECTIONS:
            hint = " A deal is read by read_deal." if isinstance(value, list) else ""
            raise InputError(f"{quoted(key)} must be an object, not {quoted(value)}.{hint}")
        else:
            yield _name(key), value


def _name(key: object) -> str:
    return key if isinstance(key, str) else quoted(key)


def _checked(path: str, value: object) -> object:
    allowed = _KEYS[path].allowed
    if allowed is None:
        return value
    if isinstance(allowed, range):
        if type(value) is int and value in allowed:
            return value
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    else:
        for choice in allowed:
            if type(value) is type(choice) and squeezed(value) == squeezed(choice):
                return choice
        wanted = "true or false" if True in allowed else f"one of {', '.join(map(repr, allowed))}"
    raise InputError(f"{path!r} must be {wanted}, not {quoted(value)}.")
