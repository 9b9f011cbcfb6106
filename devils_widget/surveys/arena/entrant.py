"""A player, packed to be sent to another process."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ...base.errors import InputError, quoted, require_text

Player = Callable[[Any], object]
_NEED_THE_SOLVER = {"hint", "solve", "analyse"}


@dataclass(frozen=True)
class Entrant:
    name: str
    pickled: bytes
    peeks: bool
    seconds: float
    version: str
    """A digest of the code and the terms, so that stored games of an older player are not used."""
    may_solve: bool
    """The solver is then loaded before the clock starts."""

    @classmethod
    def of(cls, name: str, player: Player, peeks: bool, seconds: float) -> "Entrant":
        require_text("A player's name", name)
        if not callable(player):
            raise InputError(
                f"The player {quoted(name)} must be a function, not {quoted(player)}. "
                "Pass the function itself, without calling it."
            )
        try:
            pickled = _pickled(player)
            parts = [*_parts(player, {}), repr((peeks, float(seconds)))]
        except Exception as error:  # pickling can raise anything
            raise InputError(
                f"The player {quoted(name)} cannot be sent to another process: {error}. "
                "It must not use a board, an open file or a lock that was made outside it."
            ) from None
        version = hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
        return cls(name, pickled, peeks, seconds, version, not _NEED_THE_SOLVER.isdisjoint(parts))


def _pickled(value: object) -> bytes:
    import cloudpickle  # unlike pickle, it can send a function that a notebook defined

    return bytes(cloudpickle.dumps(value))


def _parts(value: Any, met: dict[int, object]) -> Iterator[str]:
    """What a player is made of: the user's code and values, and the names of what is installed.

    Its pickle will not do, as that names a notebook's cell, and omits a module's code.
    """
    if isinstance(value, str | bytes | int | float | None):
        yield repr(value)
    elif isinstance(value, set | frozenset):
        yield from sorted(map(repr, value))
    elif isinstance(value, tuple) or id(value) not in met:
        met[id(value)] = value  # which keeps its id from being used again
        if isinstance(value, CodeType):
            yield from (value.co_code.hex(), *value.co_names)
        elif isinstance(value, FunctionType | type | ModuleType):
            yield value.__name__
        for each in _inside(value):
            yield from _parts(each, met)


def _inside(value: Any) -> Iterable[object]:
    match value:
        case tuple() | list():
            return value
        case Mapping():
            return value.items()
        case CodeType():
            return value.co_consts
        case partial():
            return value.func, value.args, value.keywords
        case MethodType():
            return value.__func__, value.__self__
        case FunctionType() if _is_users(value.__module__):
            enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = value.__defaults__, value.__kwdefaults__
            return value.__code__, *defaults, *enclosed, *_globals_used(value)
        case type() if _is_users(value.__module__):
            members = vars(value).items()
            own = [each for name, each in members if callable(each) or not name.startswith("_")]
            return *value.__bases__, *own
        case FunctionType() | type() | ModuleType():
            return ()
    return type(value), value.tolist() if hasattr(value, "tolist") else value.__getstate__()


def _globals_used(function: FunctionType) -> list[object]:
    names = list(_names(function.__code__))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    modules = [vars(m) for m in used if isinstance(m, ModuleType) and _is_users(m.__name__)]
    return used + [known[name] for known in modules for name in names if name in known]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_users(module: str | None) -> bool:
    if (module or "").partition(".")[0] in {*sys.stdlib_module_names, "devils_widget"}:
        return False
    if module == "__main__":  # a notebook, whose file may be that of the program that runs it
        return True
    return "-packages" not in str(getattr(sys.modules.get(module or ""), "__file__", ""))
