"""What an exercise asks for."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import chain, dropwhile, pairwise
from operator import attrgetter

from ..base.errors import InputError, quoted
from ..engine.cards import KING, Card, Pile, pack, rank_above, read_card
from ..engine.column import Column
from ..engine.legality import why_no_such_pile
from ..engine.moves import REDEAL, Move, tableau_index
from ..engine.piles import cards_home, cards_wanted_home, pile_named
from ..engine.position import Position
from ..engine.rules import follows_on_foundation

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
        case ["empty", "cells"] | ["empty", "all" | "free", "cells"]:
            return _emptying_cells(start)
        case ["empty", name] if re.fullmatch(r"t[1-9]\d?|w|r|stock|waste|reserve", name):
            return _emptying(_PILE_NAMES.get(name, name), start)
        case ["home", word] | [word, "home"] if card := read_card(word):
            return _bringing_home(card, start)
    raise InputError(
        f"{quoted(goal)} is not a goal. Goals look like 'win', 'empty t3', 'empty waste', "
        "'empty any', 'empty cells' or 'home 5H', or are a function of the position."
    )


def _emptying_any() -> Goal:
    def moves_needed(position: Position) -> int:
        return min(map(_lifts, position.columns, position.tableau, position.face_down))

    return Goal("Empty a pile", lambda position: () in position.tableau, moves_needed, _any_order)


def _emptying_cells(start: Position) -> Goal:
    if reason := why_no_such_pile(start, "c1"):
        raise InputError(reason)

    @cache
    def takers(card: Card) -> frozenset[Card]:
        """The cards on which it may be laid, in the tableau or at home."""
        below = (each for each in pack(1) if follows_on_foundation(start.rules, card, each))
        return frozenset(below).union(*(supports[card] for supports in start.supports))

    def moves_needed(position: Position) -> int:
        """Each card leaves its cell, once a space is made or a card that takes it is free."""
        held = [*chain(*position.cells)]
        if position.stock or position.waste or position.reserve or any(position.face_down):
            return len(held)
        wanted, most = cards_wanted_home(position), 0
        for card in held:
            if card not in wanted and takers(card).isdisjoint(held):
                digs = map(
                    partial(_lifts_to_uncover, takers(card)), position.columns, position.tableau
                )
                most = max(most, min(digs))
        return len(held) + most

    def is_met(position: Position) -> bool:
        return not any(position.cells)

    return Goal("Empty the cells", is_met, moves_needed, _any_order, subject="cells")


def _emptying_pile(name: str, index: int) -> Goal:
    return Goal(
        f"Empty {name}",
        lambda position: not position.tableau[index],
        lambda p: _lifts(p.columns[index], p.tableau[index], p.face_down[index]),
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


@lru_cache(maxsize=4096)  # a move leaves most piles as they were
def _lifts(column: Column, cards: Pile, hidden: int) -> int:
    """The fewest moves that take these cards off a pile. The lowest ``hidden`` are face down."""
    if column.groups == "single" or not cards:
        return len(cards)
    supports = column.building.supports
    return hidden + 1 + sum(under not in supports[card] for under, card in pairwise(cards[hidden:]))


@lru_cache(maxsize=4096)
def _lifts_to_uncover(cards: frozenset[Card], column: Column, pile: Pile) -> int:
    """The fewest moves after which a face-up pile shows one of these cards, or is empty."""
    staying = max((height for height, card in enumerate(pile, 1) if card in cards), default=0)
    return _lifts(column, pile[staying:], 0)


def _bringing_home(card: Card, start: Position) -> Goal:
    def copies_home(position: Position) -> int:
        return sum(pile.count(card) for pile in position.foundations)

    before = copies_home(start)
    if before == start.rules.decks:
        raise InputError(f"Every {card.label} is home already.")

    @lru_cache(maxsize=256)  # most moves leave the foundations as they were
    def to_go_home(foundations: tuple[Pile, ...]) -> tuple[int, set[Card], set[Card]]:
        """How many cards must, those that they may be, and those of them that have no twin left."""
        order = (card.rank - start.base) % KING
        in_suit = start.rules.foundation_build == "suit"
        heights = [
            len(pile)
            for pile in foundations
            if len(pile) <= order and (not pile or pile[0].suit == card.suit or not in_suit)
        ]
        ranks = [
            rank_above(start.base, step) for step in range(max(heights, default=order), order + 1)
        ]
        cards = {
            each
            for each in pack(1)
            if each.rank in ranks and (each.suit == card.suit or not in_suit)
        }
        home = Counter(chain(*foundations))
        last = {
            each for each in (cards if in_suit else [card]) if home[each] == start.rules.decks - 1
        }
        return len(ranks), cards, last

    def moves_needed(position: Position) -> int:
        """Those cards go home, and any other card that covers one moves away."""
        moves, cards, last = to_go_home(position.foundations)
        for column, pile, hidden in zip(
            position.columns, position.tableau, position.face_down, strict=True
        ):
            if not last.isdisjoint(pile):
                above = dropwhile(lambda each: each not in last, pile[hidden:])
                covering = sum(each not in cards for each in above)
                moves += covering if column.groups == "single" else min(covering, 1)
        return moves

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
