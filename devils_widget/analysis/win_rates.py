"""Which of deals 1, 2, 3 and so on the solver and fair play win, for a game and a change to it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..base.steps import Progress, Steps, reporting, within
from ..engine.deals import deal
from ..engine.rules import Rules
from ..solver.player import Player, as_dealt
from ..solver.solve import solving
from .paired import AS_OUTCOME, Outcomes, carried_over

MOST_DEALS = 200
_FAIR_GAMES_A_DEAL = 5  # fair play is about that much quicker than the solver
_NODES_A_DEAL = 200_000
_SHOWN_EVERY, _MOST_SECONDS = 0.5, 90
_MOST_KEPT = 200

_Found = dict[Rules, tuple[bool | None, ...]]
# So that going back to earlier rules carries on where it left off.
_solved: _Found = {}
_played: _Found = {}


class Tried(NamedTuple):
    """Each has the same deals under both sets of rules."""

    winnable: Mapping[Rules, Outcomes]
    won_fairly: Mapping[Rules, Outcomes]


def tried_so_far(start: Rules, changed: Rules) -> Tried:
    def under_both(found: _Found) -> _Found:
        outcomes = {rules: found.get(rules, ()) for rules in (start, changed)}
        deals = min(map(len, outcomes.values()))
        return {rules: its[:deals] for rules, its in outcomes.items()}

    return Tried(carried_over(under_both(_solved)), under_both(_played))


def measuring(start: Rules, changed: Rules) -> Steps[None]:
    """Add to ``tried_so_far``, with a report whenever there is more to show."""

    def catching_up(
        found: _Found, deals: int, find: Callable[..., Steps[bool | None]]
    ) -> Steps[None]:
        for rules in (start, changed):
            while len(earlier := found.get(rules, ())) < deals:
                outcome = yield from find(rules, len(earlier) + 1)
                if found.get(rules, ()) == earlier:  # or else another lab has counted it meanwhile
                    found[rules] = *earlier, outcome
                if len(found) > _MOST_KEPT:
                    found.pop(next(iter(found)), None)
                yield None

    def work() -> Steps[None]:
        for deals in range(1, MOST_DEALS + 1):
            yield from catching_up(_played, _FAIR_GAMES_A_DEAL * deals, _is_won_fairly)
            yield from catching_up(_solved, deals, _is_winnable)

    limited = within(_MOST_SECONDS, work())
    return reporting(limited, lambda _: Progress(), first=_SHOWN_EVERY, every=_SHOWN_EVERY)


def _is_won_fairly(rules: Rules, number: int) -> Steps[bool | None]:
    return (yield from Player().play_out(*as_dealt(deal(rules, number)))).is_won


def _is_winnable(rules: Rules, number: int) -> Steps[bool | None]:
    return AS_OUTCOME[(yield from solving(deal(rules, number), nodes=_NODES_A_DEAL)).verdict]
