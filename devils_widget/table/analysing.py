"""The Analysis switch: a search that follows the cursor, and sees only what the player does."""

from collections.abc import Hashable

from ..analysis.chances import Analysis, keep_analysing
from ..engine.narration import told_apart
from ..engine.seen import Seen
from ..history.game import Game
from ..history.tree import Node
from .jobs import Job, Watcher
from .protocol import AnalysisView, RankedMove
from .searches import PASSING_SECONDS, Search
from .view import chance_view, move_view

_MOVES_SHOWN = 3
# Finished analyses are kept, so that stepping back and forth does not start them again.
_MOST_KEPT = 200


class Analysing(Search[Analysis | None]):
    label = "Playing out reshuffles of the unseen cards…"

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self.seen = game.seen()
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return type(self), self.seen

    def work(self, job: Job[Analysis | None]) -> Analysis | None:
        if job.is_cancelled(within_seconds=PASSING_SECONDS):
            return None
        return job.post_each(keep_analysing(self.seen, job.report, job.is_cancelled))


class Analyst:
    """Use it within a turn."""

    def __init__(self, on_news: Watcher) -> None:
        self._on_news = on_news
        self.search: Analysing | None = None
        self._node: Node | None = None
        self._kept: dict[Seen, Analysis] = {}
        self._recalled: Analysis | None = None

    def follow(self, game: Game, is_on: bool) -> None:
        node = game.node if is_on else None
        if node is self._node:
            return
        if search := self.search:
            if search.job.is_complete and search.job.answer:
                self._kept[search.seen] = search.job.answer
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            search.stop()
        self._node, self.search = node, None
        self._recalled = self._kept.get(game.seen()) if node else None
        if node and self._recalled is None:
            self.search = Analysing(game, self._on_news)

    def view(self, node: Node) -> AnalysisView:
        job = self.search.job if self.search else None
        analysis = job.answer if job else self._recalled
        is_firming = bool(job and job.is_running)
        if analysis is None:
            caption = Analysing.label
            if job:
                stopped = job.failure or "The analysis was cancelled."
                caption = (job.progress or caption) if is_firming else stopped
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
