"""Hints: a move, and the reason for it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from ..base.progress import report_to_stderr
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import describe
from ..engine.piles import pile_named
from ..engine.position import Position, require_position
from ..engine.sight import as_imagined, hidden_cards
from ..players import look_ahead
from ..players.look_ahead import progress
from .loading import load_solver, never, ready_solver, stop_if
from .solve import DEFAULT_MEMORY, run_search

_PLAN_NODES = 2_000
_ENDGAME_NODES, _PEEK_NODES = 60_000, 1_500_000
_MOST_REMEMBERED = 20_000
_PEEKING = "Seeing the hidden cards: "
# Where a plan leads, then how soon. A larger rank is a better plan.
_Rank = tuple[int, ...]
_A_WIN = 1_000_000


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str
    peeked: bool = False
    """Whether it comes from seeing the hidden cards."""


def hint(position: Position, peek: bool = False) -> Hint | None:
    """A good move, with the reason in words; None if there is nothing to suggest.

    It uses only what the player can know, unless ``peek`` lets the solver see every card. Until
    the solver is compiled, and where numba is missing, a fair hint comes from a short look-ahead.
    """
    require_position(position, "hint")
    return find_hint(position, peek, report_to_stderr, never)


def find_hint(
    position: Position, peek: bool, report: Callable[[str], None], is_cancelled: Callable[[], bool]
) -> Hint | None:
    """The work of ``hint``. Raises CancelledError soon after it is cancelled."""
    if position.is_won or position.is_stuck:
        return None
    if not peek:
        if ready_solver(report, is_cancelled):
            return _fair_hint(as_imagined(position), is_cancelled)
        return look_ahead_hint(position)
    load_solver(report, is_cancelled)
    won, verdict = _winning_hint(position, _peeked, _PEEK_NODES, is_cancelled)
    if won:
        return Hint(won.move, _PEEKING + won.reason, peeked=True)
    fair = _fair_hint(as_imagined(position), is_cancelled)
    found = "no win is left" if verdict == "unwinnable" else "the solver found no win in time"
    return fair and Hint(fair.move, f"{_PEEKING}{found}. {fair.reason}", peeked=True)


def look_ahead_hint(position: Position) -> Hint | None:
    """A fair hint in plain Python."""
    seen = as_imagined(position)
    if known := _looked_ahead.get(seen):
        return known
    moves = look_ahead.plan(seen)
    if not moves:
        return None
    if moves[0] in (DRAW, REDEAL):
        return _turn_of_the_stock(seen, moves[0])
    line = _positions(seen, moves)
    return _looked_ahead.add(line, moves, (progress(line[-1]), look_ahead.score(line[-1])), "")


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

    def add(self, line: list[Position], moves: list[Move], rank: _Rank, closing: str) -> Hint:
        hints = [
            Hint(move, _reason(line[index : index + 13], moves[index : index + 12]) + closing)
            for index, move in enumerate(moves)
        ]
        with self._lock:
            if len(self._steps) > _MOST_REMEMBERED:
                self._steps = dict(islice(self._steps.items(), _MOST_REMEMBERED // 2, None))
            for index, step in enumerate(hints):
                here, ranked = line[index], (*rank, index - len(moves))
                if here not in self._steps or self._steps[here][0] < ranked:
                    self._steps.pop(here, None)
                    self._steps[here] = ranked, step
            return self._steps[line[0]][1]


# Kept apart, so that a fair hint never draws on a peek, nor the planner on the look-ahead.
_fair, _fair_wins, _peeked, _looked_ahead = _Plans(), _Plans(), _Plans(), _Plans()


def _fair_hint(seen: Position, is_cancelled: Callable[[], bool]) -> Hint | None:
    """``seen`` has its hidden cards imagined, so nothing here can depend on the real ones."""
    if len(set(hidden_cards(seen))) <= 1 and (
        won := _winning_hint(seen, _fair_wins, _ENDGAME_NODES, is_cancelled)[0]
    ):
        return won
    if known := _fair.get(seen):
        return known
    moves, score = _plan(seen, is_cancelled)
    if moves:
        line = _positions(seen, moves)
        return _fair.add(line, moves, (progress(line[-1]), score), "")
    if seen.why_not(DRAW) is None:
        return _turn_of_the_stock(seen, DRAW)
    if seen.why_not(REDEAL) is None and (
        seen.redeals_left is not None or _a_pass_helps(seen, is_cancelled)
    ):
        return _turn_of_the_stock(seen, REDEAL)
    return None


def _turn_of_the_stock(position: Position, move: Move) -> Hint:
    if move == REDEAL:
        return Hint(REDEAL, "Redeal: no other move improves the table.")
    is_forced = len(position.legal_moves()) == 1
    why = "nothing else can move" if is_forced else "no other move improves the table"
    return Hint(DRAW, f"Draw a card: {why}.")


def _winning_hint(
    position: Position, plans: _Plans, nodes: int, is_cancelled: Callable[[], bool]
) -> tuple[Hint | None, str]:
    if known := plans.get(position):
        return known, "winnable"
    found = run_search(position, None, nodes, DEFAULT_MEMORY, lambda text: None, is_cancelled)
    stop_if(is_cancelled)  # the search may have stopped short, or left its line untidy
    if not found.moves:
        return None, found.verdict
    line = _positions(position, found.moves)
    return plans.add(line, found.moves, (_A_WIN,), " It leads to a win."), "winnable"


def _plan(position: Position, is_cancelled: Callable[[], bool]) -> tuple[list[Move], int]:
    from .compiled.hint_plans import Planner

    stop_if(is_cancelled)  # one plan is too short to need stopping
    moves, score = Planner(position, _PLAN_NODES).plan()
    # Tidying may bring forward the move that shows a card, and all after it would be guesswork.
    hidden = [len(hidden_cards(each)) for each in _positions(position, moves)]
    return moves[: hidden.count(hidden[0])], score


def _a_pass_helps(position: Position, is_cancelled: Callable[[], bool]) -> bool:
    """Whether hints would get anywhere in the next pass, of which every card is known."""
    before = progress(position)
    position = position.play(REDEAL)
    while progress(position) == before:
        moves = _plan(as_imagined(position), is_cancelled)[0] or [DRAW]
        if position.why_not(moves[0]):
            return False
        position = _positions(position, moves)[-1]
    return True


def _positions(start: Position, moves: list[Move]) -> list[Position]:
    line = [start]
    for move in moves:
        line.append(line[-1].play(move))
    return line


def _reason(line: list[Position], moves: list[Move]) -> str:
    """The first move, and the first thing that it achieves. No hidden card is named."""
    if moves[0] in (DRAW, REDEAL):
        return "Draw a card." if moves[0] == DRAW else "Redeal."
    words = describe(line[0], moves[0])
    for index, move in enumerate(moves):
        if move in (DRAW, REDEAL):
            break
        if gain := _gain(line[index], move, line[index + 1]):
            if index == 0:
                return f"{words}: it {gain}."
            return f"{words}: it prepares {describe(line[index], move)}, which {gain}."
    return f"{words}: it leaves the piles in better order."


def _gain(before: Position, move: Move, after: Position) -> str | None:
    if sum(after.face_down) < sum(before.face_down):
        return "turns up a card"
    if len(after.reserve) < len(before.reserve):
        return "takes a card off the reserve"
    if after.tableau.count(()) > before.tableau.count(()) and move.source != "w":
        return "makes a space"
    left = pile_named(after, move.source)
    if move.source == "w":
        return f"uncovers {left[-1].label} in the waste" if left else "clears the waste"
    if move.target == "f":
        return f"uncovers {left[-1].label}" if left else "brings a card home"
    return None
