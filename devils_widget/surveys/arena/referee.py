"""Asks a player for moves until the game ends, and says how it ended."""

import os
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

from ...base.errors import InputError, NotationError, quoted
from ...engine.moves import REDEAL, Move, as_move
from ...engine.position import Position
from ...engine.seen import Seen
from ...solver.hints import Hint
from ...solver.solve import Solution
from .entrant import Player
from .played import Ending

MOST_MOVES, MOST_VISITS = 5_000, 10
_NOT_A_PLAYERS = (
    str(Path(__file__).parents[2]) + os.sep,
    str(Path(traceback.__file__).parent),
    "<frozen",
)


class Stall(BaseException):
    """Raised within a player whose seconds have run out. ``except Exception`` misses it."""


class Referee:
    """``clock`` is entered whenever the player's code runs, and ``note`` hears each move."""

    def __init__(
        self,
        start: Position,
        peeks: bool,
        clock: Callable[[], AbstractContextManager[None]],
        note: Callable[[Move], None],
    ) -> None:
        self._position, self._peeks, self._clock, self._note = start, peeks, clock, note
        self._visits = Counter([start])
        self._moves, self._has_redealt = 0, False
        self.seconds = 0.0

    def play(self, player: Player) -> tuple[Ending, str]:
        """The ending, and the reason if it is a fault."""
        while self._position.legal_moves():
            try:
                answers = self._ask(player)
            except BaseException as error:  # sys.exit() too
                return fault_of(error)
            if not answers:
                return "gave up" if self._position.has_useful_move else "stuck", ""
            for answer in answers:
                if ending := self._make(answer):
                    return ending
        return "stuck", ""

    def _ask(self, player: Player) -> list[object]:
        position = self._position
        view = position if self._peeks else Seen.of(position, has_redealt=self._has_redealt)
        with self._clock():
            began = time.perf_counter()
            try:
                return list(islice(_one_by_one(player(view)), MOST_MOVES))
            finally:
                self.seconds += time.perf_counter() - began

    def _make(self, answer: object) -> tuple[Ending, str] | None:
        if not isinstance(answer, str):
            wanted = "A player gives a move, a list of moves, a Hint or None"
            return "illegal move", f"{wanted}, not {quoted(answer)}."
        try:
            move = as_move(answer)
            self._position = position = self._position.play(move)
        except NotationError as error:
            return "illegal move", str(error)
        except InputError as error:
            return "illegal move", f"{move}: {error}"
        self._note(move)
        self._moves += 1
        self._has_redealt |= move == REDEAL
        self._visits[position] += 1
        if position.is_won:
            return "won", ""
        if self._visits[position] == MOST_VISITS:
            reason = f"It came to the same position {MOST_VISITS} times."
        elif self._moves == MOST_MOVES:
            reason = f"It made {MOST_MOVES:,} moves."
        else:
            return None
        return ("loop", reason) if position.has_useful_move else ("stuck", "")


def _one_by_one(answer: object) -> Iterator[object]:
    if isinstance(answer, Solution):
        yield from answer.moves
    elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Set | Mapping):
        yield from (each.move if isinstance(each, Hint) else each for each in answer)
    elif answer is not None:
        yield answer.move if isinstance(answer, Hint) else answer


def fault_of(error: BaseException) -> tuple[Ending, str]:
    """The ending that a player's exception brings, and its reason. An interrupt is raised again."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    frames = reversed(traceback.extract_tb(error.__traceback__))
    place = place_in_player((each.filename, each.lineno, each.name) for each in frames)
    if isinstance(error, Stall):
        return stalled(place, *error.args)
    message = traceback.format_exception_only(error)[-1].strip().partition(": ")[2]
    return "error", f"{type(error).__name__}{place}: {message[:1000]}".removesuffix(": ")


def stalled(place: str, seconds: float) -> tuple[Ending, str]:
    return "stall", f"It was stopped{place}, having given no move for {seconds:g} s."


def place_in_player(frames: Iterable[tuple[str, object, str]]) -> str:
    """The innermost function that is the user's, given each one's file, line and name."""
    for file, line, name in frames:
        is_generated = file == "<string>" and name.startswith("__")  # by a dataclass
        if is_players_file(file) and not is_generated:
            return f" in {name}, line {line}"
    return ""


def is_players_file(path: str) -> bool:
    return not path.startswith(_NOT_A_PLAYERS)
