"""Proving that no useful move is left."""

from .cards import Card
from .legality import can_redeal, card_moves, cards_taken, without_spare_spaces
from .moves import DRAW, REDEAL, Move
from .piles import Setup, cards_home, foundation_for, pile_named
from .sight import stock_is_known

# A search that gets this far claims nothing. It runs after every move of an endgame.
_MOST_POSITIONS = 1000


def only_pointless_moves(position: Setup) -> bool:
    """What a board may say. It is False while the stock is unseen, or it would give that away."""
    is_won = cards_home(position) == 52 * position.rules.decks
    return not is_won and stock_is_known(position) and gets_nowhere(position)


def gets_nowhere(position: Setup) -> bool:
    """Whether it is proved that no series of moves gets anywhere.

    Getting somewhere means a new card home, a card off the waste or reserve, or turned up.
    """
    standstill = _progress(position)
    seen, frontier = {position.key}, [position]
    to_come = None
    while frontier:
        here = frontier.pop()
        moves = card_moves(here)
        if any(_gains(position, here, move) for move in moves):
            return False
        to_come = _cards_to_come(position) if to_come is None else to_come
        if any(_has_a_place(here, card) for card in to_come):
            return False
        for move in without_spare_spaces(here, moves):
            there = here.play_unchecked(move)
            if _progress(there) != standstill or len(seen) >= _MOST_POSITIONS:
                return False
            if (key := there.key) not in seen:
                seen.add(key)
                frontier.append(there)
    return True


def _gains(start: Setup, here: Setup, move: Move) -> bool:
    """A card that was taken back gains nothing by going home again."""
    if move.source in ("w", "r"):
        return True
    if move.target != "f":
        return False
    card = pile_named(here, move.source)[-1]
    now, before = (sum(card in pile for pile in each.foundations) for each in (here, start))
    return now >= before


def _cards_to_come(position: Setup) -> set[Card]:
    """Those that draws and redeals alone bring to the top of the waste. Later passes repeat."""
    cards: set[Card] = set()
    for _ in range(2):
        while position.stock:
            position = position.play_unchecked(DRAW)
            cards.add(position.waste[-1])
        if can_redeal(position):
            position = position.play_unchecked(REDEAL)
    return cards


def _has_a_place(position: Setup, card: Card) -> bool:
    if () in position.cells:
        return True
    return foundation_for(position, card) is not None or any(
        card in cards_taken(position, index) for index in range(len(position.tableau))
    )


def _progress(position: Setup) -> tuple[int, int]:
    return len(position.reserve), sum(position.face_down)
