"""A table's file, from which it resumes after a kernel restart."""

import hashlib
import sys
import threading
from collections.abc import Callable
from typing import Any

from ..base.errors import InputError
from ..base.files import FilePath, as_path, read_text, write_whole
from ..base.json_input import field, optional_field, parse_json
from ..history.game import CHANGE_LOCK, Game
from ..history.record import as_json, read_record, write_record
from .state import Table

_EARLIER_GAMES_KEPT = 5
# A game this long takes a noticeable time to write, so that is done in the background.
_LONG_GAME, _DELAY_SECONDS = 2_000, 0.5


class Autosave:
    """It writes only over a file that it has read, or written itself."""

    def __init__(self, path: FilePath, request: str) -> None:
        """``request`` is what the table was asked to deal. The same one resumes the game."""
        self.path = as_path(path).absolute()
        self.trouble: str | None = None
        self._request = hashlib.sha256(request.encode(errors="replace")).hexdigest()[:16]
        self._seen = self._signature()
        self._is_off = False
        self._saved: object = None
        self._timer: threading.Timer | None = None

    def resume(self, fresh: Game) -> Table:
        if self._seen is not None:
            try:
                return self._read(fresh)
            except (InputError, OSError) as error:
                self._is_off = True
                self.trouble = (
                    f"Autosave is off: {self.path.name} cannot be read, and is left as it is. "
                    f"{error}"
                )
        return Table(fresh)

    def save(self, table: Table, on_trouble: Callable[[], None]) -> None:
        game = table.game
        state = game, len(game._nodes), game._cursor.index, game._line[-1].index, game._edition
        state_and_options = *state, *table.options.values()
        if self._is_off or state_and_options == self._saved:
            return
        self._saved = state_and_options
        moves = sum(len(each._nodes) for each in (game, *self._earlier(table)))
        if moves < _LONG_GAME or sys.platform == "emscripten":  # which has no threads
            self._write(table, on_trouble)
        elif self._timer is None:
            self._timer = threading.Timer(_DELAY_SECONDS, self._write, (table, on_trouble))
            self._timer.start()

    def _write(self, table: Table, on_trouble: Callable[[], None]) -> None:
        with CHANGE_LOCK:
            self._timer, before = None, self.trouble
            if self._signature() not in (self._seen, None):
                self.trouble = (
                    f"Not saved: something else has changed {self.path.name}. Run this cell again "
                    "to take up that game, or download this one."
                )
            else:
                try:
                    write_whole(self.path, as_json(self._record(table)))
                    self._seen, self.trouble = self._signature(), None
                except OSError as error:
                    self.trouble = f"Not saved: cannot write {self.path.name}. {error.strerror}."
            if self.trouble != before:
                on_trouble()

    def _record(self, table: Table) -> dict[str, Any]:
        def record(game: Game) -> dict[str, Any]:
            return write_record(game) | {"counted": table.tally.counted.get(game, 0)}

        extras = {
            "request": self._request,
            "played": table.tally.played,
            "won": table.tally.won,
            "options": table.options,
            "earlier": [*map(record, self._earlier(table))],
        }
        return record(table.game) | {"table": extras}

    def _earlier(self, table: Table) -> list[Game]:
        return table.games_aside()[-_EARLIER_GAMES_KEPT:]

    def _read(self, fresh: Game) -> Table:
        record = parse_json(read_text(self.path))
        current = read_record(record)
        extras = optional_field(record, "table", dict, "The file") or {}
        earlier = optional_field(extras, "earlier", list, "'table'") or []
        games = [*map(read_record, earlier), current]
        table = Table(games[0])
        for game, each in zip(games, [*earlier, record], strict=True):
            table.bring_out(game)
            table.tally.counted[game] = optional_field(each, "counted", int, "The file") or 0
        if extras:
            table.tally.played = field(extras, "played", int, "'table'")
            table.tally.won = field(extras, "won", int, "'table'")
            options = field(extras, "options", dict, "'table'")
            table.options = {name: options.get(name) is True for name in table.options}
            if extras.get("request") != self._request:
                table.bring_out(fresh)
        return table

    def _signature(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return (status.st_ino, status.st_mtime_ns, status.st_size) if status.st_size else None
