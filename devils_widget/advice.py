"""Judgements that go beyond legality: a card's best place, and when nothing useful is left."""

from .legality import card_moves, run_length
from .moves import Move, tableau_index
from .position import Position

# A search that gets this far claims nothing. It runs after every move of an endgame.
_MOST_POSITIONS = 400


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

    Getting somewhere means a card home, off the waste or reserve, or turned up. While cards can
    still be drawn the answer is False: it would give away what the stock holds.
    """
    if position.stock or (position.waste and position.redeals_left != 0):
        return False
    standstill = _progress(position)
    seen, frontier = {position.tableau}, [position]
    while frontier:
        here = frontier.pop()
        moves = card_moves(here)
        if any(move.target == "f" or move.source in ("w", "r") for move in moves):
            return False
        for move in moves:
            there = here.play(move)
            if _progress(there) != standstill or len(seen) >= _MOST_POSITIONS:
                return False
            if there.tableau not in seen:
                seen.add(there.tableau)
                frontier.append(there)
    return not position.is_won


def _progress(position: Position) -> tuple[int, int]:
    return len(position.reserve), sum(position.face_down)
