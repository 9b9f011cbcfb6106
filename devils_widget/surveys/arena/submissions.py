"""Players that are handed in as files. None of their code runs until it is in a seat."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...base.errors import InputError, quoted
from ...base.files import FilePath, as_path, decoded
from .sources import Source, sources_of

# One name serves all, since each game imports its own. A file's name might be "random".
_MODULE = "_submission"


def files_in(folder: FilePath) -> dict[str, Path]:
    """Each ``.py`` file, by the name of its player. Raises InputError."""
    if not (path := as_path(folder)).is_dir():
        raise InputError(
            f"There is no folder {quoted(str(path))}. players is a folder of .py files, "
            "or a mapping such as {'mine': my_player, 'ada': Path('ada.py')}."
        )
    files: dict[str, Path] = {}
    for file in sorted(path.iterdir()):
        is_hidden = file.name.startswith(".") or file.name == "__init__.py"
        if file.suffix.lower() == ".py" and not is_hidden:
            files[file.name if file.stem in files else file.stem] = file
    if not files:
        raise InputError(f"The folder {quoted(str(path))} holds no .py file.")
    return files


def submitted(file: Path) -> tuple[object, dict[str, Source]]:
    """What unpickles as the file's player, and the sources that it needs."""
    try:
        text = file.read_bytes()
        if b"\0" in text or text.decode(errors="ignore").encode() != text:  # it is not UTF-8
            text = decoded(text).encode()
    except (OSError, InputError) as error:
        return _Call(_refuse, f"{file.name} cannot be read: {error}"), {}
    source = Source(str(file.absolute()), text, None)
    return _Call(_player_in, file.name), sources_of([], {_MODULE: source}, file.absolute().parent)


class _Call:
    """It is unpickled as the result of the call."""

    def __init__(self, function: Callable[[str], object], argument: str) -> None:
        self._reduced = function, (argument,)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._reduced


def _player_in(name: str) -> object:
    player = getattr(importlib.import_module(_MODULE), "player", None)
    if not callable(player):
        raise InputError(f"{name} has no function called player.")
    return player


def _refuse(reason: str) -> None:
    raise InputError(reason)
