"""Hints: a move, and the reason for it."""

from dataclasses import dataclass
from itertools import accumulate, takewhile

from ..base.errors import InputError, quoted
from ..base.steps import Steps, run
from ..engine.legality import card_moves, is_productive
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.narration import counted, describe
from ..engine.position import Position, Seen, as_seen
from .player import Player
from .reasons import first_reason, reasons_for
from .solve import solving
from .temptations import declined

_PEEK_NODES = 1_500_000
_MOST_PEEKS = 20_000
_PEEKING = "Seeing the hidden cards: "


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
    if not isinstance(peek, bool):
        raise InputError(f"peek is True or False, not {quoted(peek)}.")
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
        return _fair_hint(seen)
    if known := _along_wins.get(whole):
        return known
    found = yield from solving(whole, nodes=_PEEK_NODES)
    if found.moves:
        return _remembered(whole, found.moves)
    fair = _fair_hint(seen)
    words = "no win is left" if found.verdict == "unwinnable" else "the solver found no win in time"
    return fair and Hint(fair.move, f"{_PEEKING}{words}. {fair.reason}", peeked=True)


def _fair_hint(seen: Seen) -> Hint | None:
    moves = Player().moves_in_mind(seen)
    if not moves:
        return None
    line = _positions(seen.imagined(), moves)
    if line[-1].is_won and seen.hides_nothing:
        return Hint(moves[0], first_reason(line, moves, wins=True))
    if moves[0] in (DRAW, REDEAL):
        return Hint(moves[0], _why_turn(seen, line, moves))
    before_turning = [*takewhile(lambda move: move not in (DRAW, REDEAL), moves)]
    line = line[: len(before_turning) + 1]
    return Hint(moves[0], first_reason(line, before_turning) + declined(line, before_turning))


def _why_turn(seen: Seen, line: list[Position], moves: list[Move]) -> str:
    position, words = line[0], "Draw a card" if moves[0] == DRAW else "Redeal"
    turns = len([*takewhile(lambda move: move in (DRAW, REDEAL), moves)])
    if turns < len(moves) and moves[turns].source == "w":  # it knows the stock
        when = "next" if turns == 1 else f"in {turns} turns"
        aim = describe(line[turns], moves[turns])
        return f"{words}: {line[turns].waste[-1].label} comes up {when}. Then comes {aim}."
    others = card_moves(position)
    gains = [move for move in others if is_productive(position, move)]
    if gains and seen.redeals_left is None and None in seen.stock and _is_untouched(position):
        left = counted(seen.stock.count(None), "card")
        return f"{words}: with no limit on redeals, it costs nothing to see the {left} left first."
    # A temptation on the tableau lasts through many draws, and would be told of at each.
    if tempting := declined([position], [], "w" if position.waste else None):
        return f"{words}.{tempting}"
    reason = "no move improves the table"
    if not gains:
        reason = "the other moves only shuttle cards about" if others else "nothing else can move"
    if not position.waste:
        return f"{words}: {reason}."
    has_a_place = any(move.source == "w" for move in others)
    fate = "is better left where it is" if has_a_place else f"has nowhere to go, and {reason}"
    return f"{words}: {position.waste[-1].label} {fate}."


def _is_untouched(position: Position) -> bool:
    return len(position.stock) + len(position.waste) == position.rules.stock_size


# A win takes too long to find again at each move. Each position keeps the first line through it,
# so following these leads only to older lines, and never in a circle.
_along_wins: dict[Position, Hint] = {}


def forget_peeks() -> None:
    """Later hints that peek owe nothing to earlier ones, as in a new process."""
    _along_wins.clear()


def _remembered(start: Position, moves: list[Move]) -> Hint:
    if len(_along_wins) > _MOST_PEEKS:
        _along_wins.clear()
    line = _positions(start, moves)
    reasons = reasons_for(line, moves, wins=True)
    hints = [Hint(move, _PEEKING + why, True) for move, why in zip(moves, reasons, strict=True)]
    for position, step in zip(line, hints, strict=False):
        _along_wins.setdefault(position, step)
    return hints[0]


def _positions(start: Position, moves: list[Move]) -> list[Position]:
    return [*accumulate(moves, Position.play, initial=start)]
