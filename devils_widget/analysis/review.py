"""Reviewing a game: what the cards did, and what the player did."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType

from ..base.arguments import require_seconds, whole_number
from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..history.game import Game
from ..history.tree import Node
from ..solver.loading import load_solver, never
from ..solver.solve import Solution
from .fair_play import at_intervals
from .fair_review import FairReview
from .findings import Mistake, Point, Review
from .hindsight import Hindsight

__all__ = ["Mistake", "Point", "Review", "keep_reviewing", "review"]

_SHOWN_EVERY = 0.4
# The clock is read only between games, so the last one must start in good time.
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
    seed = whole_number("seed", seed, 0)
    line = game.node.path() if game.node.parent else game.line
    with ProgressBar(progress) as bar:
        load_solver(bar.announce)
        reviews = keep_reviewing(line, seconds, bar.announce, never, peek=peek, seed=seed)
        for count, latest in enumerate(reviews, 1):
            if count * _SHOWN_EVERY > 1 and math.isfinite(seconds):
                words = "Reviewed" if latest.is_complete else "Reviewing"
                bar.show(count * _SHOWN_EVERY / seconds, f"{words} {len(line) - 1:,} moves")
    return latest


def keep_reviewing(
    line: Sequence[Node],
    seconds: float,
    report: Callable[[str], None],
    is_cancelled: Callable[[], bool],
    *,
    peek: bool = False,
    known: Mapping[int, Solution] = MappingProxyType({}),
    seed: int = 0,
) -> Iterator[Review]:
    """Ever fuller reviews of a line from the root, of which the last is complete.

    ``known`` has verdicts by depth. They come from seeing every card, so only ``peek`` uses them.
    Raises CancelledError.
    """
    load_solver(report, is_cancelled)
    seconds *= _SHARE_USED
    reviewer = (
        Hindsight(line, seconds, known, is_cancelled)
        if peek
        else FairReview(line, seed, is_cancelled)
    )
    for _ in at_intervals(reviewer.work(), is_cancelled, _SHOWN_EVERY, _SHOWN_EVERY, seconds):
        yield reviewer.so_far(is_complete=False)
    yield reviewer.so_far(is_complete=True)
