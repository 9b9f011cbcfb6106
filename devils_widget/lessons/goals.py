"""What an exercise asks for."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

from ..base.errors import InputError, quoted
from ..engine.cards import KING, Card, read_card
from ..engine.legality import why_no_such_pile
from ..engine.moves import REDEAL, Move, tableau_index
from ..engine.piles import cards_home, pile_named
from ..engine.position import Position

_PILE_WORDS = {"w": "the waste", "r": "the reserve", "stock": "the stock"}
_PILE_NAMES = {"waste": "w", "reserve": "r"}
_any_order = attrgetter("key")  # for goals that name no pile, which spares trying each space


@dataclass(frozen=True, eq=False)
class Goal:
    words: str
    is_met: Callable[[Position], object]
    moves_needed: Callable[[Position], int] = lambda position: 0
    """Never more than the goal really takes, whatever the hidden cards are."""
    key: Callable[[Position], Hashable] = lambda position: position
    """Equal for positions that are equally far from the goal."""
    is_winning: bool = False
    subject: str | None = None
    """The pile or the card that it names."""
    may_peek: bool = False
    """``is_met`` is a user's function, which may look at any card."""
    after_redeal: "Goal | None" = None

    def after(self, move: Move) -> "Goal":
        """What is left to do once a move is made."""
        return self.after_redeal if self.after_redeal and move == REDEAL else self

    def least_moves(self, position: Position) -> int:
        return 0 if self.is_met(position) else max(self.moves_needed(position), 1)


def read_goal(goal: object, start: Position) -> Goal:
    if callable(goal):
        return Goal("Do as the prompt says", goal, may_peek=True)
    text = goal.lower() if isinstance(goal, str) else ""
    match [word for word in text.split() if word not in ("the", "bring", "pile")]:
        case ["win"]:
            return Goal("Win the game", lambda p: p.is_won, _moves_to_win, _any_order, True)
        case ["empty", "a" | "any"]:
            return _emptying_any()
        case ["empty", name] if re.fullmatch(r"t[1-9]\d?|w|r|stock|waste|reserve", name):
            return _emptying(_PILE_NAMES.get(name, name), start)
        case ["home", word] | [word, "home"] if card := read_card(word):
            return _bringing_home(card, start)
    raise InputError(
        f"{quoted(goal)} is not a goal. Goals look like 'win', 'empty t3', 'empty waste', "
        "'empty any' or 'home 5H', or are a function of the position."
    )


def _emptying_any() -> Goal:
    def moves_needed(position: Position) -> int:
        return min(_lifts(position, index) for index in range(len(position.tableau)))

    return Goal("Empty a pile", lambda position: () in position.tableau, moves_needed, _any_order)


def _emptying_pile(name: str, index: int) -> Goal:
    return Goal(
        f"Empty {name}",
        lambda position: not position.tableau[index],
        lambda position: _lifts(position, index),
        lambda position: (position.key, position.tableau[index]),
        subject=name,
    )


def _emptying(name: str, start: Position) -> Goal:
    if reason := why_no_such_pile(start, name):
        raise InputError(reason)
    if (index := tableau_index(name)) is not None:
        return _emptying_pile(name, index)
    words = f"Empty {_PILE_WORDS[name]}"
    if name == "stock":
        return Goal(words, lambda position: not position.stock, key=_any_order, subject=name)

    def cards(position: Position) -> int:
        return len(pile_named(position, name))

    goal = Goal(words, lambda position: not cards(position), cards, _any_order, subject=name)
    if name != "w" or start.redeals_left == 0:
        return goal
    # A redeal leaves the waste empty, but only hides its cards in the stock.
    words += " (and the stock, if you redeal)"
    both = Goal(words, lambda p: not (p.waste or p.stock), cards, _any_order)
    return replace(goal, words=words, after_redeal=both)


def _lifts(position: Position, index: int, staying: int = 0) -> int:
    """The fewest moves that clear a pile down to its lowest ``staying`` cards."""
    pile, hidden = position.tableau[index], position.face_down[index]
    if position.rules.tableau[index].groups == "single" or len(pile) == staying:
        return len(pile) - staying
    supports = position.buildings[index].supports
    pairs = pairwise(pile[max(hidden, staying) :])
    return max(hidden - staying, 0) + 1 + sum(under not in supports[card] for under, card in pairs)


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
        return max(order + 1 - max(heights, default=order), moves_to_uncover(position) + 1)

    def moves_to_uncover(position: Position) -> int:
        lifts = [
            _lifts(position, index, height + 1)
            for index, pile in enumerate(position.tableau)
            if card in pile
            for height in range(position.face_down[index], len(pile))
            if pile[height] == card
        ]
        return min(lifts) if len(lifts) == start.rules.decks - before else 0

    return Goal(
        f"Bring {'another ' * bool(before)}{card.label} home",
        lambda position: copies_home(position) > before,
        moves_needed,
        _any_order,
        subject=card,
    )


def _moves_to_win(position: Position) -> int:
    draws = -(-len(position.stock) // position.rules.draw)
    return 52 * position.rules.decks - cards_home(position) + draws
