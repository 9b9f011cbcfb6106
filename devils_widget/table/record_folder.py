"""The record on disk: a folder with a saved game for each game played. See docs/formats.md."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast, get_args

from ..base.errors import InputError, PositionError, quoted
from ..base.files import naming, read_text, write_whole
from ..base.json_input import field, optional_field, parse_json
from ..base.turns import turn
from ..engine.deals import read_number
from ..engine.dict_form import read_rules
from ..engine.narration import counted
from ..engine.rules import Rules
from ..history.game import Game
from ..history.record import as_json
from ..history.tree import MOST_MOVES
from .played import PlayedGame, Record, new_key, now
from .protocol import Result

_PLACE = "'played'"
# The name of any file in the folder, such as a copy that a file manager has made, but no path.
_KEY = r"[^/\\:\x00-\x1f]{1,200}"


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
        """List what is new. A game's moves are replayed only when it is opened."""
        unreadable = []
        for path in sorted(self._path.glob("*.json")):
            entry = self._entries.get(path.stem)
            if not entry or not (entry.game or self._signatures.get(entry) == signature_of(path)):
                try:
                    self._list(path)
                except (InputError, OSError):
                    unreadable.append(path.name)
        self.trouble = None
        if unreadable:
            self.trouble = (
                f"The record leaves out {counted(len(unreadable), 'file')} in {self._path.name} "
                f"that cannot be read, such as {unreadable[0]}."
            )

    def take_in(self, played: PlayedGame) -> tuple[PlayedGame, bool]:
        """The record's entry for a game from a table's file, and whether the folder lacks it.

        A program may be killed between writing the one and the other. So where one copy holds all
        that the other does, they are one game. If not, this one gets a key of its own.
        """
        game = played.open()
        for key in (played.key, key_for(digest_of(game.to_dict())), new_key()):
            entry = self._entries.get(key)
            is_open_here = entry is not None and entry.game is not None
            try:
                stored = self._stored(key) or (entry if is_open_here else None)
            except (InputError, OSError):
                continue  # and so it is never written over
            latest = stored if stored and holds(stored.open(), game) else played
            if not stored or latest is stored or (not is_open_here and holds(game, stored.open())):
                break
        if entry and latest is stored:
            return entry, False
        latest.key = key
        entry = self._enter(latest)
        self._digests[entry] = digest_of((stored or played).open().to_dict())
        return entry, latest is played

    def write(self, entry: PlayedGame, data: dict[str, Any]) -> dict[str, Any]:
        """Store a game, and return it as stored. The caller holds the lock on the table's file."""
        digest, known = digest_of(data), self._digests.get(entry)
        is_touched = signature_of(self._file(entry.key)) != self._signatures.get(entry)
        if is_touched and self._stored_digest(entry.key) not in (None, known, digest):
            if digest == known:  # it was only looked through here, so the other's moves stand
                return dict(_data_in(self._file(entry.key)))
            self._entries.pop(entry.key, None)
            with suppress(InputError):
                self._list(self._file(entry.key))
            entry.key, entry.split_from, entry.date = new_key(), entry.key, now()
            data["played"] |= _identity(entry)
        self._path.mkdir(exist_ok=True)
        write_whole(self._file(entry.key), as_json(data))
        self._entries[entry.key], self._digests[entry] = entry, digest
        self._signatures[entry] = signature_of(self._file(entry.key))
        return data

    def _list(self, path: Path) -> None:
        signature, played = signature_of(path), read_played(_data_in(path))
        played.key = path.stem
        entry = self._enter(played)
        entry.load, self._signatures[entry] = partial(self._load, entry), signature

    def _enter(self, played: PlayedGame) -> PlayedGame:
        """Add a game to the record, or bring the entry that has its key up to date."""
        with turn():
            entry = self._entries.get(played.key) or self._record.add(played)
            vars(entry).update(vars(played))
            self._entries[entry.key] = entry
            self._record.revision += 1
        return entry

    def _load(self, entry: PlayedGame) -> Game:
        path = self._file(entry.key)
        try:
            with naming(path.name):
                played = _opened(path)
        except OSError as error:
            raise InputError(f"Cannot read {path.name} in the record. {error.strerror}.") from None
        # Another table may have played on since the folder was listed.
        vars(entry).update(vars(played))
        self._digests[entry] = digest_of(played.open().to_dict())
        return played.open()

    def _stored(self, key: str) -> PlayedGame | None:
        return _opened(self._file(key)) if signature_of(self._file(key)) else None

    def _stored_digest(self, key: str) -> str | None:
        try:
            stored = self._stored(key)
        except InputError:
            return "unreadable"  # and so never written over
        return digest_of(stored.open().to_dict()) if stored else None

    def _file(self, key: str) -> Path:
        return self._path / f"{key}.json"


