"""Judgements that go beyond legality: a card's best place, and when nothing useful is left."""

from .cards import Card
from .legality import card_moves, run_length
from .moves import DRAW, REDEAL, Move, tableau_index
from .piles import foundation_for
from .position import Position
from .sight import stock_is_known

# A search that gets this far claims nothing. It runs after every move of an endgame.
_MOST_POSITIONS = 1000


def best_first(position: Position) -> list[Move]:
    """The legal card moves, ordered so that each card's best place comes first."""

    def drawbacks(move: Move) -> tuple[bool, bool, bool, int]:
        index = tableau_index(move.target)
        if index is None:
            return False, False, False, 0
        pile = position.tableau[index]
        breaks_run = move.size > 1 and run_length(position.play(move), index) < move.size
        cards_buried = len(pile) - run_length(position, index)
        return True, not pile, breaks_run, cards_buried

    return sorted(card_moves(position), key=drawbacks)


def only_pointless_moves(position: Position) -> bool:
    """Whether it is proved that no series of moves gets anywhere.

    Getting somewhere means a card home, off the waste or reserve, or turned up. While the stock
    holds cards that have not been seen, the answer is False: it would give them away.
    """
    if position.is_won or not stock_is_known(position):
        return False
    standstill = _progress(position)
    seen, frontier = {_arrangement(position)}, [position]
    to_come = None
    while frontier:
        here = frontier.pop()
        moves = card_moves(here)
        if any(move.target == "f" or move.source in ("w", "r") for move in moves):
            return False
        to_come = _cards_to_come(position) if to_come is None else to_come
        if any(_has_a_place(here, card) for card in to_come):
            return False
        for move in moves:
            there = here.play_unchecked(move)
            if _progress(there) != standstill or len(seen) >= _MOST_POSITIONS:
                return False
            if _arrangement(there) not in seen:
                seen.add(_arrangement(there))
                frontier.append(there)
    return True


def _cards_to_come(position: Position) -> set[Card]:
    """Those that draws and redeals alone bring to the top of the waste. Later passes repeat."""
    cards: set[Card] = set()
    for _ in range(2):
        while position.stock:
            position = position.play_unchecked(DRAW)
            cards.add(position.waste[-1])
        if position.redeals_left != 0:
            position = position.play_unchecked(REDEAL)
    return cards


def _has_a_place(position: Position, card: Card) -> bool:
    return foundation_for(position, card) is not None or any(
        not pile or pile[-1] in supports[card]
        for pile, supports in zip(position.tableau, position.supports, strict=True)
    )


def _arrangement(position: Position) -> object:
    kinds = ((rule.build, rule.groups) for rule in position.rules.tableau)
    return tuple(sorted(zip(kinds, position.tableau, strict=True)))


def _progress(position: Position) -> tuple[int, int]:
    return len(position.reserve), sum(position.face_down)
