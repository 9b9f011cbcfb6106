"""A table's own file: a saved game, with what the table adds to it. See docs/formats.md."""

import dataclasses
import hashlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ..base.errors import PositionError
from ..base.files import read_text
from ..base.json_input import field, optional_field, parse_json
from ..history.game import Game
from .played import PlayedGame
from .protocol import Tally
from .record_folder import digest_of, games_in, key_for, read_played
from .searches import SOLVER_LINE
from .state import OPTIONS

VERSION = 3
_PLACE = "'table'"
# The fields that every fingerprint spells out. Any other counts only if it is not at its default,
# so that a new rule changes no stored fingerprint.
_FIRST_FIELDS = {
    *("name", "decks", "tableau", "wrap", "build_on_base", "base", "deal_bases"),
    *("foundation_build", "reserve", "reserve_fills_spaces", "draw", "redeals", "strict_draw"),
    *("deal_order", "cards", "face_down", "build", "groups"),
}


@dataclasses.dataclass(frozen=True)
class TableFile:
    games: list[PlayedGame]
    """The last is the one on the table."""
    request: str | None
    """None for a plain saved game, which any table resumes."""
    options: dict[str, bool]
    carried_over: Tally | None


def folder_of(path: Path) -> Path:
    """Where a table's file has its record. No two files have the same."""
    is_json = path.suffix == ".json"
    return path.parent / (f"{path.stem}.record" if is_json else f"{path.name}-record")


def fingerprint(game: Game, is_random: bool, lesson: str = "") -> str:
    """Of what a table was asked to deal."""
    request = lesson + _spelled_out(game.start.rules) + ("" if is_random else str(game.start))
    numbers = game.numbering()
    request += "".join(f" {numbers[node.parent]}:{node.move}" for node in numbers if node.parent)
    return hashlib.sha256(request.encode(errors="replace")).hexdigest()[:16]


def write_table_file(request: str, options: dict[str, bool], carried_over: Tally) -> dict[str, Any]:
    """What is added to the saved game."""
    table = {"version": VERSION, "request": request, "options": options}
    return {"table": table | {"carried_over": carried_over}}


def read_table_file(path: Path) -> TableFile:
    """Every game is replayed. Raises PositionError or OSError."""
    data = parse_json(read_text(path))
    table = optional_field(data, "table", dict, "The file") or {}
    version = optional_field(table, "version", int, _PLACE) or 1
    if version > VERSION:
        raise PositionError("It was written by a later release. Upgrade devils-widget.")
    if "played" in data:
        games = [read_played(data)]
        games[0].open()
    else:
        games = _games_of_version_1(data, table, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    if not table:
        return TableFile(games, None, dict.fromkeys(OPTIONS, False), None)
    if version == 1:
        results = [each.result for each in games]
        kept = len(results) - results.count("unplayed"), results.count("won")
        carried_over = _tally(table, *kept)
    else:
        carried_over = _tally(field(table, "carried_over", dict, _PLACE), 0, 0)
    # Version 2 named the folder for the file's stem, whatever came after it.
    if version == 2 and (shared := path.with_suffix(".record")) != folder_of(path):
        games = [*games_in(shared), *games]
    stored = field(table, "options", dict, _PLACE)
    options = {name: stored.get(name) is True for name in OPTIONS}
    return TableFile(games, str(table.get("request")), options, carried_over)


def _tally(data: dict[str, Any], less_played: int, less_won: int) -> Tally:
    played, won = (field(data, key, int, _PLACE) for key in ("played", "won"))
    return Tally(played=max(played - less_played, 0), won=max(won - less_won, 0))


def _games_of_version_1(data: Any, table: dict[str, Any], date: datetime) -> list[PlayedGame]:
    """It held a few earlier games, each ``counted`` as 1 if it was played, or 2 if it was won."""
    stored = [*(optional_field(table, "earlier", list, _PLACE) or ()), data]
    games = []
    for age, each in zip(range(len(stored), 0, -1), stored, strict=True):
        entry = PlayedGame.of(game := Game.from_dict(each))
        entry.key, entry.moves = key_for(digest_of(game.to_dict())), game.node.depth
        entry.date = date - timedelta(seconds=age)  # only their order is known
        if counted := optional_field(each, "counted", int, "The file"):
            played = [node for node in game.nodes[1:] if node.line_name != SOLVER_LINE]
            entry.on_board = {node.index for node in played}
            entry.result = "won" if counted > 1 else "unfinished"
            wins = (node.depth for node in played if counted > 1 and node.position.is_won)
            entry.moves = min(wins, default=entry.moves)
        games.append(entry)
    return games


def _spelled_out(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelled_out, value))}{',' * (len(value) == 1)})"
    if not dataclasses.is_dataclass(value):
        return repr(value)
    parts = (
        f"{each.name}={_spelled_out(getattr(value, each.name))}"
        for each in dataclasses.fields(value)
        if each.name in _FIRST_FIELDS or getattr(value, each.name) != each.default
    )
    return f"{type(value).__name__}({', '.join(parts)})"
