"""The record on disk: a folder with a saved game for each game played. See docs/formats.md."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast, get_args

from ..base.errors import InputError, PositionError, quoted
from ..base.files import naming, read_text, write_whole
from ..base.json_input import field, parse_json
from ..base.turns import turn
from ..engine.dict_form import read_rules
from ..engine.narration import counted
from ..engine.rules import Rules
from ..history.game import Game
from ..history.record import as_json
from ..history.tree import MOST_MOVES
from .played import PlayedGame, Record, new_key
from .protocol import Result

_PLACE = "'played'"


class RecordFolder:
    """When two tables play on from one game, the second to write gives its game a new file."""

    def __init__(self, path: Path, record: Record) -> None:
        self.trouble: str | None = None
        self._path, self._record = path, record
        self._entries: dict[str, PlayedGame] = {}
        # What each game held when it was last read or written, and how its file looked then.
        self._digests: dict[PlayedGame, str] = {}
        self._signatures: dict[PlayedGame, object] = {}

    def read(self) -> None:
        """List the games. Their moves are replayed only when one is opened."""
        unreadable = []
        for path in sorted(self._path.glob("*.json")):
            try:
                self._list(path)
            except (InputError, OSError):
                unreadable.append(path.name)
        if unreadable:
            self.trouble = (
                f"The record leaves out {counted(len(unreadable), 'file')} in {self._path.name} "
                f"that cannot be read, such as {unreadable[0]}."
            )

    def take_in(self, played: PlayedGame) -> tuple[PlayedGame, bool]:
        """The record's entry for a game from a table's file, and whether the folder lacks it."""
        digest = digest_of(played.open().to_dict())
        if (stored := self._stored_digest(played.key)) not in (None, digest):
            played.key = key_for(digest)
            stored = self._stored_digest(played.key)
        with turn():
            entry = self._entries.get(played.key) or self._add(played)
            if entry.game is None or entry is played:
                vars(entry).update(vars(played))
                self._digests[entry] = digest
        return entry, stored is None

    def write(self, entry: PlayedGame, data: dict[str, Any]) -> dict[str, Any]:
        """Store a game, and return it as stored. The caller holds the lock on the table's file."""
        digest, known = digest_of(data), self._digests.get(entry)
        is_touched = signature_of(self._file(entry.key)) != self._signatures.get(entry)
        if is_touched and self._stored_digest(entry.key) not in (None, known, digest):
            if digest == known:  # it was only looked through here, so the other's moves stand
                return dict(_data_in(self._file(entry.key)))
            if self._entries.get(entry.key) is entry:
                with suppress(InputError):
                    self._list(self._file(entry.key))
            entry.key = data["played"]["key"] = new_key()
        self._path.mkdir(exist_ok=True)
        write_whole(self._file(entry.key), as_json(data))
        self._entries[entry.key], self._digests[entry] = entry, digest
        self._signatures[entry] = signature_of(self._file(entry.key))
        return data

    def _list(self, path: Path) -> None:
        entry = read_played(_data_in(path))
        entry.key, entry.load = path.stem, partial(self._load, entry)
        self._add(entry)

    def _add(self, entry: PlayedGame) -> PlayedGame:
        self._entries[entry.key] = self._record.add(entry)
        return entry

    def _load(self, entry: PlayedGame) -> Game:
        path = self._file(entry.key)
        try:
            with naming(path.name):
                played = read_played(_data_in(path))
                game = played.open()
        except OSError as error:
            raise InputError(f"Cannot read {path.name} in the record. {error.strerror}.") from None
        # Another table may have played on since the folder was listed.
        vars(entry).update(vars(played), key=entry.key)
        self._digests[entry] = digest_of(game.to_dict())
        return game

    def _stored_digest(self, key: str) -> str | None:
        if signature_of(self._file(key)) is None:
            return None
        try:
            return digest_of(Game.load(self._file(key)).to_dict())
        except InputError:
            return "unreadable"  # and so never written over

    def _file(self, key: str) -> Path:
        return self._path / f"{key}.json"


def write_played(entry: PlayedGame) -> dict[str, Any]:
    numbers = entry.open().numbering()
    played = {
        "key": entry.key,
        "date": entry.date.isoformat(),
        "result": entry.result,
        "moves": entry.moves,
        "on_board": _as_ranges({numbers[node] for node in numbers if node.index in entry.on_board}),
    }
    return entry.open().to_dict() | {"played": played}


def read_played(data: Any) -> PlayedGame:
    played = field(data, "played", dict, "The file")
    key, result = field(played, "key", str, _PLACE), field(played, "result", str, _PLACE).lower()
    if result not in get_args(Result) or not re.fullmatch(r"[\w-]{1,80}", key):
        raise PositionError(f"{_PLACE} has a senseless key or result: {quoted((key, result))}.")
    try:
        date = datetime.fromisoformat(field(played, "date", str, _PLACE)).astimezone()
        on_board = _from_ranges(field(played, "on_board", str, _PLACE))
        number = int(data["number"]) if data.get("number") else None
    except (ValueError, TypeError, OverflowError) as error:
        raise PositionError(f"{_PLACE} cannot be read: {error}.") from None
    rules = _rules_in(json.dumps(field(data, "rules", dict, "The file")))
    moves, load = field(played, "moves", int, _PLACE), partial(Game.from_dict, data)
    return PlayedGame(rules, number, load, date, cast(Result, result), moves, on_board, key)


def digest_of(data: dict[str, Any]) -> str:
    """The same for a game that was only stepped through."""
    moves = [each if isinstance(each, dict) else {"move": each} for each in data["moves"]]
    kept = [{key: each[key] for key in each if key != "followed"} for each in moves]
    text = json.dumps([data["rules"], data["start"], data.get("note"), kept])
    return hashlib.sha256(text.encode()).hexdigest()


def key_for(digest: str) -> str:
    """For a game that comes with none. Two tables that both take it in give it the same."""
    return f"kept-{digest[:12]}"


def signature_of(path: Path) -> object:
    """It changes when the file does. None for a file that is missing or empty."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_mtime_ns, status.st_size) if status.st_size else None


def _data_in(path: Path) -> Any:
    return parse_json(read_text(path))


@lru_cache(maxsize=64)
def _rules_in(text: str) -> Rules:
    return read_rules(json.loads(text))


def _as_ranges(numbers: set[int]) -> str:
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    return " ".join(f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))


def _from_ranges(text: str) -> set[int]:
    numbers: set[int] = set()
    reached = 0
    for each in text.split():
        first, last = map(int, each.split("-"))
        if not reached < first <= last <= MOST_MOVES:
            raise ValueError(f"{quoted(each)} is not the next range of moves")
        numbers.update(range(first, (reached := last) + 1))
    return numbers
