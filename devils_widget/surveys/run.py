"""``survey``: how often a game can be won."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import overload

from ..base.arguments import whole_number
from ..base.errors import InputError, quoted
from ..base.files import FilePath
from ..engine.catalogue import rules_for, title
from ..engine.deals import DealNumber
from ..engine.rules import Rules
from ..solver.solve import DEFAULT_MEMORY, LEAST_MEMORY
from .deal_result import FairResult, Result
from .dispatch import deal_count, distinct_deals, require_executor, stoppable
from .ledger import Ledger, file_for
from .results import PairedSurveys, Survey

DEFAULT_NODES = 10**6


@overload
def survey(
    rules: Rules | str,
    numbers: Iterable[DealNumber],
    *,
    nodes: int = ...,
    fair: bool = ...,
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
    fair: bool = ...,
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
    fair: bool = False,
    executor: Executor | None = None,
    path: FilePath | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: bool = True,
) -> Survey | PairedSurveys:
    """Solve many deals, each within ``nodes``, on every core or on the executor given.

    With ``fair``, each deal is also played by fair play, which sees no hidden card.
    With ``path``, results are stored as they arrive, and a second run resumes. A list of rules
    gives paired surveys, and then ``path`` is a folder. An interrupt returns what is done.
    Raises InputError for a bad argument, or a file made for other rules.
    """
    nodes, memory = whole_number("nodes", nodes, 1), whole_number("memory", memory, LEAST_MEMORY)
    require_executor(executor)
    if not isinstance(fair, bool):
        raise InputError(f"fair is True or False, not {quoted(fair)}.")
    deals = distinct_deals(numbers)
    if not isinstance(rules, list | tuple):
        places = [(rules_for(rules), path)]  # type: ignore[arg-type]
    elif not rules:
        raise InputError("The list of rules is empty.")
    else:
        places = [(game, file_for(game, path)) for game in [*map(rules_for, rules)]]

    runs = [_Run(Ledger(*place, nodes, memory, executor), deals, fair) for place in places]
    for run in runs:
        if not run.work(progress):
            break
    surveys = [run.outcome() for run in runs]
    return PairedSurveys(surveys) if isinstance(rules, list | tuple) else surveys[0]


class _Run:
    def __init__(self, ledger: Ledger, deals: Sequence[DealNumber], plays_fairly: bool) -> None:
        self._ledger, self._deals, self._plays_fairly = ledger, deals, plays_fairly
        self._wanted = deals if isinstance(deals, range) else set(deals)
        self._total = deal_count(deals)

    def work(self, progress: bool) -> bool:
        """False if it was stopped early."""
        ledger, total = self._ledger, self._total
        ledger.refresh()  # the file may have changed while an earlier set of rules ran
        counts = Counter[str](r.verdict for r in self._solved() if ledger.is_solved(r.number))
        games = Counter(each.won for each in self._played())

        def show() -> None:
            bar.show(
                counts.total() + games.total(),
                f"{title(ledger.rules)}, {counts.total():,} of {total:,}: "
                f"{counts['winnable']:,} won, {counts['unwinnable']:,} lost, "
                f"{counts['unknown']:,} unknown"
                + f"; fair play won {games[True]:,} of {games.total():,}"
                * bool(games),
            )

        def on_solved(results: list[Result]) -> None:
            counts.update(result.verdict for result in results)
            show()

        def on_played(results: list[FairResult]) -> None:
            games.update(result.won for result in results)
            show()

        with stoppable("survey", progress, total * (1 + self._plays_fairly)) as bar:
            ledger.solve(self._deals, on_solved)
            if self._plays_fairly:
                ledger.play(self._deals, on_played)
            return True
        return False

    def outcome(self) -> Survey:
        solved, played = self._solved(), self._played()
        done = sum(self._ledger.is_solved(result.number) for result in solved) + len(played)
        is_complete = done == self._total * (1 + self._plays_fairly)
        return Survey(self._ledger.rules, solved, is_complete, played)

    def _solved(self) -> list[Result]:
        return [each for number, each in self._ledger.results.items() if number in self._wanted]

    def _played(self) -> list[FairResult]:
        games = self._ledger.fair.values() if self._plays_fairly else ()
        return [each for each in games if each.number in self._wanted]
