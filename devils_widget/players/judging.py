"""How the example players judge a position, and when they turn the stock."""

from functools import lru_cache
from itertools import pairwise

from ..engine.cards import KING, Pile
from ..engine.legality import card_moves
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.piles import cards_home
from ..engine.position import Position

_HOME, _SPACE, _HIGH_BOTTOM = 130, 1000, 12
_IN_WASTE, _IN_RESERVE, _FACE_DOWN, _IN_CELL = 350, 800, 400, 300
_BREAK, _ON_LOWER_OF_SUIT, _ON_LOWER = 220, 165, 45


def turn_of_the_stock(position: Position) -> list[Move]:
    """A draw or a redeal, if one is allowed. Endless redeals stop once they bring nothing."""
    if position.why_not(DRAW) is None:
        return [DRAW]
    has_limit = position.redeals_left is not None
    if position.why_not(REDEAL) is None and (has_limit or _a_pass_helps(position)):
        return [REDEAL]
    return []


def progress(position: Position) -> int:
    """It rises as cards go home, leave the waste or reserve, or are turned up, and never falls."""
    to_play = len(position.stock) + len(position.waste) + len(position.reserve)
    return cards_home(position) - to_play - sum(position.face_down)


def score(position: Position, face_down: tuple[int, ...] | None = None) -> int:
    """How promising it looks, to a player who has not seen so many cards of each pile."""
    total = _HOME * cards_home(position) - _IN_RESERVE * len(position.reserve)
    total -= _IN_WASTE * (len(position.stock) + len(position.waste))
    total -= _FACE_DOWN * sum(position.face_down) + _IN_CELL * sum(map(len, position.cells))
    total += sum(_SPACE // count for count in range(1, position.tableau.count(()) + 1))
    piles = zip(position.tableau, face_down or position.face_down, position.supports, strict=True)
    for pile, unseen, supports in piles:
        shown = pile[unseen:]
        total += _order_score(shown, position.base)
        total -= _BREAK * sum(under not in supports[card] for under, card in pairwise(shown))
    return total


def _a_pass_helps(position: Position) -> bool:
    """Whether some card of the next pass would be worth playing. They have all been seen."""
    position = position.play(REDEAL)
    before = progress(position)
    while position.why_not(DRAW) is None:
        position = position.play(DRAW)
        for move in card_moves(position):
            if move.source == "w" and score(position.play_unchecked(move)) > score(position):
                return True
    reached = map(position.play_unchecked, card_moves(position))
    return any(progress(each) > before and score(each) > score(position) for each in reached)


@lru_cache(maxsize=4096)
def _order_score(pile: Pile, base: int) -> int:
    """A high card is best at the bottom, and worst on a lower one of its suit."""
    orders = [(card.rank - base) % KING for card in pile]
    total = _HIGH_BOTTOM * sum(orders[:1])
    lowest: dict[str, int] = {}
    for card, order in zip(pile, orders, strict=True):
        total -= _ON_LOWER_OF_SUIT * (lowest.get(card.suit, KING) < order)
        total -= _ON_LOWER * (min(lowest.values(), default=KING) < order)
        lowest[card.suit] = min(lowest.get(card.suit, KING), order)
    return total
