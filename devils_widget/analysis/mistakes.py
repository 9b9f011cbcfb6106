"""Finding the turns that were worse than fair play's, and the move in each that did the harm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..base.steps import Steps
from .estimates import Comparison
from .fair_play import Plan, Trial, play_up_to

RISK = 0.1
"""That a game has any turn called a mistake which was in truth no worse than fair play's."""

LEAST_COST = 0.05
_GAMES_A_ROUND, _MOST_GAMES, _GAMES_TO_BLAME = 4, 400, 64
_SOONER = 1_000.0  # for a fall from a certain win to a certain loss


@dataclass(eq=False)
class Turn:
    """The moves from one new card to the next, as the player made them and as hints would have."""

    first: int
    last: int
    """The depth before the move that ends the turn, or the depth at which the line ends."""
    hints: Plan
    played: Trial
    blamed: tuple[int, Plan] | None = None
    """Of a mistake: the depth before the move that did the harm, and what hints do there."""

    @property
    def games(self) -> Comparison:
        return self.hints.trial.against(self.played)

    @property
    def is_mistake(self) -> bool:
        return self.blamed is not None and self.games.lead >= LEAST_COST


def hunt(
    turns: Sequence[Turn], cost: float, odds: float, blame: Callable[[Turn], Steps[None]]
) -> Steps[None]:
    """Play on at whichever turn looks most as if it cost so much, until each is shown to be a
    mistake, or the odds of that cost have fallen this low.
    """
    differing = [turn for turn in turns if turn.played is not turn.hints.trial]
    unblamed = (turn for turn in differing if not turn.blamed)
    suspects = {turn: _evidence(turn)[0].odds_of_a_lead(cost) for turn in unblamed}
    # Time may run out, so a turn after which the chance fell is looked at sooner.
    falls = {turn: _fall(turn, following) for turn, following in pairwise(turns)}
    while suspects := {turn: its_odds for turn, its_odds in suspects.items() if its_odds >= odds}:
        turn = max(suspects, key=lambda each: suspects[each] * _SOONER ** falls.get(each, 0))
        games, trials = _evidence(turn)
        yield from play_up_to(games.games + _GAMES_A_ROUND, *trials)
        games = _evidence(turn)[0]
        suspects[turn] = games.odds_of_a_lead(cost)
        if games.is_beyond_noise(RISK / len(differing)):
            del suspects[turn]
            yield from blame(turn)
        elif games.games >= _MOST_GAMES:
            del suspects[turn]


def _fall(turn: Turn, following: Turn) -> float:
    return max(turn.hints.trial.against(following.hints.trial).lead, 0)


def _evidence(turn: Turn) -> tuple[Comparison, list[Trial]]:
    """The games so far, and the trials that need more.

    While the hints always lose, or the player always wins, the other side need not be played.
    """
    best, made = turn.hints.trial, turn.played
    if not any(best.wins):
        return Comparison(len(best.wins), 0, 0), [best]
    if all(best.wins) and all(made.wins):
        return Comparison(len(made.wins), 0, 0), [made]
    return turn.games, [best, made]


def find_the_harm(turn: Turn, plans: Sequence[Plan]) -> Steps[None]:
    """Bisect for the move after which fair play does more like the player than like the hints.

    ``plans`` are those of the hints at each depth of the turn. A move that they would take back,
    or that only changes the order of their plan, leaves the trial as it was, and is never blamed.
    """
    trials = [*(plan.trial for plan in plans), turn.played]
    games = max(turn.games.games, _GAMES_TO_BLAME)
    sound, harmed = 0, len(trials) - 1
    while True:
        sound = max(index for index in range(harmed) if trials[index] is trials[sound])
        harmed = trials.index(trials[harmed], sound + 1)
        turn.blamed = (turn.first + sound, plans[sound]) if plans[sound].moves else None
        if harmed == sound + 1:
            return
        middle = (sound + harmed) // 2
        yield from play_up_to(games, trials[0], trials[middle], turn.played)
        best, here, worst = (sum(trials[index].wins[:games]) for index in (0, middle, -1))
        sound, harmed = (middle, harmed) if 2 * here > best + worst else (sound, middle)
