"""Accuracy: the share that a player kept of the odds that were at stake.

A choice is valued without the card that came next, so that card's luck has no part in it. Each
counts by its stake, so a deal that offers few choices, or only idle ones, flatters nobody.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base.steps import Steps
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Seen
from ..history.tree import Node
from ..solver.player import Player, Start
from .estimates import odds_lost
from .fair_play import FairPlay, log_odds_of
from .mistakes import Turn


class Choice(NamedTuple):
    """As shares of the odds that the hints' choice has."""

    lost: float
    stake: float
    """What a thoughtless choice would have lost."""


THROWN_AWAY = Choice(1, 1)


def accuracy_of(choices: Iterable[Choice]) -> float | None:
    """None if no choice was made."""
    if not (made := [*choices]):
        return None
    stake = sum(map(max, made))
    return 1 - sum(choice.lost for choice in made) / stake if stake else 1.0


def choice_in(turn: Turn, fair: FairPlay, seen: Seen) -> Choice:
    """The thoughtless choice is to turn the stock at once, or to give up if it cannot be turned."""
    if not (seen.stock or (seen.waste and seen.redeals_left != 0)):
        return Choice(turn.odds_lost, 1)
    idle = fair.trial_after(seen, DRAW if seen.stock else REDEAL)
    return Choice(turn.odds_lost, odds_lost(turn.hints.trial.log_odds, idle.log_odds))


def choices_in_the_open(line: Sequence[Node]) -> Steps[list[Choice]]:
    """With nothing hidden there are no turns. Each move counts, and the worst sets the stake."""
    player, choices, plan = Player(), [], list[Move]()
    for node, after in pairwise(line):
        position = node.position
        if plan[:1] != [after.move]:
            plan = player.moves_in_mind(position.seen())
        if plan and after.move and not position.safe_moves():
            values = {}
            for move in {plan[0], after.move, *position.legal_moves(distinct=True)}:
                values[move] = log_odds_of(Start(position.play_unchecked(move).seen()), player)
                yield None
            best, made, worst = values[plan[0]], values[after.move], min(values.values())
            choices.append(Choice(odds_lost(best, made), odds_lost(best, worst)))
        plan = plan[1:] if plan[:1] == [after.move] else []
    return choices
