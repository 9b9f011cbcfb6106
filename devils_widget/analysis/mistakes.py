"""Finding the turns that were worse than fair play's, and the move in each that did the harm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..base.steps import Steps
from .estimates import Comparison, chance_at, odds_lost
from .fair_play import Plan, Trial, play_up_to

RISK = 0.1
"""That a game has any turn called a mistake which was in truth no worse than fair play's."""

LEAST_COST = 0.05
_LEAST_DOUBT, _DOUBTFUL_ODDS = 0.03, 0.25
_GAMES_A_GUESS = 40  # the network's guess at a cost counts for so many games
_LEAST_SUSPICION, _LEAST_SLIP = 0.01, 0.005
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
    doubted: tuple[int, Plan] | None = None
    """The same by the network alone, of a turn that has looked doubtful."""

    @property
    def games(self) -> Comparison:
        return self.hints.trial.against(self.played)

    @property
    def is_mistake(self) -> bool:
        return self.blamed is not None and self.games.lead >= LEAST_COST

    @property
    def suspicion(self) -> float:
        """By the network alone, and so the same whatever games are played."""
        cost = chance_at(self.hints.trial.log_odds) - chance_at(self.played.log_odds)
        return _LEAST_SUSPICION + max(cost, 0)

    @property
    def guessed_cost(self) -> float:
        """The network's loss in the odds, taken from the chance that the games suggest."""
        best, kept = self.hints.trial.likely, 1 - self.odds_lost
        return min(best - best * kept / (best * kept + 1 - best), 1 - self.played.likely)

    @property
    def odds_lost(self) -> float:
        return odds_lost(self.hints.trial.log_odds, self.played.log_odds)

    @property
    def likely_cost(self) -> float:
        """By the games and the network together."""
        games, ahead, behind = self.games
        return (ahead - behind + _GAMES_A_GUESS * self.guessed_cost) / (games + _GAMES_A_GUESS)

    @property
    def is_doubtful(self) -> bool:
        """It looks costly, and the games have neither proved that nor spoken against it."""
        looks_costly = self.likely_cost >= _LEAST_DOUBT or self.odds_lost >= _DOUBTFUL_ODDS
        return looks_costly and self.games.lead >= 0 and not self.is_mistake


def hunt(
    turns: Sequence[Turn], cost: float, odds: float, blame: Callable[[Turn], Steps[None]]
) -> Steps[None]:
    """Play on at whichever turn looks most as if it cost so much, until each is shown to be a
    mistake, or the odds of that cost have fallen this low.
    """
    differing = [turn for turn in turns if turn.played is not turn.hints.trial]
    unblamed = (turn for turn in differing if not turn.blamed)
    suspects = {turn: _evidence(turn)[0].odds_of_a_lead(cost) for turn in unblamed}
    # The shares of the risk are fixed before any game is played, or the test would not hold.
    risk = RISK / (sum(turn.suspicion for turn in differing) or 1)
    # Time may run out, so a turn comes sooner if the network dislikes it, or the chance then fell.
    falls = {turn: _fall(turn, following) for turn, following in pairwise(turns)}
    haste = {
        turn: (_LEAST_SUSPICION + turn.guessed_cost) ** 2 * _SOONER ** falls.get(turn, 0)
        for turn in differing
    }
    while suspects := {turn: its_odds for turn, its_odds in suspects.items() if its_odds >= odds}:
        turn = max(suspects, key=lambda each: suspects[each] * haste[each])
        games, trials = _evidence(turn)
        yield from play_up_to(games.games + _GAMES_A_ROUND, *trials)
        games = _evidence(turn)[0]
        suspects[turn] = games.odds_of_a_lead(cost)
        if games.is_beyond_noise(risk * turn.suspicion):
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


def small_losses(turns: Sequence[Turn]) -> tuple[int, float | None]:
    """How many turns look worse without being mistakes, and what they cost in all.

    No one of them has games enough. So the network's guesses are added up, and scaled to fit all
    their games together. The cost is None if those games do not show a loss.
    """
    slips = [turn for turn in turns if turn.guessed_cost >= _LEAST_SLIP and not turn.is_mistake]
    pooled = Comparison(*map(sum, zip((0, 0, 0), *(turn.games for turn in slips), strict=True)))
    if not pooled.is_beyond_noise(RISK):
        return len(slips), None
    scale = (pooled.ahead - pooled.behind) / sum(t.guessed_cost * t.games.games for t in slips)
    return len(slips), scale * sum(turn.guessed_cost for turn in slips)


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
