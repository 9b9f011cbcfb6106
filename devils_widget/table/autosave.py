"""A table's file, from which it resumes, and the folder beside it that holds its record."""

import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import FilePath, as_path, locked, write_whole
from ..base.turns import turn
from ..history.game import Game
from ..history.record import as_json
from .jobs import in_background
from .played import PlayedGame, Record
from .record_folder import RecordFolder, signature_of, write_played
from .state import OPTIONS, Table
from .table_file import TableFile, fingerprint, read_table_file, write_table_file

THREAD_NAME = "devils-widget autosave"
# A game this long takes a noticeable time to write, so that is done in the background.
_LONG_GAME, _DELAY_SECONDS = 2_000, 0.5

_open_now: "weakref.WeakSet[Autosave]" = weakref.WeakSet()


class Autosave:
    """Several tables may share a file. It holds the game last played; the folder holds them all.

    It writes only over a file that it has read, and whose games it has kept.
    """

    def __init__(self, path: FilePath, record: Record) -> None:
        self.path = as_path(path).absolute()
        self.options: dict[str, bool] = {}
        self._record = record
        self._folder = RecordFolder(Path(f"{self.path.with_suffix('')}.record"), record)
        self._request = ""
        self._seen: object = None
        self._saved: object = None
        self._unsaved: set[PlayedGame] = set()
        self._watched: dict[PlayedGame, Callable[[], None]] = {}
        self._waiting: Table | None = None
        self._writing = threading.Lock()

    def resume(self, fresh: Game, is_random: bool) -> PlayedGame:
        """Fill the record. The file's game is resumed if its table was asked for the same deal."""
        for other in [*_open_now]:
            if other.path == self.path:
                other.flush()
        _open_now.add(self)
        self._request = fingerprint(fresh, is_random)
        self._folder.read()
        with suppress(InputError, OSError):  # the first save reports it
            if stored := self._read_file():
                file, entry = stored
                self.options = {name: file.options.get(name) is True for name in OPTIONS}
                if file.request in (None, self._request):
                    self._saved = entry, self.options
                    return entry
        return self._record.entry_for(fresh)

    def save(self, table: Table) -> None:
        """Call it after each change, outside any turn."""
        with turn():
            entry = table.entry
            if entry not in self._watched:
                self._watched[entry] = table.game.listen(partial(self._unsaved.add, entry))
            has_changed = self._saved != (entry, _options_of(table)) or any(
                each in self._watched for each in self._unsaved
            )
            if has_changed:
                self._unsaved.add(entry)
            if self._waiting or (has_changed and self._is_put_off(table)):
                return
        trouble = self._write(table) if has_changed else table.trouble or self._folder.trouble
        table.report_trouble(trouble)

    def flush(self) -> None:
        """Write now what is waiting to be written."""
        with self._writing:  # a write that is under way counts as waiting
            table = self._waiting
        if table:
            table.report_trouble(self._write(table))

    def close(self) -> None:
        self.flush()
        for stop_listening in self._watched.values():
            stop_listening()

    def _is_put_off(self, table: Table) -> bool:
        is_long = len(table.game.nodes) > _LONG_GAME
        # Not a daemon, so that Python waits for it before it exits.
        if is_long and in_background(self._flush_soon, THREAD_NAME, daemon=False):
            self._waiting = table
        return self._waiting is not None

    def _flush_soon(self) -> None:
        time.sleep(_DELAY_SECONDS)
        self.flush()

    def _write(self, table: Table) -> str | None:
        """Returns the trouble, if there is any."""
        with self._writing:
            self._waiting = None
            try:
                with locked(self.path):
                    return self._write_alone(table) or self._folder.trouble
            except OSError as error:
                self._saved = None
                return f"Not saved: cannot write {self.path.name}. {error.strerror or error}."
            except InputError as error:
                self._saved = None
                return str(error)

    def _write_alone(self, table: Table) -> str | None:
        trouble = self._keep_what_others_wrote()
        with turn():
            current, options = table.entry, _options_of(table)
            entries = {current, *self._unsaved}
            games = {entry: write_played(entry) for entry in entries}
            self._unsaved.clear()
        try:
            for entry, data in games.items():
                if entry.is_worth_keeping:
                    games[entry] = self._folder.write(entry, data)
            if trouble is None:
                extras = write_table_file(self._request, options, self._record.carried_over)
                write_whole(self.path, as_json(games[current] | extras))
                self._seen, self._saved = signature_of(self.path), (current, options)
        except BaseException:
            with turn():
                self._unsaved |= entries
            raise
        return trouble

    def _keep_what_others_wrote(self) -> str | None:
        """Returns why the file must be left alone, if it must."""
        try:
            if signature_of(self.path) != self._seen:
                self._read_file()
        except (InputError, OSError) as error:
            return (
                f"Autosave is off: {self.path.name} holds something else, and is left as it is. "
                f"{error} To turn autosave on, rename or delete that file, or give another name "
                "after autosave= in the cell."
            )
        return None

    def _read_file(self) -> tuple[TableFile, PlayedGame] | None:
        """Take the file's games into the record. Returns the file, and the game on its table."""
        signature = signature_of(self.path)
        if signature is None:
            return None
        file = read_table_file(self.path)
        for played in file.games:
            entry, is_new = self._folder.take_in(played)
            if is_new:
                with turn():
                    self._unsaved.add(entry)
        self._record.carried_over = file.carried_over or self._record.carried_over
        self._seen = signature
        return file, entry


def _options_of(table: Table) -> dict[str, Any]:
    return {name: getattr(table.options, name) for name in OPTIONS}
