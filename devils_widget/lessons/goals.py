"""What an exercise asks for, and searches for a way to reach it."""

import heapq
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import attrgetter

from ..base.errors import InputError, quoted
from ..engine.cards import KING, Card, read_card
from ..engine.legality import why_no_such_pile
from ..engine.moves import Move, tableau_index
from ..engine.piles import cards_home, pile_named
from ..engine.position import Position

_PILE_WORDS = {"w": "the waste", "r": "the reserve", "stock": "the stock"}
_PILE_NAMES = {"waste": "w", "reserve": "r"}
_any_order = attrgetter("key")  # for goals that name no pile, which spares trying each space


@dataclass(frozen=True)
class Goal:
    words: str
    is_met: Callable[[Position], object]
    moves_needed: Callable[[Position], int] = lambda position: 0
    """Never more than the goal really takes."""
    key: Callable[[Position], Hashable] = lambda position: position
    """Equal for positions that are equally far from the goal."""
    is_winning: bool = False


@dataclass(frozen=True)
class Way:
    moves: list[Move] | None
    is_ruled_out: bool = False


def read_goal(goal: object, start: Position) -> Goal:
    if callable(goal):
        return Goal("Do as the prompt says", goal)
    text = goal.lower() if isinstance(goal, str) else ""
    match [word for word in text.split() if word not in ("the", "bring", "pile")]:
        case ["win"]:
            return Goal("Win the game", lambda p: p.is_won, _moves_to_win, _any_order, True)
        case ["empty", "a" | "any"]:
            return Goal("Empty a pile", lambda p: () in p.tableau, key=_any_order)
        case ["empty", name] if re.fullmatch(r"t[1-9]\d?|w|r|stock|waste|reserve", name):
            return _emptying(_PILE_NAMES.get(name, name), start)
        case ["home", word] | [word, "home"] if card := read_card(word):
            return _bringing_home(card, start)
    raise InputError(
        f"{quoted(goal)} is not a goal. Goals look like 'win', 'empty t3', 'empty waste', "
        "'empty any' or 'home 5H', or are a function of the position."
    )


def shortest_way(start: Position, goal: Goal, within: int | None, budget: int) -> Way:
    """An A* search that tries at most ``budget`` moves."""
    depths = {goal.key(start): 0}
    waiting: list[tuple[int, int, int, Position, list[Move]]] = [(0, 0, 0, start, [])]
    tried = 0
    while waiting:
        *_, here, moves = heapq.heappop(waiting)
        if goal.is_met(here):
            return Way(moves)
        if within is not None and len(moves) >= within:
            continue
        depth = len(moves) + 1
        for move in here.legal_moves():
            if (tried := tried + 1) > budget:
                return Way(None)
            there = here.play_unchecked(move)
            least = depth + (0 if goal.is_met(there) else max(goal.moves_needed(there), 1))
            key = goal.key(there)
            if (within is None or least <= within) and depth < depths.get(key, depth + 1):
                depths[key] = depth
                heapq.heappush(waiting, (least, -depth, tried, there, [*moves, move]))
    return Way(None, is_ruled_out=True)


def _emptying(name: str, start: Position) -> Goal:
    if reason := why_no_such_pile(start, name):
        raise InputError(reason)
    index = tableau_index(name)

    def cards(position: Position) -> int:
        return len(position.stock if name == "stock" else pile_named(position, name))

    def moves_needed(position: Position) -> int:
        singly = index is not None and position.rules.tableau[index].groups == "single"
        return cards(position) if singly else 1

    return Goal(
        f"Empty {_PILE_WORDS.get(name, name)}",
        lambda position: not cards(position),
        moves_needed,
        lambda position: (position.key, index is None or position.tableau[index]),
    )


def _bringing_home(card: Card, start: Position) -> Goal:
    def copies_home(position: Position) -> int:
        return sum(pile.count(card) for pile in position.foundations)

    before = copies_home(start)
    if before == start.rules.decks:
        raise InputError(f"Every {card.label} is home already.")

    def moves_needed(position: Position) -> int:
        order = (card.rank - position.base) % KING
        heights = [
            len(pile)
            for pile in position.foundations
            if len(pile) <= order
            and (not pile or pile[0].suit == card.suit or start.rules.foundation_build != "suit")
        ]
        return order + 1 - max(heights, default=order)

    words = f"Bring {'another ' * bool(before)}{card.label} home"
    return Goal(words, lambda position: copies_home(position) > before, moves_needed, _any_order)


def _moves_to_win(position: Position) -> int:
    draws = -(-len(position.stock) // position.rules.draw)
    return 52 * position.rules.decks - cards_home(position) + draws
