"""One game, played in this process by a fresh copy of a player."""

import pickle
import random
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

from ...engine.deals import DealNumber, deal
from ...engine.moves import Move
from ...engine.rules import Rules
from ...solver.hints import forget_peeks
from ...solver.runtime import prepare
from .entrant import Entrant
from .played import Ending, Played, home_after
from .referee import Referee, fault_of
from .sources import imported_anew

_LOADING_SECONDS = 120  # a player may import something large

Clock = Callable[[float], AbstractContextManager[None]]
"""Stops the code in its block after so many seconds."""


class Outcome(NamedTuple):
    ending: Ending
    reason: str
    seconds: float


class Fixture(NamedTuple):
    """A game that is to be played."""

    entrant: Entrant
    rules: Rules
    number: DealNumber

    def play(self, clock: Clock, note: Callable[[Move], None]) -> Outcome:
        entrant = self.entrant
        prepare()  # not on the clock of a player that calls the solver
        forget_peeks()
        with imported_anew(entrant.sources):
            random.seed("arena")  # a module may draw tables of random keys as it loads
            try:
                with clock(max(entrant.seconds, _LOADING_SECONDS)):
                    player = pickle.loads(entrant.pickled)
            except BaseException as error:
                ending, reason = fault_of(error)
                return Outcome(ending, f"It could not be loaded. {reason}", 0.0)
            random.seed(f"arena {self.number}")  # the number alone would repeat the deal's shuffle
            start, answer_clock = deal(self.rules, self.number), partial(clock, entrant.seconds)
            referee = Referee(start, entrant.peeks, answer_clock, note)
            return Outcome(*referee.play(player), referee.seconds)

    def played(self, outcome: Outcome, moves: list[Move]) -> Played:
        entrant, rules, number = self
        home = home_after(rules, number, moves)
        result = outcome.ending, outcome.reason, home, outcome.seconds, tuple(moves)
        return Played(entrant.name, number, *result, rules, entrant.peeks, entrant.version)
