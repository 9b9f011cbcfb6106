"""Reviewing a game: what the cards did, and what the player did."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from ..base.arguments import require_seconds, whole_number
from ..base.errors import InputError, quoted
from ..base.steps import Progress, Steps, reporting, run, within
from ..engine.narration import counted
from ..history.game import Game
from ..history.tree import Node
from ..solver.solve import Solution
from .fair_review import FairReview
from .findings import Mistake, Point, Review
from .hindsight import Hindsight

__all__ = ["Mistake", "Point", "Review", "review", "reviewing"]

_SHOWN_EVERY, _BAR_AFTER = 0.4, 1
# The clock is read only between steps, so the last one must start in good time.
_SHARE_USED = 0.98


def review(
    game: Game, seconds: float = 20, peek: bool = False, seed: int = 0, *, progress: bool = True
) -> Review:
    """Review the moves up to the cursor, or the whole current line if the cursor is at the start.

    Moves are judged by what the player could know. With ``peek``, the solver sees every card, and
    looks for the move that lost. Raises InputError for a bad argument.
    """
    if not isinstance(game, Game):
        raise InputError(f"review takes a Game, not {quoted(game)}. A board's is board.game.")
    require_seconds(seconds)
    if not isinstance(peek, bool):
        raise InputError(f"peek is True or False, not {quoted(peek)}.")
    seed = whole_number("seed", seed, 0)
    line = game.node.path() if game.node.parent else game.line
    work = reviewing(line, seconds, peek=peek, seed=seed, left_out=game.tip.depth - line[-1].depth)
    return run(work, progress=progress)


def reviewing(
    line: Sequence[Node],
    seconds: float,
    *,
    peek: bool = False,
    known: Mapping[int, Solution] = MappingProxyType({}),
    seed: int = 0,
    left_out: int = 0,
) -> Steps[Review]:
    """A review of a line from the root, with ever fuller drafts.

    ``known`` has verdicts by depth. They come from seeing every card, so only ``peek`` uses them.
    ``left_out`` is the number of moves that follow the line, which the summary then mentions.
    """
    reviewer = Hindsight(line, known) if peek else FairReview(line, seed)
    moves = len(line) - 1
    scope = f"This covers the first {moves:,} of {moves + left_out:,} moves. " if left_out else ""

    def so_far(*, is_complete: bool) -> Review:
        found = reviewer.so_far(is_complete=is_complete)
        return replace(found, summary=scope + found.summary)

    def report(spent: float) -> Progress:
        words = f"Reviewing {counted(moves, 'move')}: {spent:.0f} s" if spent >= _BAR_AFTER else ""
        return Progress(words, spent / seconds, so_far(is_complete=False))

    work = within(_SHARE_USED * seconds, reviewer.work())
    yield from reporting(work, report, first=_SHOWN_EVERY, every=_SHOWN_EVERY)
    return so_far(is_complete=True)
