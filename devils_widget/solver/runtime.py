"""Runs the core, which is WebAssembly: through wasmtime, or in Pyodide through the browser."""

import sys
import threading
import weakref
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from itertools import islice
from typing import Any

_WORD = 8  # bytes
_LEAST_INBOX = 4096  # words
# To make an instance costs more than to solve an easy deal.
_MOST_IDLE, _LARGEST_IDLE = 2, 2**24
_idle: "list[_Instance]" = []
_compiling = threading.Lock()


class Reply:
    """The words that a call returned, which are taken in order."""

    def __init__(self, words: Sequence[int]) -> None:
        self._words = iter(words)
        self.all_words = words
        """All of them, for a reply that is too long to take word by word."""

    def word(self) -> int:
        return next(self._words)

    def list(self) -> list[int]:
        """A list comes after its length."""
        return [*islice(self._words, self.word())]


class Core:
    """One instance, for one thread at a time.

    Its memory never shrinks. So it goes when this does, unless it is small enough to use again.
    """

    def __init__(self) -> None:
        self._requests = array("q", [0])
        try:
            self._instance = _idle.pop()
        except IndexError:
            prepare()
            self._instance = _InBrowser() if sys.platform == "emscripten" else _InWasmtime()
        # Not __del__: if this is collected in a cycle, the instance's store would be freed with it.
        weakref.finalize(self, _put_by, self._instance)

    def send(self, request: str, message: Sequence[int] = ()) -> None:
        """A request with no reply, which goes along with the next call."""
        self._requests.extend((len(request), *request.encode()))
        self._requests.extend(message)

    def call(self, request: str, message: Sequence[int] = ()) -> Reply:
        """Raises MemoryError, or RuntimeError for a fault. The instance is of no use after that."""
        self.send(request, message)
        instance, words, self._requests = self._instance, self._requests, array("q", [0])
        words[0], instance.is_sound = len(words) - 1, False
        try:
            if len(words) > instance.inbox_size:
                size = max(len(words), _LEAST_INBOX)
                instance.inbox, instance.inbox_size = instance.call("inbox", size), size
            instance.write(instance.inbox, words.tobytes())
            reply = Reply(self._words_at(instance.call("answer")))
        except instance.trap as trap:
            if fault := bytes(self._words_at(instance.call("fault")).tolist()).decode():
                raise RuntimeError(f"A fault in the solver: it {fault}") from trap
            if "unreachable" in str(trap):  # Rust's way to stop, and it was not by a panic
                raise MemoryError("The solver could get no more memory.") from None
            raise RuntimeError(f"A fault in the solver: {trap}") from trap
        instance.is_sound = True
        return reply

    def _words_at(self, address: int) -> "array[int]":
        (count,) = array("q", self._instance.read(address, _WORD))
        return array("q", self._instance.read(address + _WORD, _WORD * count))


def _put_by(instance: "_Instance") -> None:
    if instance.is_sound and len(_idle) < _MOST_IDLE and instance.size <= _LARGEST_IDLE:
        _idle.append(instance)


def prepare() -> None:
    """Have the module ready, which takes a moment once, so that no time limit pays for it."""
    with _compiling:
        (_compiled_by_browser if sys.platform == "emscripten" else _compiled_by_wasmtime)()


def _binary() -> bytes:
    return files("devils_widget").joinpath("static/core.wasm").read_bytes()


class _Instance(ABC):
    trap: type[Exception]
    is_sound = True
    inbox = inbox_size = 0
    size = 0
    """Of its memory, in bytes, after the last call."""

    @abstractmethod
    def call(self, function: str, *arguments: int) -> int: ...

    @abstractmethod
    def read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...


class _InWasmtime(_Instance):
    def __init__(self) -> None:
        import wasmtime

        engine, module = _compiled_by_wasmtime()
        self.trap = wasmtime.Trap
        self._store = _quiet_at_exit(wasmtime.Store)(engine)
        try:
            self._exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:
            raise MemoryError(f"There is no memory to start the solver in: {error}") from None

    def call(self, function: str, *arguments: int) -> int:
        try:
            return int(self._exports[function](self._store, *arguments)) % 2**32
        finally:
            memory = self._exports["memory"]
            if (size := memory.data_len(self._store)) != self.size:  # then it may have moved
                self.size = size
                self._bytes = memoryview(memory.get_buffer_ptr(self._store, size)).cast("B")

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._bytes[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        self._bytes[address : address + len(data)] = data


@cache
def _compiled_by_wasmtime() -> tuple[Any, Any]:
    import wasmtime

    config = wasmtime.Config()
    if _address_space_is_limited():
        # By default an instance reserves over 4 GB of addresses, which spares it bounds checks.
        config.memory_reservation, config.memory_guard_size = 0, 2**16
        config.memory_reservation_for_growth = 2**27
        config.parallel_compilation = False  # each thread would reserve addresses too
    engine = _quiet_at_exit(wasmtime.Engine)(config)
    return engine, _quiet_at_exit(wasmtime.Module)(engine, _binary())


@cache
def _quiet_at_exit(kind: type) -> Any:
    """An object of wasmtime's that outlives its module prints a traceback as Python exits."""

    def free(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()

    return type(kind.__name__, (kind,), {"__del__": free})


def _address_space_is_limited() -> bool:
    """As by ``ulimit -v``, which many JupyterHubs set."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class _InBrowser(_Instance):
    def __init__(self) -> None:
        from pyodide.ffi import JsException

        js = import_module("js")
        self.trap = JsException
        self._bytes = js.Uint8Array
        self._exports = js.WebAssembly.Instance.new(_compiled_by_browser()).exports

    def call(self, function: str, *arguments: int) -> int:
        address = int(getattr(self._exports, function)(*arguments)) % 2**32
        self.size = self._exports.memory.buffer.byteLength
        return address

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._view(address, size).to_bytes())

    def write(self, address: int, data: bytes) -> None:
        self._view(address, len(data)).assign(data)

    def _view(self, address: int, size: int) -> Any:
        """It is made afresh, since memory that grows leaves its old buffer empty."""
        return self._bytes.new(self._exports.memory.buffer, address, size)


@cache
def _compiled_by_browser() -> Any:
    js = import_module("js")
    binary = js.Uint8Array.new(len(data := _binary()))
    binary.assign(data)
    return js.WebAssembly.Module.new(binary)
