"""Accuracy: what a player's choices lost, against what was at stake in them.

A choice is valued without the card that came next, so that card's luck has no part in it. It counts
by the chance at stake, so neither a hopeless stretch nor an idle choice flatters anybody.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base.steps import Steps
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Seen
from ..history.tree import Node
from ..solver.player import Player, Start
from .estimates import chance_at
from .fair_play import FairPlay, log_odds_of
from .mistakes import Turn

_IF_ALL_IS_LOST = 0.1
# In log-odds. Any choice risks a little, and no one guess of the network's may outweigh a game.
_LEAST_STAKE, _MOST_LOST = 0.1, 3.0


class Choice(NamedTuple):
    """In chance, by the network."""

    lost: float
    stake: float

    @classmethod
    def of(cls, best: float, made: float, thoughtless: float) -> "Choice":
        """From the log-odds after the hints' choice, the player's, and a thoughtless one."""
        slope = chance_at(best) * chance_at(-best)
        lost, stake = (min(max(best - each, 0), _MOST_LOST) for each in (made, thoughtless))
        return cls(slope * lost, slope * (stake + _LEAST_STAKE))


class Accuracy:
    def __init__(self) -> None:
        self._choices: dict[Turn | Node, Choice] = {}

    def figure(self, *, has_thrown_a_win_away: bool) -> float | None:
        """None if no choice has been read. A mistake counts at the cost that playouts gave it."""
        choices = [
            Choice(at.games.lead, max(at.games.lead, choice.stake))
            if isinstance(at, Turn) and at.is_mistake
            else choice
            for at, choice in self._choices.items()
        ]
        # Only the lucky reach an open ending, so one counts for nothing unless it is thrown away.
        choices += [Choice(1, 1)] * has_thrown_a_win_away
        if not (stake := sum(choice.stake for choice in choices)):
            return None
        return float(_IF_ALL_IS_LOST ** (sum(choice.lost for choice in choices) / stake))

    def read_turns(
        self,
        turns: Sequence[Turn],
        line: Sequence[Node],
        seen_at: Callable[[int], Seen],
        fair: FairPlay,
    ) -> Steps[None]:
        """A thoughtless choice turns the stock at once, or gives up if it cannot be turned."""
        choices: dict[Turn | Node, Choice] = {}
        for turn in turns:
            seen, best = seen_at(turn.first), turn.hints.trial.log_odds
            if turn.first + 1 < len(line) and turn.hints.moves and seen.legal_moves()[1:]:
                thoughtless = best - _MOST_LOST
                if seen.stock or (seen.waste and seen.redeals_left != 0):
                    thoughtless = fair.trial_after(seen, DRAW if seen.stock else REDEAL).log_odds
                choices[turn] = Choice.of(best, turn.played.log_odds, thoughtless)
                yield None
        self._choices = choices

    def read_moves(self, line: Sequence[Node]) -> Steps[None]:
        """A game that hides nothing has no turns. Each move counts; the worst sets the stake."""
        player, plan = Player(), list[Move]()
        choices: dict[Turn | Node, Choice] = {}
        for node, after in pairwise(line):
            position = node.position
            if plan[:1] != [after.move]:
                plan = player.moves_in_mind(position.seen())
            if plan and after.move and not position.safe_moves():
                odds = {}
                for move in {plan[0], after.move, *position.legal_moves(distinct=True)}:
                    odds[move] = log_odds_of(Start(position.play_unchecked(move).seen()), player)
                    yield None
                choices[node] = Choice.of(odds[plan[0]], odds[after.move], min(odds.values()))
            plan = plan[1:] if plan[:1] == [after.move] else []
        self._choices = choices
