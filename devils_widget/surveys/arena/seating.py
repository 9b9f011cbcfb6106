"""The work that an executor is given. Each of its threads keeps one seat for all its tasks."""

import threading
import time
from typing import cast

from ...engine.deals import DealNumber, deal
from ...engine.rules import Rules
from ..dispatch import Batch, is_in_a_browser
from .entrant import Entrant
from .fixture import Fixture
from .played import Played, home_after
from .referee import End
from .seat import Seat
from .seat_here import SeatHere

Pairing = tuple[Entrant, DealNumber]
"""It holds its player, so that no task carries a whole class to its worker."""

_seats: dict[threading.Thread, tuple[str, Seat | SeatHere]] = {}
_finished_runs: set[str] = set()
_lock = threading.Lock()


def play_batch(rules: Rules, pairings: list[Pairing], run: str) -> Batch[Played]:
    seat, began = _seat_for(run), time.perf_counter()
    games = [_played(seat, entrant, rules, number) for entrant, number in pairings]
    return games, time.perf_counter() - began


def new_seat() -> Seat | SeatHere:
    return SeatHere() if is_in_a_browser() else Seat()


def close_seats(run: str) -> None:
    """Those in this process. Another worker's are closed by its next run, or when it ends."""
    with _lock:
        _finished_runs.add(run)
        for thread, (its_run, seat) in list(_seats.items()):
            if its_run == run:
                seat.close()
                del _seats[thread]


def _played(seat: Seat | SeatHere, entrant: Entrant, rules: Rules, number: DealNumber) -> Played:
    account = seat.play(Fixture(entrant, deal(rules, number)))
    (ending, reason, _), moves = cast(End, account.end), tuple(account.moves)
    result = ending, reason, home_after(rules, number, moves), account.seconds, moves
    return Played(entrant.name, number, *result, rules, entrant.peeks, entrant.version)


def _seat_for(run: str) -> Seat | SeatHere:
    """No seat serves two runs, since a package that it has imported may change between them."""
    thread = threading.current_thread()
    with _lock:
        if run in _finished_runs:
            raise ChildProcessError("The arena has stopped.")
        if thread in _seats and _seats[thread][0] != run:
            _seats.pop(thread)[1].close()
        return _seats.setdefault(thread, (run, new_seat()))[1]
