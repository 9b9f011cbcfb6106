"""A table's file, from which it resumes, and the folder beside it that holds its record."""

import atexit
import sys
import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from ..base.errors import InputError
from ..base.files import FilePath, as_path, locked, write_whole
from ..base.turns import turn
from ..history.game import Game
from ..history.record import as_json
from .played import PlayedGame, Record
from .record_folder import RecordFolder, signature_of, write_played
from .state import OPTIONS, Table
from .table_file import TableFile, fingerprint, folder_of, read_table_file, write_table_file

THREAD_NAME = "devils-widget autosave"
# A game this long takes a noticeable time to write, so that is done in the background.
_LONG_GAME, _DELAY_SECONDS = 2_000, 0.5
_SPLIT = "This game was also played on in another tab, so it is now two games. Both are kept."

_open_now: "weakref.WeakSet[Autosave]" = weakref.WeakSet()


class Autosave:
    """Several tables may share a file. It holds the game last played; the folder holds them all.

    It writes only over a file that it has read, and whose games it has kept. A ``lesson``'s board
    finds its game in the folder, so it leaves the file to any table that resumes from it.
    """

    def __init__(self, path: FilePath, record: Record, lesson: str | None = None) -> None:
        self.path = as_path(path).absolute()
        self.options = dict.fromkeys(OPTIONS, False)
        """The table's, as they were resumed or last written."""
        self._record, self._lesson = record, lesson
        self._folder = RecordFolder(folder_of(self.path), record)
        self._request = ""
        self._seen: object = None
        self._options_in_file = dict(self.options)
        self._is_file_a_table_s = False
        self._saved: PlayedGame | None = None
        self._unsaved: set[PlayedGame] = set()
        self._watched: dict[PlayedGame, Callable[[], None]] = {}
        self._is_put_off = False
        self._unwritten: Table | None = None
        """A table whose write was put off, or has failed."""
        self._writing = threading.Lock()

    def resume(self, fresh: Game, is_random: bool) -> PlayedGame:
        """Fill the record. The file's game is resumed if its table was asked for the same deal."""
        for other in [*_open_now]:
            if other.path == self.path:
                other.flush()
        _open_now.add(self)
        self._request = fingerprint(fresh, is_random, self._lesson or "")
        self._folder.read()
        with suppress(InputError, OSError):  # the first save reports it
            if (stored := self._read_file()) and not self._lesson:
                file, entry = stored
                entry.open()
                self.options = dict(file.options)
                if file.request in (None, self._request):
                    self._saved = entry
        if self._lesson:
            self._saved = self._lesson_s_game(fresh)
        return self._saved or self._record.entry_for(fresh)

    def keep(self, entries: Iterable[PlayedGame]) -> None:
        """Have the next save write these games too."""
        for entry in entries:
            self._watch(entry)
            self._unsaved.add(entry)

    def save(self, table: Table) -> None:
        """Call it after each change, outside any turn."""
        with turn():
            entry = table.entry
            self._watch(entry)
            self.keep(self._record.newly_reviewed)
            self._record.newly_reviewed.clear()
            has_changed = (self._saved, self.options) != (entry, _options_of(table)) or any(
                each in self._watched for each in self._unsaved
            )
            if has_changed:
                self._unsaved.add(entry)
            if self._is_put_off or (has_changed and self._put_off(table)):
                return
        if has_changed:
            self._write(table)
        else:
            table.report_trouble(table.trouble or self._folder.trouble)

    def flush(self) -> None:
        """Write now what was put off, or could not be written."""
        with self._writing:  # a write that is under way must end first
            table = self._unwritten
        if table:
            self._write(table)

    def close(self) -> None:
        if not sys.is_finalizing():  # ipywidgets closes what is left then, too late to write
            self.flush()
        for stop_listening in self._watched.values():
            stop_listening()

    def _lesson_s_game(self, fresh: Game) -> PlayedGame:
        """The latest that this board has left in the record, or else the fresh one."""
        ours = [each for each in self._record if each.lesson.get("request") == self._request]
        for entry in reversed(ours):
            with suppress(InputError):
                entry.open()
                for other in ours:  # what was achieved in another tab counts too
                    entry.lesson = other.lesson | entry.lesson
                return entry
        entry = self._record.entry_for(fresh)
        entry.lesson["request"] = self._request
        return entry

    def _watch(self, entry: PlayedGame) -> None:
        if entry not in self._watched:
            self._watched[entry] = entry.open().listen(partial(self._unsaved.add, entry))

    def _put_off(self, table: Table) -> bool:
        if len(table.game.nodes) > _LONG_GAME:
            timer = threading.Timer(_DELAY_SECONDS, self.flush)
            timer.name, timer.daemon = THREAD_NAME, False  # Python waits for it before it exits
            with suppress(RuntimeError):  # there are no threads to be had, as in Pyodide
                timer.start()
                self._is_put_off, self._unwritten = True, table
        return self._is_put_off

    def _write(self, table: Table) -> None:
        with self._writing:
            self._is_put_off, self._unwritten = False, None
            known, revision = len(self._record.entries), self._record.revision
            try:
                with locked(self.path):
                    trouble = self._write_alone(table)
            except OSError as error:
                trouble = f"Not saved: cannot write {self.path.name}. {error.strerror or error}."
            except InputError as error:
                trouble = str(error)
            if trouble:
                self._saved, self._unwritten = None, table
        table.report_trouble(trouble or self._folder.trouble)
        if any(map(table.entry.has_parted_from, self._record.entries[known:])):
            table.say(_SPLIT)
        elif self._record.revision != revision:
            table.refresh()

    def _write_alone(self, table: Table) -> str | None:
        """Returns why the file was left alone, if that is a trouble."""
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
                if not (self._lesson and self._is_file_a_table_s):
                    self._write_file(games[current], options)
                self._saved, self.options = current, options
        except BaseException:
            with turn():
                self._unsaved |= entries
            raise
        return trouble

    def _write_file(self, game: dict[str, object], options: dict[str, bool]) -> None:
        """An option that was not changed here stays as another table may have set it."""
        merged = self._options_in_file | dict(options.items() - self.options.items())
        extras = write_table_file(self._request, merged, self._record.carried_over)
        write_whole(self.path, as_json(game | extras))
        self._seen, self._options_in_file = signature_of(self.path), merged

    def _keep_what_others_wrote(self) -> str | None:
        """Returns why the file must be left alone, if it must."""
        try:
            if signature_of(self.path) != self._seen:
                self._folder.read()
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
        self._options_in_file, self._is_file_a_table_s = file.options, not entry.lesson
        self._seen = signature
        return file, entry


@atexit.register
def _flush_all() -> None:
    for each in [*_open_now]:
        each.flush()


def _options_of(table: Table) -> dict[str, bool]:
    return {name: getattr(table.options, name) for name in OPTIONS}
