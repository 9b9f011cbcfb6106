"""What each rule is worth. A ``plan`` names the rules to survey, and ``evidence`` is what is found.

``results`` turns that into rows and a chart, and ``witness`` shows a deal that a rule decides.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from ...analysis.paired import carried_over
from ...base.arguments import whole_number
from ...base.errors import InputError
from ...base.files import FilePath
from ...engine.catalogue import rules_for
from ...engine.deals import DealNumber
from ...engine.rules import Rules
from ...solver.solve import DEFAULT_MEMORY, LEAST_MEMORY
from ...surveys.dispatch import deal_count, distinct_deals, require_executor, stoppable
from ...surveys.ledger import Ledger, file_for
from .evidence import Evidence, verdicts_on
from .plan import Plan
from .results import Effects
from .stored import STORED_GAMES, stored_evidence

__all__ = ["Effects", "effects"]

DEFAULT_DEALS, DEFAULT_NODES = range(1, 201), 200_000
_FIRST_ROUND = 4


def effects(
    a: Rules | str,
    b: Rules | str,
    numbers: Iterable[DealNumber] | None = None,
    *,
    nodes: int | None = None,
    executor: Executor | None = None,
    path: FilePath | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: bool = True,
) -> Effects:
    """For each rule in which ``b`` differs: its worth when put into ``a``, and within ``b``.

    It surveys deals 1 to 200 at 200,000 nodes, unless told otherwise. ``path`` is a folder, from
    which a second run resumes. An interrupt returns the deals that are done under all the rules.
    For Forty Devils and Demons and Thieves, with no ``numbers``, ``nodes`` or ``path``, it gives
    the survey that comes with the package. Raises InputError for a bad argument.
    """
    plan = Plan(rules_for(a), rules_for(b))
    require_executor(executor)
    memory = whole_number("memory", memory, LEAST_MEMORY)
    if {plan.a, plan.b} == {*STORED_GAMES} and numbers is None and nodes is None and path is None:
        return Effects(plan, stored_evidence())
    nodes = whole_number("nodes", DEFAULT_NODES if nodes is None else nodes, 1)
    deals = distinct_deals(DEFAULT_DEALS if numbers is None else numbers)
    if not deals:
        raise InputError("numbers lists no deal. Try range(1, 201).")
    ledgers = [Ledger(each, file_for(each, path), nodes, memory, executor) for each in plan.games]
    done: list[DealNumber] = []
    total, chart = deal_count(deals), _LiveChart(progress)

    def so_far() -> Effects:
        return Effects(plan, Evidence.of(done, ledgers), is_complete=len(done) == total)

    with stoppable("survey", progress, total) as bar, closing(chart):
        while batch := deals[len(done) : len(done) + max(_FIRST_ROUND, len(done) // 3)]:
            for share in _surveying(ledgers, batch):
                words = f"{len(done):,} of {total:,} deals, under {len(ledgers)} sets of rules"
                bar.show(len(done) + share * len(batch), words)
            done += batch
            chart.show(so_far)
        bar.show(total, f"{total:,} deals, under {len(ledgers)} sets of rules")
    return so_far()


def _surveying(ledgers: Sequence[Ledger], deals: Sequence[DealNumber]) -> Iterator[float]:
    """Yields the share that is done. The solver is spared each deal that logic has decided."""
    for index, ledger in enumerate(ledgers):
        yield index / len(ledgers)
        known = carried_over({each.rules: verdicts_on(deals, each) for each in ledgers})[
            ledger.rules
        ]
        ledger.solve(n for n, is_won in zip(deals, known, strict=True) if is_won is None)
        ledger.play(deals)


class _LiveChart:
    """In a notebook, the chart as it stands. It makes way for the finished one."""

    def __init__(self, wanted: bool) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self._is_wanted = wanted and hasattr(shell, "kernel")
        self._output: Any = None

    def show(self, so_far: Callable[[], Effects]) -> None:
        if not self._is_wanted:
            return
        if self._output:
            self._output.update(so_far().plot())
        else:
            from IPython.display import display

            self._output = display(so_far().plot(), display_id=True)  # type: ignore[no-untyped-call]

    def close(self) -> None:
        if self._output:
            self._output.update({"text/plain": ""}, raw=True)
