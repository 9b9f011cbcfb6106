"""``survey``: how often a game can be won."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain
from pathlib import Path
from typing import overload

from ..base.arguments import whole_number
from ..base.errors import InputError
from ..base.files import FilePath, as_path
from ..base.progress import ProgressBar
from ..engine.catalogue import rules_for, title
from ..engine.deals import DealNumber
from ..engine.rule_words import topics
from ..engine.rules import Rules
from ..solver.solve import DEFAULT_MEMORY, LEAST_MEMORY
from .deal_result import Result, solve_batch
from .dispatch import Dispatcher, deal_count, distinct_deals, require_executor, stoppable
from .results import PairedSurveys, Survey
from .store import SurveyFile

DEFAULT_NODES = 10**6


@overload
def survey(
    rules: Rules | str,
    numbers: Iterable[DealNumber],
    *,
    nodes: int = ...,
    executor: Executor | None = ...,
    path: FilePath | None = ...,
    memory: int = ...,
    progress: bool = ...,
) -> Survey: ...
@overload
def survey(
    rules: list[Rules | str] | list[Rules] | list[str] | tuple[Rules | str, ...],
    numbers: Iterable[DealNumber],
    *,
    nodes: int = ...,
    executor: Executor | None = ...,
    path: FilePath | None = ...,
    memory: int = ...,
    progress: bool = ...,
) -> PairedSurveys: ...
def survey(
    rules: Rules | str | Sequence[Rules | str],
    numbers: Iterable[DealNumber],
    *,
    nodes: int = DEFAULT_NODES,
    executor: Executor | None = None,
    path: FilePath | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: bool = True,
) -> Survey | PairedSurveys:
    """Solve many deals, each within ``nodes``, on every core or on the executor given.

    With ``path``, results are stored as they arrive, and a second run resumes. A list of rules
    gives paired surveys, and then ``path`` is a folder. An interrupt returns what is done.
    Raises InputError for a bad argument, or a file made for other rules.
    """
    nodes, memory = whole_number("nodes", nodes, 1), whole_number("memory", memory, LEAST_MEMORY)
    require_executor(executor)
    deals = distinct_deals(numbers)
    if not isinstance(rules, list | tuple):
        runs = [_Run(rules_for(rules), deals, nodes, memory, path)]  # type: ignore[arg-type]
    elif not rules:
        raise InputError("The list of rules is empty.")
    else:
        games = [rules_for(each) for each in rules]
        runs = [_Run(game, deals, nodes, memory, _file_for(game, path)) for game in games]

    for run in runs:
        if not run.work(executor, progress):
            break
    surveys = [run.outcome() for run in runs]
    return PairedSurveys(surveys) if isinstance(rules, list | tuple) else surveys[0]


def _file_for(rules: Rules, folder: FilePath | None) -> Path | None:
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
    # A file is found by the rules that it holds, so these names may change between releases.
    for path in sorted(as_path(folder).glob("*.jsonl")):
        if SurveyFile.rules_in(path) == rules:
            return path
    digest = hashlib.sha256(repr(topics(rules)).encode()).hexdigest()[:8]
    return as_path(folder) / f"{name}-{digest}.jsonl"


class _Run:
    def __init__(
        self,
        rules: Rules,
        deals: Sequence[DealNumber],
        nodes: int,
        memory: int,
        path: FilePath | None,
    ) -> None:
        self._rules, self._deals, self._nodes, self._memory = rules, deals, nodes, memory
        self._total = deal_count(deals)
        self._file = None if path is None else SurveyFile(path, rules)
        self._results: dict[DealNumber, Result] = {}
        self._counts = Counter[str]()
        self._resume()

    def work(self, executor: Executor | None, progress: bool) -> bool:
        """False if it was stopped early."""

        def take(results: list[Result]) -> None:
            if self._file:
                self._file.append(results)
            self._results.update((result.number, result) for result in results)
            self._counts.update(result.verdict for result in results)
            self._show(bar)

        self._resume()  # the file may have changed while an earlier set of rules ran
        to_do = self._to_do()
        if (first := next(to_do, None)) is None:
            return True
        if self._file:
            self._file.make_ready()
        with stoppable("survey", progress, self._total) as bar:
            self._show(bar)
            settings = self._nodes, self._memory
            dispatcher = Dispatcher[DealNumber, Result](solve_batch, self._rules, settings, take)
            dispatcher.run(chain([first], to_do), executor)
            return True
        return False

    def outcome(self) -> Survey:
        done = sum(map(self._is_final, self._results.values()))
        return Survey(self._rules, self._results.values(), is_complete=done == self._total)

    def _resume(self) -> None:
        if self._file:
            self._file.refresh()
            wanted = self._deals if isinstance(self._deals, range) else set(self._deals)
            self._results = {n: each for n, each in self._file.results.items() if n in wanted}
            self._counts = Counter(r.verdict for r in self._results.values() if self._is_final(r))

    def _is_final(self, result: Result) -> bool:
        return result.is_final(self._nodes, self._memory)

    def _to_do(self) -> Iterator[DealNumber]:
        results = self._results
        return (n for n in self._deals if n not in results or not self._is_final(results[n]))

    def _show(self, bar: ProgressBar) -> None:
        counts = self._counts
        bar.show(
            counts.total(),
            f"{title(self._rules)}, {counts.total():,} of {self._total:,}: "
            f"{counts['winnable']:,} won, {counts['unwinnable']:,} lost, "
            f"{counts['unknown']:,} unknown",
        )
