"""Where in a player's code something happened."""

import os
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import NamedTuple

_NOT_A_PLAYERS = (
    str(Path(__file__).parents[2]) + os.sep,
    str(Path(traceback.__file__).parent),
    "<frozen",
)


class Place(NamedTuple):
    file: str
    line: int
    function: str


def in_words(place: Place | None) -> str:
    return f" in {place.function}, line {place.line}" if place else ""


def place_in_player(innermost_first: Iterable[Place]) -> Place | None:
    """The innermost that is the user's own, or else the innermost in a library."""
    places = [each for each in innermost_first if _was_written(each.file, each.function)]
    return min(places, key=lambda each: "-packages" in each.file, default=None)


def place_of(error: BaseException) -> Place | None:
    frames = traceback.extract_tb(error.__traceback__)
    places = [Place(each.filename, each.lineno or 0, each.name) for each in reversed(frames)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.insert(0, Place(error.filename, error.lineno, Path(error.filename).name))
    return place_in_player(places)


def is_players_file(path: str) -> bool:
    return not path.startswith(_NOT_A_PLAYERS)


def _was_written(file: str, function: str) -> bool:
    """For the player, and not by a dataclass."""
    return is_players_file(file) and not (file == "<string>" and function.startswith("__"))


@contextmanager
def noting_return(places: list[Place]) -> Iterator[None]:
    """Adds the line at which the first function of the user's that the block calls has returned."""
    frames: list[FrameType] = []

    def on_event(frame: FrameType, event: str, argument: object) -> None:
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if event == "call" and _was_written(file, function) and "-packages" not in file:
            frames.append(frame)
            sys.setprofile(profiler)

    profiler = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(profiler)
    places += [Place(f.f_code.co_filename, f.f_lineno, f.f_code.co_name) for f in frames]
