"""A process for a player to think in, since only a process can be stopped whatever it is doing.

It reads pickled games to play, and writes a line for each thing that happens. So when it dies, the
moves so far are known.
"""

import faulthandler
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, TextIO, cast

from .fixture import Account, Fixture, Sitting
from .places import Place, in_words, place_in_player
from .referee import End, stalled

_LONGEST_WAIT = 10**6  # which the watchdog can count to everywhere
_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\x[89a-f][0-9a-f]|\\u[0-9a-f]{4}")


class Seat:
    """Its process starts with the first game, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def play(self, fixture: Fixture, *, is_fresh: bool = True) -> Account:
        """Unless it ``is_fresh``, the copy that is in the seat goes on with its watched game.

        Raises ChildProcessError if no process can be started, or the seat is closed.
        """
        before, process = self._process, self._started()
        orders, reports = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        pickle.dump(fixture if is_fresh or process is not before else None, orders)
        orders.flush()
        account, last_words, began = Account(), "", None
        for line in reports:
            if not line.startswith(b'["'):
                last_words += line.decode(errors="replace")
                continue
            kind, value = json.loads(line)
            account.hear(kind, value)
            began = began or time.perf_counter()
            if kind == "done":
                return account
        status = self._stop()
        if began is None or self._is_closed:
            raise ChildProcessError(f"A process for the players ended with status {status}.")
        entrant = fixture.entrant
        seconds = entrant.seconds if account.is_loaded else entrant.seconds_to_load
        account.hear("end", _cause_of_death(last_words, status, seconds))
        account.hear("done", time.perf_counter() - began)
        return account

    def close(self) -> None:
        """Any thread may call it."""
        self._is_closed = True
        self._stop()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process and self._process.poll() is not None:
            self._stop()
        with self._lock:
            if self._is_closed:
                raise ChildProcessError("The arena has stopped.")
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve()"],
                # With one hash seed, a player that goes through a set does so alike in every run.
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # out of reach of an interrupt, and a group of its own
            )
            return self._process

    def _stop(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        with process:
            _kill_group(process.pid)
            process.kill()
        return process.returncode


def _kill_group(leader: int) -> None:
    """A seat's process, if it lives, and all that its players have started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # they have all ended
            os.killpg(leader, signal.SIGKILL)


def _cause_of_death(last_words: str, status: int | None, seconds: float) -> End:
    first_thread = last_words.rpartition("(most recent call first):")[2]
    frames = _FRAME.findall(first_thread)
    place = place_in_player(Place(_unescaped(file), int(line), name) for file, line, name in frames)
    if last_words.startswith("Timeout"):
        return stalled(place, seconds)
    return End("error", f"Its process died{in_words(place)}, with status {status}.", place)


def _unescaped(path: str) -> str:
    """The watchdog writes only ASCII. A path that has no other character is left as it is."""
    return _ESCAPE.sub(lambda found: chr(int(found[0][2:], 16)), path)


def serve() -> None:
    """The other end. It stops when its input is closed."""
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a player prints must not be taken for a report
    if sys.platform != "win32":  # a process that a player forks would hide this one's death
        os.register_at_fork(after_in_child=reports.close)
    faulthandler.enable(reports)

    def report(kind: str, value: object) -> None:
        if kind == "done":
            sys.stdout.flush()
        reports.write(json.dumps([kind, value]) + "\n")

    with suppress(EOFError, BrokenPipeError):
        while True:
            if fixture := pickle.load(orders):
                sitting = Sitting(fixture, partial(_watchdog, reports))
            report("begun", None)
            sitting.play(report)
    _kill_group(os.getpid())  # the arena's own process has gone, and cannot do it


@contextmanager
def _watchdog(reports: TextIO, seconds: float) -> Iterator[None]:
    """Ends the process, and reports where it was. It needs no GIL, so nothing can hold it up."""
    faulthandler.dump_traceback_later(min(seconds, _LONGEST_WAIT), file=reports, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
