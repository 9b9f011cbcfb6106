"""The Analysis switch: a search that follows the cursor, and sees only what the player does."""

from collections.abc import Hashable

from ..analysis.chances import Analysis, analysing
from ..base.steps import Steps
from ..engine.narration import told_apart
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
        shown = [each.move for each in analysis.moves[:_MOVES_SHOWN]]
        moves = [
            RankedMove(
                move=move_view(node.position, each.move),
                # A draw's own words would name the card.
                words="Draw"
                if each.move == "draw"
                else told_apart(node.position, each.move, shown),
                reason=each.reason,
                chance=chance_view(each.chance),
                rank=each.rank,
            )
            for each in analysis.moves[:_MOVES_SHOWN]
        ]
        chance = chance_view(analysis.chance)
        return AnalysisView(
            chance=chance, caption=analysis.caption, isFirming=is_firming, moves=moves
        )
