"""The user's own modules that a player needs, read once, and run anew for each game."""

import ast
import dis
import importlib.util
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

_NOT_THE_USERS = {*sys.stdlib_module_names, "devils_widget", "__main__", "__mp_main__"}


class Source(NamedTuple):
    path: str | None
    """None for a folder with no ``__init__.py``."""
    text: bytes
    folders: tuple[str, ...] | None
    """Where its submodules lie, if it is a package."""


def sources_of(
    names: Iterable[str], given: Mapping[str, Source] = {}, folder: Path | None = None
) -> dict[str, Source]:
    """Those of these modules that are the user's, those ``given``, and all such that they import.

    A module in ``folder`` comes before the user's others, but hides none that is installed.
    """
    found: dict[str, Source | None] = dict(given)

    def visit(name: str) -> Source | None:
        if name not in found:
            found[name] = None
            package, _, _ = name.rpartition(".")
            parent = visit(package) if package else None
            if (parent or not package) and (source := _read(name, parent, folder)):
                found[name] = source
                waiting.extend(_imports_of(name, source))
        return found[name]

    waiting = [*names, *(module for each in given.items() for module in _imports_of(*each))]
    while waiting:
        visit(waiting.pop())
    return {name: source for name, source in sorted(found.items()) if source}


def imports_in(code: CodeType, package: str | None) -> Iterator[str]:
    """The names of the modules that it may import, within its functions too."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for index, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            level, members = steps[index - 2].argval, steps[index - 1].argval
            with suppress(ImportError):
                name = importlib.util.resolve_name("." * level + step.argval, package)
                yield from (name, *(f"{name}.{member}" for member in members or ()))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imports_in(constant, package)
        elif isinstance(constant, str) and {"import_module", "__import__"} & {*code.co_names}:
            yield f"{package}{constant}" if constant.startswith(".") else constant


def settings_that_differ(sources: Mapping[str, Source]) -> Iterator[str]:
    """The names, such as ``mine.DEPTH``, that have one value in their file and another here."""
    for name, source in sources.items():
        if getattr(sys.modules.get(name), "__file__", "") != source.path:
            continue
        with suppress(SyntaxError):
            tree, here = ast.parse(source.text), vars(sys.modules[name])
            # What the module itself assigns again is its state, and not a setting.
            stores = Counter(
                node.id
                for node in ast.walk(tree)
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            )
            for setting, value in _literals(tree):
                if stores[setting] == 1 and repr(here.get(setting, value)) != repr(value):
                    yield f"{name}.{setting}"


def _literals(tree: ast.Module) -> Iterator[tuple[str, object]]:
    """Those that a module's own level assigns, less the empty collections that it will fill."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, node) if (
                node
            ):
                with suppress(ValueError, TypeError):
                    if (value := ast.literal_eval(node)) not in ([], {}) and type(value) is not set:
                        yield name, value


@contextmanager
def imported_anew(sources: Mapping[str, Source], kept: dict[str, ModuleType]) -> Iterator[None]:
    """Within the block, these modules are run from their sources. After it, only ``kept`` has them.

    Those that it holds already are used as they are.
    """
    set_aside = {name: sys.modules.pop(name) for name in {*sources, *kept} if name in sys.modules}
    before = set(sys.modules)
    sys.modules.update(kept)
    sys.meta_path.insert(0, importer := _Importer(sources))
    try:
        yield
    finally:
        sys.meta_path.remove(importer)
        for name in set(sys.modules) - before:
            if name in sources or _is_the_users(name, getattr(sys.modules[name], "__file__", None)):
                kept[name] = sys.modules.pop(name)
        sys.modules.update(set_aside)


class _Importer(MetaPathFinder, Loader):
    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (source := self._sources.get(name)) is None:
            return None
        spec = ModuleSpec(name, self, origin=source.path)
        spec.has_location = source.path is not None
        spec.submodule_search_locations = None if source.folders is None else [*source.folders]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        exec(_compiled(self._sources[module.__name__]), vars(module))


def _read(name: str, parent: Source | None, folder: Path | None) -> Source | None:
    """Nothing is imported, since that would run the user's code here."""
    if name in _NOT_THE_USERS or not name:
        return None
    beside = _submodule(name, [str(folder)] if folder and not parent else [])
    if any(beside) and not _is_installed(name):
        path, folders = beside
    elif folder and parent:  # a module of that name here may be another's
        path, folders = _submodule(name.rpartition(".")[2], parent.folders or ())
    elif name in sys.modules:
        module = sys.modules[name]
        path, folders = getattr(module, "__file__", None), getattr(module, "__path__", None)
    elif parent:
        path, folders = _submodule(name.rpartition(".")[2], parent.folders or ())
    elif spec := importlib.util.find_spec(name):
        path, folders = spec.origin, spec.submodule_search_locations
    else:
        return None
    folders = None if folders is None else tuple(folders)
    if path is None and folders and not any("-packages" in each for each in folders):
        return Source(None, b"", folders)
    return (
        Source(path, Path(path).read_bytes(), folders)
        if path and _is_the_users(name, path)
        else None
    )


def _is_installed(name: str) -> bool:
    with suppress(ValueError):  # a module that was made by hand
        if spec := importlib.util.find_spec(name):
            return spec.origin is not None and not _is_the_users(name, spec.origin)
    return False


def _submodule(name: str, folders: Iterable[str]) -> tuple[str | None, Iterable[str] | None]:
    for place in (Path(folder, name) for folder in folders):
        if (start := place / "__init__.py").is_file():
            return str(start), [str(place)]
        if (file := place.with_name(f"{name}.py")).is_file():
            return str(file), None
        if place.is_dir():
            return None, [str(place)]
    return None, None


def _is_the_users(name: str, path: str | None) -> bool:
    """What is installed is not, nor is compiled code, which cannot be loaded twice."""
    if not path or name.partition(".")[0] in _NOT_THE_USERS or "-packages" in path:
        return False
    return path.endswith(".py") and Path(path).is_file()


def _imports_of(name: str, source: Source) -> Iterator[str]:
    package = name if source.folders is not None else name.rpartition(".")[0]
    # The game that imports it will say what is wrong.
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        yield from imports_in(_compiled(source), package)


@lru_cache(512)
def _compiled(source: Source) -> CodeType:
    return compile(source.text, source.path or "<package>", "exec", dont_inherit=True)
