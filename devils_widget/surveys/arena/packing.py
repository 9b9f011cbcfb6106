"""A player as bytes, and a digest of those that is the same in every session.

It builds on cloudpickle, which unlike pickle can pack what a notebook has defined.
"""

import functools
import hashlib
import io
import marshal
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

import cloudpickle

from .sources import imports_in

_CACHED = type(functools.cache(print))


def pack(player: object) -> tuple[bytes, set[str]]:
    """Its pickle, and the names of the modules that it comes from or imports."""
    (packer := _Packer(data := io.BytesIO())).dump(player)
    return data.getvalue(), packer.modules


def digest(value: object) -> str:
    _Digester(data := io.BytesIO()).dump(value)
    return hashlib.sha256(data.getvalue()).hexdigest()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, CodeType):  # cloudpickle would forget which cell it is from
            return marshal.loads, (marshal.dumps(value),)
        elif isinstance(value, functools.cached_property):  # it holds a lock
            return functools.cached_property, (value.func,), {"attrname": value.attrname}
        elif isinstance(value, _CACHED) and not _is_importable(value):
            return _cached, (value.__wrapped__, value.cache_parameters())

        reduced = super().reducer_override(value)
        if reduced is NotImplemented:  # it is found again by its module's name, if it has one
            self.modules.add(str(getattr(value, "__module__", "")))
        elif isinstance(value, FunctionType):
            self.modules.update(imports_in(value.__code__, value.__globals__.get("__package__")))
        elif reduced[0].__name__.startswith("_make_skeleton"):
            # Without its tracking id, a class is made anew each time that it is unpacked.
            make, (*arguments, _, extra), *rest = reduced
            return make, (*arguments, None, extra), *rest
        return reduced


class _Digester(_Packer):
    """Leaves out what changes between sessions. What it writes cannot be unpacked."""

    def reducer_override(self, value: Any) -> Any:
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            _, (_, its_module, *_), *_ = reduced
            its_module.pop("__file__", None)  # that of whatever program runs the notebook
        return reduced

    def persistent_id(self, value: object) -> bytes | tuple[object, ...] | None:
        if type(value) is str:  # or equal strings would differ from identical ones
            return value.encode(errors="surrogatepass")
        if type(value) in (set, frozenset):
            return b"set", *sorted(cast(set[object], value), key=repr)
        if isinstance(value, CodeType):  # without its file and lines, which name a cell
            signature = value.co_argcount, value.co_kwonlyargcount, value.co_flags
            names = value.co_names, value.co_varnames, value.co_freevars
            return value.co_code, value.co_exceptiontable, value.co_consts, names, signature
        return None


def _is_importable(function: Any) -> bool:
    module = None if function.__module__ == "__main__" else sys.modules.get(function.__module__)
    path = getattr(function, "__qualname__", "").split(".")
    return functools.reduce(lambda at, name: getattr(at, name, None), path, module) is function


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