def games_in(folder: Path) -> Iterator[PlayedGame]:
    """Those that can be read, replayed."""
    for path in sorted(folder.glob("*.json")):
        with suppress(InputError, OSError):
            yield _opened(path)


def write_played(entry: PlayedGame) -> dict[str, Any]:
    numbers = entry.open().numbering()
    played = _identity(entry) | {
        "result": entry.result,
        "moves": entry.moves,
        "on_board": _as_ranges({numbers[node] for node in numbers if node.index in entry.on_board}),
    }
    if entry.accuracy is not None:
        played["accuracy"] = entry.accuracy
    lesson = {"lesson": dict(entry.lesson)} if entry.lesson else {}
    return entry.open().to_dict() | {"played": played | lesson}


def _identity(entry: PlayedGame) -> dict[str, Any]:
    origin = {"split_from": entry.split_from} if entry.split_from else {}
    return {"key": entry.key, "date": entry.date.isoformat()} | origin


def read_played(data: Any) -> PlayedGame:
    played = field(data, "played", dict, "The file")
    key, result = field(played, "key", str, _PLACE), field(played, "result", str, _PLACE).lower()
    if result not in get_args(Result) or not re.fullmatch(_KEY, key):
        raise PositionError(f"{_PLACE} has a senseless key or result: {quoted((key, result))}.")
    try:
        date = datetime.fromisoformat(field(played, "date", str, _PLACE)).astimezone()
        on_board = _from_ranges(field(played, "on_board", str, _PLACE))
        number = read_number(str(data["number"])) if data.get("number") else None
    except (ValueError, TypeError, OverflowError) as error:
        raise PositionError(f"{_PLACE} cannot be read: {error}.") from None
    rules = _rules_in(json.dumps(field(data, "rules", dict, "The file")))
    moves, load = field(played, "moves", int, _PLACE), partial(Game.from_dict, data)
    entry = PlayedGame(rules, number, load, date, cast(Result, result), moves, on_board, key)
    entry.split_from = optional_field(played, "split_from", str, _PLACE)
    entry.accuracy = accuracy = played.get("accuracy")
    if accuracy is not None and not (type(accuracy) in (int, float) and 0 <= accuracy <= 1):
        raise PositionError(f"{_PLACE}: 'accuracy' must be from 0 to 1, not {quoted(accuracy)}.")
    entry.lesson = optional_field(played, "lesson", dict, _PLACE) or {}
    return entry


def holds(whole: Game, part: Game) -> bool:
    """Whether one game has every move and note of another."""
    pairs = [(whole.root, part.root)]
    for ours, theirs in pairs:
        if theirs.note not in (None, ours.note):
            return False
        for child in theirs.children:
            if not (child.move and (twin := ours.child(child.move))):
                return False
            pairs.append((twin, child))
    return whole.start == part.start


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


def _opened(path: Path) -> PlayedGame:
    played = read_played(_data_in(path))
    played.key = path.stem
    played.open()
    return played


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
