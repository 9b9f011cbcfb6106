"""What is known of the deals of one game, and the work that adds to it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from ..base.errors import InputError
from ..base.files import FilePath, as_path
from ..engine.deals import DealNumber
from ..engine.rule_words import topics
from ..engine.rules import Rules
from ..solver.player import PLAYER_VERSION
from .deal_result import FairResult, Result, play_batch, solve_batch
from .dispatch import Batch, Dispatcher
from .store import SurveyFile

_Found = TypeVar("_Found", Result, FairResult)
_Listener = Callable[[list[_Found]], None] | None


class Ledger:
    """With a path, it starts from that file, and stores each result there as it arrives."""

    def __init__(
        self,
        rules: Rules,
        path: FilePath | None,
        nodes: int,
        memory: int,
        executor: Executor | None,
    ) -> None:
        self.rules = rules
        self.results: dict[DealNumber, Result] = {}
        self.fair: dict[DealNumber, FairResult] = {}
        self._limits, self._executor = (nodes, memory), executor
        self._file = None if path is None else SurveyFile(path, rules)
        self.refresh()

    def refresh(self) -> None:
        """Take in what others have stored since."""
        if self._file:
            self._file.refresh()
            self.results, self.fair = self._file.solved(), self._file.played(PLAYER_VERSION)

    def is_solved(self, number: DealNumber) -> bool:
        """Whether the solver has nothing to add, within these limits."""
        return number in self.results and self.results[number].is_final(*self._limits)

    def solve(self, deals: Iterable[DealNumber], tell: _Listener[Result] = None) -> None:
        to_do = (number for number in deals if not self.is_solved(number))
        self._add(to_do, solve_batch, self._limits, self.results, tell)

    def play(self, deals: Iterable[DealNumber], tell: _Listener[FairResult] = None) -> None:
        to_do = (number for number in deals if number not in self.fair)
        self._add(to_do, play_batch, (), self.fair, tell)

    def _add(
        self,
        to_do: Iterator[DealNumber],
        work: Callable[..., Batch[_Found]],
        settings: tuple[Any, ...],
        known: dict[DealNumber, _Found],
        tell: _Listener[_Found],
    ) -> None:
        def take(results: list[_Found]) -> None:
            if self._file:
                self._file.append([*results])
            known.update((result.number, result) for result in results)
            if tell:
                tell(results)

        if (first := next(to_do, None)) is None:
            return
        if self._file and not self._file.is_ready():
            self._file.make_ready()
        if tell:
            tell([])  # so that a bar shows before the first result
        dispatcher = Dispatcher[DealNumber, _Found](work, self.rules, settings, take)
        dispatcher.run(chain([first], to_do), self._executor)


def file_for(rules: Rules, folder: FilePath | None) -> Path | None:
    """Where a folder of surveys keeps these rules."""
    if folder is None:
        return None
    try:
        as_path(folder).mkdir(exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            f"A list of rules needs a folder, to keep a file for each, and {folder} is a file or "
            "lies within one. Give the path of a folder, which is made if it is missing."
        ) from None
    name = "-".join(re.findall(r"[a-z0-9]+", rules.name.lower()))[:60]
    digest = hashlib.sha256(repr(topics(rules)).encode()).hexdigest()[:8]
    usual = as_path(folder) / f"{name}-{digest}.jsonl"
    # A file is found by the rules that it holds, so these names may change between releases.
    others = [] if usual.exists() else sorted(as_path(folder).glob("*.jsonl"))
    return next((path for path in others if SurveyFile.rules_in(path) == rules), usual)
