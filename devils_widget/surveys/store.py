"""A survey's results, and the file that they are appended to. See docs/formats.md."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple, cast, get_args

from ..base.errors import PositionError, quoted
from ..base.files import FilePath, as_path, decoded, naming, write_whole
from ..base.json_input import check_format, field, optional_field, parse_json
from ..engine.catalogue import title
from ..engine.deals import LAST_NUMBER
from ..engine.dict_form import read_rules, write_rules
from ..engine.rule_words import topics
from ..engine.rules import Rules
from ..solver.solve import Verdict

FORMAT, VERSION = "devils-widget survey", 1
_MOST_BYTES, _LONGEST_LINE = 500_000_000, 100_000


class Result(NamedTuple):
    number: int
    verdict: Verdict
    nodes: int
    budget: int
    moves: int | None
    """The length of the winning line."""


class SurveyFile:
    """Reading changes nothing. Raises PositionError for a damaged file, or one for other rules."""

    def __init__(self, path: FilePath, rules: Rules | None) -> None:
        self._path = as_path(path)
        self.results: dict[int, Result] = {}
        self._is_tidy = False
        with naming(path):
            data = b"" if rules and not self._path.exists() else self._bytes()
            text = decoded(data, _MOST_BYTES) if data.strip() else ""
            if rules and not text:
                self.rules = rules
                return
            self.rules = self._read(text)
            self._is_tidy = data.endswith(b"\n") and data.startswith(b'{"') and b"\r" not in data
            if rules and rules != self.rules:
                ours = topics(rules)
                differing = [
                    t.lower() for t, words in topics(self.rules).items() if words != ours[t]
                ]
                raise PositionError(
                    f"This survey is of {title(self.rules)}, whose rules differ "
                    f"({', '.join(differing)}). Give another path."
                )

    @classmethod
    def rules_in(cls, path: FilePath) -> Rules | None:
        """None if the file is no survey."""
        try:
            return cls(path, None).rules
        except (PositionError, OSError):
            return None

    def make_ready(self) -> None:
        """Start the file, or rewrite one that was cut short or saved in another encoding."""
        if not self._is_tidy:
            head = {"format": FORMAT, "version": VERSION, "rules": write_rules(self.rules)}
            write_whole(self._path, json.dumps(head) + "\n" + _lines(self.results.values()))
            self._is_tidy = True

    def append(self, results: list[Result]) -> None:
        with self._path.open("ab") as file:
            file.write(_lines(results).encode())

    def _bytes(self) -> bytes:
        if self._path.stat().st_size > _MOST_BYTES:
            raise PositionError(f"The file is too large: the limit is {_MOST_BYTES / 1e6:g} MB.")
        return self._path.read_bytes()

    def _read(self, text: str) -> Rules:
        rules, lines = None, re.split(r"\r\n?|\n", text)
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line[0] == "#" or (rules is None and line[0] not in "{["):
                continue
            try:
                if len(line) > _LONGEST_LINE:
                    raise PositionError(f"It is longer than {_LONGEST_LINE:,} characters.")
                if rules and number == len(lines) and not line.endswith("}"):
                    break  # the writer was killed here
                entry = parse_json(line)
                if rules:
                    self._add(entry)
                else:
                    check_format(entry, FORMAT, VERSION)
                    rules = read_rules(field(entry, "rules", dict, "The heading"))
            except PositionError as error:
                raise PositionError(
                    f"line {number}: {str(error).removeprefix('line 1, ')}"
                ) from None
        if rules is None:
            raise PositionError(f"This is not a {FORMAT} file: it has no heading.")
        return rules

    def _add(self, entry: dict[str, object]) -> None:
        place = "The result"
        number, verdict = str(entry.get("number")), field(entry, "verdict", str, place).lower()
        if not re.fullmatch(r"[0-9]{1,20}", number) or not 1 <= int(number) <= LAST_NUMBER:
            raise PositionError(f"{quoted(entry.get('number'))} is not a deal number.")
        if verdict not in get_args(Verdict):
            raise PositionError(f"{quoted(verdict)} is not a verdict.")
        nodes, budget = field(entry, "nodes", int, place), field(entry, "budget", int, place)
        if not 0 <= nodes <= budget < 2**62:
            raise PositionError("'nodes' must be from 0 to 'budget'.")
        moves = optional_field(entry, "moves", int, place)
        new = Result(int(number), cast(Verdict, verdict), nodes, budget, moves)
        old = self.results.get(new.number, new)
        if {old.verdict, new.verdict} == {"winnable", "unwinnable"}:
            raise PositionError(f"Deal {number} is {new.verdict} here, and {old.verdict} above.")
        self.results[new.number] = max(old, new, key=lambda r: (r.verdict != "unknown", r.budget))


def _lines(results: Iterable[Result]) -> str:
    # The number is text, as it may be too large for other readers of JSON.
    return "".join(json.dumps(r._asdict() | {"number": str(r.number)}) + "\n" for r in results)
