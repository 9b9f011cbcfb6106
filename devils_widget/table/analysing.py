"""The Analysis switch: a search that follows the cursor, and sees only what the player does."""

from collections.abc import Hashable

from ..analysis.chances import Analysis, RatedMove, analysing, worth_showing
from ..base.steps import Steps
from ..engine.moves import DRAW, Move
from ..engine.narration import told_apart
from ..engine.position import Position
from ..history.game import Game
from ..history.tree import Node
from .jobs import Watcher
from .protocol import AnalysisView, RankedMove
from .searches import PASSING_SECONDS, Search
from .view import chance_view, move_view

_MOVES_SHOWN = 3


class Analysing(Search[Analysis]):
    role = "analysis"
    label = "Playing out reshuffles of the unseen cards…"
    waits_seconds = PASSING_SECONDS

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self.seen = game.seen()
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return type(self), self.seen

    def work(self) -> Steps[Analysis]:
        return analysing(self.seen)

    def view(self, node: Node) -> AnalysisView:
        analysis, is_firming = self.job.answer, self.job.is_running
        if analysis is None:
            caption = (
                self.label if is_firming else self.job.failure or "The analysis was cancelled."
            )
            return AnalysisView(chance=None, caption=caption, isFirming=is_firming, moves=[])
        listed = worth_showing(analysis, _MOVES_SHOWN)
        played = node.followed and node.followed.move
        if played and (rated := analysis.rating_of(played)):
            listed = _with_played(listed, rated, node.position)
        rivals = [each.move for each in listed]
        moves = [
            RankedMove(
                move=move_view(node.position, each.move),
                words="Played: " * (each.move == played) + _words(node.position, each.move, rivals),
                reason=each.reason,
                chance=chance_view(each.chance),
                rank=each.rank,
            )
            for each in listed
        ]
        chance = chance_view(analysis.chance)
        return AnalysisView(
            chance=chance, caption=analysis.caption, isFirming=is_firming, moves=moves
        )


def _with_played(best: list[RatedMove], played: RatedMove, position: Position) -> list[RatedMove]:
    """It takes the place of the move that it is like, or else the last place."""
    reached = [position.play_unchecked(each.move).key for each in (*best, played)]
    place = min(reached.index(reached[-1]), _MOVES_SHOWN - 1)
    return [*best[:place], played, *best[place + 1 :]]


def _words(position: Position, move: Move, rivals: list[Move]) -> str:
    """A draw's own words would name the card."""
    return "Draw" if move == DRAW else told_apart(position, move, rivals)
