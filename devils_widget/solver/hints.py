"""Hints: a move, and the reason for it."""

import threading
from dataclasses import dataclass, replace
from itertools import islice

from ..base.errors import InputError
from ..base.steps import Steps, run
from ..engine.cards import KING, card_of
from ..engine.legality import card_moves, is_productive
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from ..engine.seen import Seen, as_seen
from ..engine.sight import as_imagined, hidden_cards
from ..players.judging import progress
from .packing import Problem
from .reasons import reasons_for
from .solve import solving
from .temptations import declined
from .weights import has_network, weights_for

_PLAN_NODES = 2_000
ENDGAME_NODES, _PEEK_NODES = 60_000, 1_500_000
_MOST_REMEMBERED = 20_000
_BLANK = card_of(KING, "S", 0)  # no card is the worse for lying on a king
_PEEKING = "Seeing the hidden cards: "
# Where a plan leads, then how soon. A larger rank is a better plan.
_Rank = tuple[int, ...]
_A_WIN = (1_000_000,)


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str
    peeked: bool = False
    """Whether it comes from seeing the hidden cards."""


def hint(position: Position | Seen, peek: bool = False) -> Hint | None:
    """A good move, with the reason in words; None if there is nothing to suggest.

    It uses only what the player has seen, unless ``peek`` lets the solver see every card.
    Raises InputError for a bad argument, such as a ``Seen`` to peek at.
    """
    return run(hinting(position, peek))


def hinting(position: Position | Seen, peek: bool) -> Steps[Hint | None]:
    """The work of ``hint``."""
    seen = as_seen(position, "hint")
    if peek and isinstance(position, Seen) and not seen.hides_nothing:
        raise InputError("peek=True needs a Position: a Seen does not hold the hidden cards.")
    whole = position if isinstance(position, Position) else seen.imagined()
    if whole.is_won or whole.is_stuck:
        return None
    if not peek:
        return (yield from _fair_hint(seen))
    won, verdict = yield from _winning_hint(whole, _peeked, _PEEK_NODES)
    if won:
        return Hint(won.move, _PEEKING + won.reason, peeked=True)
    fair = yield from _fair_hint(seen)
    found = "no win is left" if verdict == "unwinnable" else "the solver found no win in time"
    return fair and Hint(fair.move, f"{_PEEKING}{found}. {fair.reason}", peeked=True)


def planned_moves(seen: Seen) -> list[Move]:
    """The plan that a fair hint would make afresh."""
    return _plan(_to_plan_on(seen))[0]


def _to_plan_on(seen: Seen) -> Position:
    """Plans ignore the stock's order, so they are the same whether or not it is remembered."""
    return as_imagined(seen.imagined())


class _Plans:
    """The next step of each plan made. It is why following hints never loops.

    A step is replaced only by one of higher rank, and each step leads to one of higher rank.
    """

    def __init__(self) -> None:
        self._steps: dict[Position, tuple[_Rank, Hint]] = {}
        self._lock = threading.Lock()

    def get(self, position: Position) -> Hint | None:
        with self._lock:
            return self._steps[position][1] if position in self._steps else None

    def add(self, line: list[Position], moves: list[Move], rank: _Rank) -> Hint:
        reasons = reasons_for(line, moves, wins=rank == _A_WIN)
        if rank != _A_WIN:
            reasons[0] += declined(line, moves)
        hints = map(Hint, moves, reasons)
        with self._lock:
            if len(self._steps) > _MOST_REMEMBERED:
                self._steps = dict(islice(self._steps.items(), _MOST_REMEMBERED // 2, None))
            for index, step in enumerate(hints):
                here, ranked = line[index], (*rank, index - len(moves))
                if here not in self._steps or self._steps[here][0] < ranked:
                    self._steps.pop(here, None)
                    self._steps[here] = ranked, step
            return self._steps[line[0]][1]


# Kept apart, so that a fair hint never draws on a peek.
_fair, _fair_wins, _peeked = _Plans(), _Plans(), _Plans()


def _fair_hint(seen: Seen) -> Steps[Hint | None]:
    if seen.hides_nothing:
        won, _ = yield from _winning_hint(seen.imagined(), _fair_wins, ENDGAME_NODES)
        if won:
            return won
    board = _to_plan_on(seen)
    if known := _fair.get(board):
        return known
    moves, score = _plan(board)
    if moves:
        line = _positions(board, moves)
        return _fair.add(line, moves, (progress(line[-1]), score))
    if board.why_not(DRAW) is None:
        return _turn_of_the_stock(board, DRAW)
    if board.why_not(REDEAL) is None and (
        board.redeals_left is not None or (yield from _a_pass_helps(board))
    ):
        return _turn_of_the_stock(board, REDEAL)
    return None


def _turn_of_the_stock(position: Position, move: Move) -> Hint:
    words = "Draw a card" if move == DRAW else "Redeal"
    others = card_moves(position)
    if not others:
        return Hint(move, f"{words}: nothing else can move.")
    if not any(is_productive(position, other) for other in others):
        return Hint(move, f"{words}: the other moves only shuttle cards about.")
    if tempting := declined([position], []):
        return Hint(move, f"{words}.{tempting}")
    return Hint(move, f"{words}: no other move improves the table.")


def _winning_hint(position: Position, plans: _Plans, nodes: int) -> Steps[tuple[Hint | None, str]]:
    if known := plans.get(position):
        return known, "winnable"
    found = yield from solving(position, nodes=nodes)
    if not found.moves:
        return None, found.verdict
    line = _positions(position, found.moves)
    return plans.add(line, found.moves, _A_WIN), "winnable"


def _plan(position: Position) -> tuple[list[Move], int]:
    # Face-down cards all count as one, or runs would be shuttled about to suit imagined ones.
    piles = zip(position.tableau, position.face_down, strict=True)
    position = replace(position, tableau=tuple((_BLANK,) * n + pile[n:] for pile, n in piles))
    problem = Problem(position, weights_for(position.rules, is_blind=True))
    terms = [_PLAN_NODES, has_network(position), position.rules.redeals != 0]
    reply = problem.in_core().call("plan", terms)
    moves, score = problem.decoded(reply.list()), reply.word()
    # Tidying may bring forward the move that shows a card, and all after it would be guesswork.
    hidden = [len(hidden_cards(each)) for each in _positions(position, moves)]
    return moves[: hidden.count(hidden[0])], score


def _a_pass_helps(position: Position) -> Steps[bool]:
    """Whether hints would get anywhere in the next pass, of which every card is known."""
    before = progress(position)
    position = position.play(REDEAL)
    while progress(position) == before:
        yield None
        moves = _plan(as_imagined(position))[0] or [DRAW]
        if position.why_not(moves[0]):
            return False
        position = _positions(position, moves)[-1]
    return True


def _positions(start: Position, moves: list[Move]) -> list[Position]:
    line = [start]
    for move in moves:
        line.append(line[-1].play(move))
    return line
