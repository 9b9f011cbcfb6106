"""Asks a player for moves until the game ends, and says how it ended."""

import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple

from ...base.errors import InputError, NotationError, quoted
from ...engine.moves import REDEAL, Move, as_move
from ...engine.position import Position, Seen
from ...players.choice import Choice
from ...solver.hints import Hint
from ...solver.solve import Solution
from .entrant import Player
from .places import Place, in_words, place_of
from .played import Ending

MOST_MOVES, MOST_VISITS = 5_000, 10
_NO_CHOICE = Choice(None)


class Stall(BaseException):
    """Raised within a player whose seconds have run out. ``except Exception`` misses it."""


class End(NamedTuple):
    ending: Ending
    reason: str = ""
    """What went wrong, if the ending is a fault."""
    place: Place | None = None


class Referee:
    """``clock`` is entered whenever the player's code runs."""

    def __init__(
        self,
        start: Position,
        peeks: bool,
        clock: Callable[[], AbstractContextManager[None]],
        has_redealt: bool = False,
    ) -> None:
        self._position, self._peeks, self._clock = start, peeks, clock
        self._visits = Counter([start])
        self._moves, self._has_redealt = 0, has_redealt
        self.seconds = 0.0
        self.choice = _NO_CHOICE
        """The scores and the note that came with the latest answer."""

    def play(self, player: Player, note: Callable[[Move], None]) -> End:
        """``note`` hears each move."""
        while (end := self.take_turn(player, note)) is None:
            pass
        return end

    def take_turn(self, player: Player, note: Callable[[Move], None]) -> End | None:
        """Ask once, and make the moves. None if the game goes on."""
        self.choice = _NO_CHOICE
        if not self._position.legal_moves():
            return End("stuck")
        try:
            answers = self._ask(player)
        except BaseException as error:  # sys.exit() too
            return fault_of(error)
        if not answers:
            return End("gave up" if self._position.has_useful_move else "stuck")
        return next(filter(None, (self._make(answer, note) for answer in answers)), None)

    def _ask(self, player: Player) -> list[object]:
        position = self._position
        view = position if self._peeks else Seen.of(position, has_redealt=self._has_redealt)
        with self._clock():
            began = time.perf_counter()
            try:
                answer = player(view)
                if isinstance(answer, Hint):
                    answer = Choice(answer.move, note=answer.reason)
                if isinstance(answer, Choice):
                    self.choice, answer = answer, answer.move
                return list(islice(_one_by_one(answer), MOST_MOVES))
            finally:
                self.seconds += time.perf_counter() - began

    def _make(self, answer: object, note: Callable[[Move], None]) -> End | None:
        if not isinstance(answer, str):
            wanted = "A player gives a move, a list of moves, a Choice, a Hint or None"
            return End("illegal move", f"{wanted}, not {quoted(answer)}.")
        try:
            move = as_move(answer)
            self._position = position = self._position.play(move)
        except NotationError as error:
            return End("illegal move", str(error))
        except InputError as error:
            return End("illegal move", f"{move}: {error}")
        note(move)
        self._moves += 1
        self._has_redealt |= move == REDEAL
        self._visits[position] += 1
        if position.is_won:
            return End("won")
        if self._visits[position] == MOST_VISITS:
            reason = f"It came to the same position {MOST_VISITS} times."
        elif self._moves == MOST_MOVES:
            reason = f"It made {MOST_MOVES:,} moves."
        else:
            return None
        return End("loop", reason) if position.has_useful_move else End("stuck")


def _one_by_one(answer: object) -> Iterator[object]:
    if isinstance(answer, Solution):
        yield from answer.moves
    elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Set | Mapping):
        yield from (each.move if isinstance(each, Hint) else each for each in answer)
    elif answer is not None:
        yield answer


def fault_of(error: BaseException) -> End:
    """The ending that a player's exception brings. An interrupt is raised again."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    place = place_of(error)
    if isinstance(error, Stall):
        return stalled(place, *error.args)
    message = traceback.format_exception_only(error)[-1].strip().partition(": ")[2]
    reason = f"{type(error).__name__}{in_words(place)}: {message[:1000]}"
    return End("error", reason.removesuffix(": "), place)


def stalled(place: Place | None, seconds: float) -> End:
    reason = f"It was stopped{in_words(place)}, having given no move for {seconds:g} s."
    return End("stall", reason, place)
