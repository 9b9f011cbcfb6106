"""How the same deals went under several sets of rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...analysis.paired import AS_OUTCOME, Outcomes, carried_over
from ...engine.deals import DealNumber
from ...engine.rules import Rules
from ...surveys.ledger import Ledger


class Findings(NamedTuple):
    """Under one set of rules, deal by deal."""

    winnable: Outcomes
    kilonodes: Sequence[int | None]
    """What the solver spent. None where it was not asked."""
    fair_wins: Sequence[int]
    """The length of fair play's win, or 0 if it lost."""

    @property
    def won_fairly(self) -> list[bool]:
        return [*map(bool, self.fair_wins)]


class Evidence:
    """``winnable`` is what the solver found, and all that follows from it."""

    def __init__(self, numbers: Sequence[DealNumber], found: Mapping[Rules, Findings]) -> None:
        self.numbers, self.found = [*numbers], found
        self.winnable = carried_over({rules: each.winnable for rules, each in found.items()})

    @classmethod
    def of(cls, numbers: Sequence[DealNumber], ledgers: Sequence[Ledger]) -> "Evidence":
        """Fair play must have played all these deals."""

        def findings(ledger: Ledger) -> Findings:
            results, games = map(ledger.results.get, numbers), (ledger.fair[n] for n in numbers)
            return Findings(
                verdicts_on(numbers, ledger),
                [result.nodes // 1000 if result else None for result in results],
                [game.moves * game.won for game in games],
            )

        return cls(numbers, {each.rules: findings(each) for each in ledgers})


def verdicts_on(numbers: Sequence[DealNumber], ledger: Ledger) -> Outcomes:
    return [AS_OUTCOME[r.verdict] if r else None for r in map(ledger.results.get, numbers)]
