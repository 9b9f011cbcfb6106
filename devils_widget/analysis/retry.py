"""Another try at a mistake, judged as the review judged the move itself."""

from collections.abc import Sequence
from typing import NamedTuple

from ..base.steps import Steps
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Seen
from ..history.tree import Node
from ..solver.solve import solving
from .chances import is_idle
from .fair_play import FairPlay, Trial, ends_turn, named, play_up_to
from .findings import Mistake
from .mistakes import LEAST_COST

_GAMES_A_ROUND, _MOST_GAMES, _RISK = 4, 160, 0.05
_NODES = 1_000_000
GO_ON = "That leaves the choice open. Go on."


class Ruling(NamedTuple):
    is_good: bool | None
    """None if it could not be told."""
    words: str


class Retry:
    """``node`` is the one before the mistake. Nothing that it says gives the better move away."""

    def __init__(self, node: Node, mistake: Mistake) -> None:
        self.node, self.mistake = node, mistake
        self.seen = Seen.of(node.position, has_redealt=REDEAL in node.moves)
        self._rulings: dict[tuple[Move, ...], Ruling] = {}

    @property
    def prompt(self) -> str:
        mistake = self.mistake
        played = named(self.node.position, mistake.move, [mistake.better])
        verdict = "was a mistake" if mistake.is_proved else "is doubtful"
        return f"Move {mistake.depth + 1}, {played}, {verdict}. Find a better move."

    def try_in(self, moves: Sequence[Move]) -> tuple[Move, ...] | None:
        """The moves up to the first that settles something; None if none does.

        A safe move, or one that can be taken straight back, only puts the choice off.
        """
        position, choices = self.node.position, (self.mistake.better, self.mistake.move)
        known = {position.play_unchecked(move).key for move in choices}
        for index, move in enumerate(moves):
            after = position.play_unchecked(move)
            waits = move in position.safe_moves() or is_idle(position, [move])
            if after.key in known or after.is_won or ends_turn(position, move) or not waits:
                return tuple(moves[: index + 1])
            position = after
        return None

    def judging(self, moves: tuple[Move, ...]) -> Steps[Ruling]:
        """Of what ``try_in`` gave."""
        if moves not in self._rulings:
            self._rulings[moves] = yield from self._judge(moves)
        return self._rulings[moves]

    def _judge(self, moves: tuple[Move, ...]) -> Steps[Ruling]:
        start = reached = self.node.position
        for move in moves:
            reached = reached.play_unchecked(move)
        if reached.key == start.play_unchecked(self.mistake.better).key:
            return Ruling(True, "Yes, that is the better move.")
        if reached.key == start.play_unchecked(self.mistake.move).key:
            return Ruling(False, "That is what was played in the game.")
        if self.mistake.cost is None or self.seen.hides_nothing:
            solution = yield from solving(reached, nodes=_NODES)
            return {
                "winnable": Ruling(True, "Yes, that is as good: the game can still be won."),
                "unwinnable": Ruling(False, "That loses too: a complete search found no win."),
                "unknown": Ruling(None, "The solver could not tell whether that wins."),
            }[solution.verdict]
        fair, seen = FairPlay(seed=0), self.seen
        best = yield from fair.plan_with(seen, self.mistake.better)
        for move in moves[:-1]:
            seen = seen.play(move)
        tried = yield from fair.plan_with(seen, moves[-1])
        after = Seen.of(reached, has_redealt=REDEAL in (*self.node.moves, *moves))
        shows_no_card = moves[-1] in (DRAW, REDEAL) and len(after.unseen) == len(seen.unseen)
        if shows_no_card and tried.trial is not best.trial:  # a review looks on a turn too
            tried = yield from fair.plan(after)
        if tried.trial is best.trial:
            return Ruling(True, "Yes, that is as good: it leads to the same board.")
        return (yield from self._compare(best.trial, tried.trial, self.mistake.cost))

    def _compare(self, best: Trial, tried: Trial, cost: float) -> Steps[Ruling]:
        """Where noise leaves it open, a try is good if it wins back half of what was lost."""
        allowed = max(LEAST_COST, cost / 2)
        for played in range(_GAMES_A_ROUND, _MOST_GAMES + 1, _GAMES_A_ROUND):
            yield from play_up_to(played, best, tried)
            games = best.against(tried)
            if games.is_beyond_noise(_RISK) and games.lead >= LEAST_COST:
                allowed = LEAST_COST
                break
            if games.odds_of_a_lead(2 * LEAST_COST) < _RISK:
                break
        counts = (
            f"it won {sum(tried.wins)} of {played} reshuffles, and the better move {sum(best.wins)}"
        )
        if games.lead < allowed:
            return Ruling(True, f"Yes, that is about as good: {counts}.")
        return Ruling(False, f"That is not as good: {counts}.")
