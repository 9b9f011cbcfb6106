"""A file that results are appended to as they arrive, one to a line. See docs/formats.md."""

import hashlib
import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Generic, TypeVar

from ..base.errors import InputError, PositionError, quoted
from ..base.files import FilePath, as_path, decoded, locked, naming, write_whole
from ..base.json_faults import other_kind_of_file, why_no_object, why_other_format
from ..base.json_input import check_format, field, parse_json
from ..engine.catalogue import title
from ..engine.deals import DealNumber, read_number
from ..engine.dict_form import read_rules, write_rules
from ..engine.rule_words import topics
from ..engine.rules import Rules

_MOST_BYTES, _LONGEST_LINE = 500_000_000, 100_000
_START_BYTES = 16_000  # enough for any heading
_LOCK_SECONDS = 600  # another run may be reading a very large file

Key = TypeVar("Key")
Outcome = TypeVar("Outcome")


class ResultFile(ABC, Generic[Key, Outcome]):
    """Reading changes nothing. Raises PositionError for a damaged file, or one for other rules.

    Other runs may be using the file, so each write is locked, and trusts no earlier read.
    """

    KIND: ClassVar[str]
    VERSION: ClassVar[int]

    def __init__(self, path: FilePath, rules: Rules | None) -> None:
        self._path, self._wanted = as_path(path), rules
        self._format = f"devils-widget {self.KIND}"
        self.rules: Rules
        self.results: dict[Key, Outcome] = {}
        self._digest: bytes | None = None
        self._start = b""  # of the file, when it was last made ready
        self.refresh()

    @classmethod
    def rules_in(cls, path: FilePath) -> Rules | None:
        """None if the file is of another kind."""
        try:
            return cls(path, None).rules
        except (PositionError, OSError):
            return None

    def refresh(self) -> None:
        """Take in what others have written since the last look."""
        self._take_in(self._bytes())

    def make_ready(self) -> None:
        """Start the file, or rewrite one that was cut short or saved in another encoding."""
        with locked(self._path, _LOCK_SECONDS):
            self._take_in(data := self._bytes())
            text = _finished_lines(decoded(data, _MOST_BYTES))
            if not text.strip():
                head = {
                    "format": self._format,
                    "version": self.VERSION,
                    "rules": write_rules(self.rules),
                }
                text = json.dumps(head) + "\n" + self._lines(self.results.values())
            if (tidy := text.encode()) != data:
                write_whole(self._path, text)
            self._start = tidy[:_START_BYTES]

    def append(self, results: list[Outcome]) -> None:
        with locked(self._path, _LOCK_SECONDS):
            if not self.is_ready():
                self.make_ready()
            with self._path.open("ab") as file:
                file.write(self._lines(results).encode())
        for result in results:
            self._keep(result)

    def is_ready(self) -> bool:
        """Whether it is still the same file, and its last writer finished a line."""
        if not (self._start and self._path.exists()):
            return False
        with self._path.open("rb") as file:
            if file.read(len(self._start)) != self._start:
                return False
            file.seek(-1, os.SEEK_END)
            return file.read() == b"\n"

    def _bytes(self) -> bytes:
        if self._path.is_dir():
            example = self._path / f"{self.KIND}.jsonl"
            raise PositionError(
                f"{self._path} is a folder, and one {self.KIND} is kept in a file. "
                f"Give the path of a file, such as {example}."
            )
        if self._path.parent.is_file():
            raise PositionError(
                f"{self._path.parent} is a file, so {self._path.name} cannot be kept in it. "
                "Give a path in a folder."
            )
        if self._wanted and not self._path.exists():
            return b""
        if self._path.stat().st_size > _MOST_BYTES:
            raise PositionError(
                f"{self._path}: The file is too large: the limit is {_MOST_BYTES / 1e6:g} MB."
            )
        return self._path.read_bytes()

    def _take_in(self, data: bytes) -> None:
        if (digest := hashlib.sha256(data).digest()) == self._digest:
            return
        with naming(self._path):
            text = decoded(data, _MOST_BYTES)
            self.rules = self._wanted if self._wanted and not text.strip() else self._read(text)
        self._digest = digest

    def _read(self, text: str) -> Rules:
        rules = None
        for number, line in enumerate(re.split(r"\r\n?|\n", _finished_lines(text)), 1):
            line = line.strip()
            if not line or line[0] == "#" or (rules is None and line[0] not in "{["):
                continue
            if rules is None:
                self.rules = rules = self._heading(line, number, text)
            else:
                with _on_line(number):
                    self._add(_parsed(line))
        if rules is None:
            raise PositionError(
                _why_another_kind(text, self._format)
                or f"This is not a {self._format} file: it has no heading. Give another path."
            )
        return rules

    def _heading(self, line: str, number: DealNumber, text: str) -> Rules:
        if self._format not in line.lower() and (reason := _why_another_kind(text, self._format)):
            raise PositionError(reason)
        with _on_line(number):
            check_format(entry := _parsed(line), self._format, self.VERSION)
            rules = read_rules(field(entry, "rules", dict, "The heading"))
        if self._wanted and self._wanted != rules:
            ours = topics(self._wanted)
            differing = [t.lower() for t, words in topics(rules).items() if words != ours[t]]
            raise PositionError(
                f"This {self.KIND} is of {title(rules)}, whose rules differ "
                f"({', '.join(differing)}). Give another path."
            )
        return rules

    def _lines(self, results: Iterable[Outcome]) -> str:
        return "".join(json.dumps(self._entry(result)) + "\n" for result in results)

    @abstractmethod
    def _entry(self, result: Outcome) -> dict[str, object]:
        """What its line holds."""

    @abstractmethod
    def _add(self, entry: dict[str, object]) -> None:
        """Read a line's entry and keep it. Raises PositionError."""

    @abstractmethod
    def _keep(self, new: Outcome) -> None:
        """Put it among the results, unless a better one is there."""


def number_in(entry: dict[str, object]) -> DealNumber:
    """A deal number is written as text, as it may be too large for other readers of JSON."""
    try:
        return read_number(str(entry.get("number")))
    except InputError:
        raise PositionError(f"{quoted(entry.get('number'))} is not a deal number.") from None


def _parsed(line: str) -> Any:
    if len(line) > _LONGEST_LINE:
        raise PositionError(f"It is longer than {_LONGEST_LINE:,} characters.")
    return parse_json(line)


@contextmanager
def _on_line(number: DealNumber) -> Iterator[None]:
    try:
        yield
    except PositionError as error:
        raise PositionError(f"line {number}: {str(error).removeprefix('line 1, ')}") from None


def _finished_lines(text: str) -> str:
    """With a line end at the end, and without a last result whose writer was killed."""
    start = max(text.rfind("\n"), text.rfind("\r")) + 1
    last = text[start:].strip()
    is_cut = not (last.endswith("}") or last.startswith("#")) and "{" in text[:start]
    text = text[:start] if is_cut else text
    return text if text.endswith("\n") else text + "\n"


def _why_another_kind(text: str, wanted: str) -> str | None:
    """What a file is that was chosen by mistake, if that can be told."""
    if not text.strip():
        return why_no_object(text)
    with suppress(PositionError):
        whole = parse_json(text)
        is_lone_result = "number" in whole and "format" not in whole
        if whole.get("format") != wanted and not is_lone_result:
            return why_other_format(whole, wanted)
    return other_kind_of_file(text)
