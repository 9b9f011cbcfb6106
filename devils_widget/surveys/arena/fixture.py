"""One game, played in this process by a fresh copy of a player."""

import io
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from ...engine.moves import Move, as_move
from ...engine.position import Position
from ...solver.hints import forget_peeks
from ...solver.runtime import prepare
from .entrant import Entrant, Player
from .places import Place, noting_return
from .played import NOT_LOADED, Ending
from .referee import End, Referee, fault_of
from .sources import imported_anew

_MOST_PRINTED = 2_000  # characters for each answer

Clock = Callable[[float], AbstractContextManager[None]]
"""Stops the code in its block after so many seconds."""
Report = Callable[[str, Any], None]
"""Hears what happens, as a kind and a value that JSON can hold. ``Account.hear`` is one."""


class Fixture(NamedTuple):
    """A game that is to be played. One that is watched goes an answer at a time."""

    entrant: Entrant
    start: Position
    has_redealt: bool = False
    is_watched: bool = False


@dataclass
class Account:
    """What came of a game, or of one answer in a game that is watched."""

    moves: list[Move] = field(default_factory=list)
    scores: dict[Move, float] = field(default_factory=dict)
    note: str = ""
    printed: str = ""
    seconds: float = 0.0
    is_loaded: bool = False
    end: End | None = None

    def hear(self, kind: str, value: Any) -> None:
        match kind:
            case "loaded":
                self.is_loaded = True
            case "move":
                self.moves.append(as_move(value))
            case "choice":
                self.note = value[0]
                self.scores = {as_move(move): score for move, score in value[1].items()}
            case "print":
                self.printed += value
            case "done":
                self.seconds = value
            case "end":
                self._end(*value)

    def _end(self, ending: Ending, reason: str, place: Any) -> None:
        reason = reason if self.is_loaded else f"{NOT_LOADED} {reason}"
        self.end = End(ending, reason, Place(*place) if place else None)


class Sitting:
    """A copy of a player at its game. Between calls, its modules and its luck are put away."""

    def __init__(self, fixture: Fixture, clock: Clock) -> None:
        self._fixture, self._clock = fixture, clock
        self._player: Player | None = None
        self._printer = _Printer()
        self._modules: dict[str, ModuleType] = {}
        self._luck = random.Random("arena").getstate()  # a module may draw random keys as it loads
        entrant = fixture.entrant
        self._referee = Referee(
            fixture.start, entrant.peeks, partial(clock, entrant.seconds), fixture.has_redealt
        )

    def play(self, report: Report) -> None:
        """To the end of the game, or if it is watched, of one answer."""
        prepare()  # not on the clock of a player that calls the solver
        with imported_anew(self._fixture.entrant.sources, self._modules), self._own_luck():
            end = self._watch(report) if self._fixture.is_watched else self._play_out(report)
        if end:
            report("end", end)
        report("done", self._referee.seconds)

    def _play_out(self, report: Report) -> End:
        # What a class prints would flood the notebook. It shows when a game is opened.
        is_quiet = self._fixture.entrant.is_a_file
        with self._printer.reporting_to(None) if is_quiet else nullcontext():
            if isinstance(player := self._loaded(report), End):
                return player
            return self._referee.play(player, partial(report, "move"))

    def _watch(self, report: Report) -> End | None:
        returns: list[Place] = []
        with self._printer.reporting_to(report):
            if isinstance(player := self._loaded(report), End):
                return player
            with noting_return(returns):
                end = self._referee.take_turn(player, partial(report, "move"))
        report("choice", (self._referee.choice.note, self._referee.choice.scores))
        if end and end.ending == "illegal move" and returns:
            return end._replace(place=returns[0])
        return end

    def _loaded(self, report: Report) -> Player | End:
        if self._player is None:
            forget_peeks()
            try:
                with self._clock(self._fixture.entrant.seconds_to_load):
                    self._player = pickle.loads(self._fixture.entrant.pickled)
            except BaseException as error:
                return fault_of(error)
            # The number alone would repeat the deal's shuffle.
            random.seed(f"arena {self._fixture.start.number}")
        report("loaded", None)
        return self._player

    @contextmanager
    def _own_luck(self) -> Iterator[None]:
        others = random.getstate()
        random.setstate(self._luck)
        try:
            yield
        finally:
            self._luck = random.getstate()
            random.setstate(others)


class _Printer(io.RawIOBase):
    """Reports at once, so that what a player printed before it stalled is not lost."""

    name = "<player>"

    def __init__(self) -> None:
        self._report: Report | None = None
        self._room = 0
        # It is one stream for the whole game, since a logger keeps the one that it began with.
        self._text = io.TextIOWrapper(self, "utf-8", "replace", newline="", write_through=True)

    @contextmanager
    def reporting_to(self, report: Report | None) -> Iterator[None]:
        self._report, self._room = report, _MOST_PRINTED
        with redirect_stdout(self._text), redirect_stderr(self._text):
            yield

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._report and self._room >= 0:
            text = bytes(data).decode(errors="replace")
            self._report("print", text[: self._room] + "…" * (len(text) > self._room))
            self._room -= len(text)
        return len(data)
