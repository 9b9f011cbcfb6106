"""Where a table's games come from and go to: its file, and the table that it replaces."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython

from ..base.files import FilePath
from ..history.game import Game
from .autosave import Autosave
from .played import PlayedGame, Record
from .record_folder import holds
from .state import Table


class Keeper:
    """``entry`` is the game to put on the table: the one that was ``asked`` for, or one resumed.

    A lesson's board has a ``lesson``, which tells it from other boards with the same cards.
    """

    def __init__(
        self,
        asked: Game,
        autosave: FilePath | None,
        *,
        is_random: bool = False,
        lesson: str | None = None,
    ) -> None:
        self.record = Record()
        self.options: dict[str, bool] = {}
        self._autosave = None if autosave is None else Autosave(autosave, self.record, lesson)
        left = [] if lesson else _replace(Record() if self._autosave else self.record, asked)
        self.record.entries += left
        if self._autosave:
            self.entry = self._autosave.resume(asked, is_random)
            self.options = self._autosave.options
            self._autosave.keep(left)
        else:
            self.entry = self.record.entry_for(asked)

    def save(self, table: Table) -> None:
        """Call it after each change, outside any turn."""
        if self._autosave:
            self._autosave.save(table)

    def close(self) -> None:
        if self._autosave:
            self._autosave.close()


@dataclass
class _Cell:
    run: str = ""
    made: list[Record] = field(default_factory=list)
    """The records of the tables that this run has made, in order."""
    replaced: list[Record] = field(default_factory=list)
    """Those from earlier runs that no table has taken over yet."""


_cells: dict[str, _Cell] = {}


def _replace(record: Record, asked: Game) -> list[PlayedGame]:
    """The games of the table that was made at this place when the cell last ran."""
    request = _request_in_hand()
    # JupyterLab and VS Code name the cell. Elsewhere it is known by its code.
    name = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not name:
        return []
    cell, run = _cells.setdefault(name, _Cell()), request["header"]["msg_id"]
    if cell.run != run:
        cell.run, cell.made, cell.replaced = run, [], cell.made + cell.replaced
    cell.made.append(record)
    games = cell.replaced.pop(0) if cell.replaced else ()
    return [each for each in games if each.result != "unplayed" or not holds(asked, each.open())]


def _request_in_hand() -> Mapping[str, Any]:
    """The message that the kernel is handling. It is empty outside a kernel."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}
