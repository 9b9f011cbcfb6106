"""A complete search for all the shortest solutions of a position."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations

from ...engine.cards import KING, Card
from ...engine.legality import without_spare_spaces
from ...engine.moves import DRAW, REDEAL, Move
from ...engine.piles import pile_named
from ...engine.position import Position
from ..goals import Goal

HOME, EMPTY, STOCK = "home", "empty", "stock"
Act = tuple[str, str]
"""A move by its cards: the one that is lifted, and the one that takes it, or HOME or EMPTY.

A draw or a redeal is its own name, and STOCK. No two cards in play may be twins.
"""
Line = tuple[Act, ...]
"""A solution. Draws and redeals are listed last, since it makes no difference when they come.

Cards go home in many orders at the end of a game, so the acts of a win are sorted, with those last.
"""

_MOST_LINES = 6  # enough to tell a few solutions from many


@dataclass(frozen=True)
class Proof:
    lines: set[Line] | None
    """Some of the shortest solutions, and at least two if two exist. None if the search gave up."""
    tried: int


def shortest_lines(start: Position, goal: Goal, within: int, budget: int) -> Proof:
    """Go through every position that could still reach the goal in time, a move at a time."""
    level: list[tuple[Position, Goal, set[Line]]] = [(start, goal, {()})]
    reached: set[Hashable] = {(goal, goal.key(start))}
    tried, extended = 0, _in_any_order if goal.is_winning else _extended
    for left in reversed(range(within)):
        solutions: set[Line] = set()
        following: dict[Hashable, tuple[Position, Goal, set[Line]]] = {}
        for here, to_do, lines in level:
            moves = here.legal_moves()
            if not goal.may_peek:
                moves = without_spare_spaces(here, moves)
            if (tried := tried + len(moves)) > budget:
                return Proof(None, tried)
            for move in moves:
                there, left_to_do = here.play_unchecked(move), to_do.after(move)
                if left_to_do.is_met(there):
                    found = solutions
                elif (
                    solutions
                    or not left
                    or (spare := left - left_to_do.moves_needed(there)) < 0
                    or (goal.is_winning and _piles_out_of_order(there) > spare)
                    or (key := (left_to_do, left_to_do.key(there))) in reached
                ):
                    continue
                else:
                    found = following.setdefault(key, (there, left_to_do, set()))[2]
                if len(found) < _MOST_LINES:
                    act = act_of(here, move)
                    found.update(extended(line, act) for line in lines)
        if solutions:
            return Proof(solutions, tried)
        reached.update(following)
        level = [*following.values()]
    return Proof(set(), tried)


def _piles_out_of_order(position: Position) -> int:
    """In each, a card covers one that must go home before it. That costs a win a further move."""
    if position.rules.foundation_build != "suit":
        return 0

    def turn(card: Card) -> int:
        return (card.rank - position.base) % KING

    return sum(
        any(a.suit == b.suit and turn(a) < turn(b) for a, b in combinations(pile, 2))
        for pile in position.tableau
        if len(pile) > 1
    )


def _extended(line: Line, act: Act) -> Line:
    if line and line[-1][1] == STOCK != act[1]:
        return (*_extended(line[:-1], act), line[-1])
    return (*line, act)


def _in_any_order(line: Line, act: Act) -> Line:
    return tuple(sorted((*line, act), key=lambda each: (each[1] in (HOME, STOCK), each)))


def act_of(position: Position, move: Move) -> Act:
    if move in (DRAW, REDEAL):
        return move, STOCK
    card = pile_named(position, move.source)[-move.size]
    if move.target == "f":
        return card, HOME
    target = pile_named(position, move.target)
    return card, target[-1] if target else EMPTY
