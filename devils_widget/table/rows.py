"""The move tree as rows. A view carries only those that the browser may lack."""

from dataclasses import dataclass

from ..history.game import Game
from ..history.shown.rows import HistoryView, Row, Step, card_ids, step_of, words_of
from ..history.tree import Node

# Each view repeats the newest few, so that a browser which missed one need not ask for them all.
_ROWS_REPEATED = 6
# A board that is still loading misses views, and a busy kernel could not send them again. So until
# a browser has been heard from, each view repeats up to this many.
_ROWS_REPEATED_UNHEARD = 1_000


@dataclass(frozen=True)
class Batch:
    """The nodes that one view is to carry."""

    first: int
    nodes: list[Node]
    since: int
    edited: list[Node]
    cursor: Node
    tip: Node
    is_review: bool


class RowFeed:
    """One game's rows, and how many of them have been sent."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.card_ids = card_ids(game.start)
        self._steps: dict[Node, Step] = {}
        self.start_again()

    def start_again(self) -> None:
        self._first = self._count = 0
        self._edition = len(self.game.edits)

    def next_batch(self, is_heard: bool) -> Batch:
        """Call it within a turn."""
        game, count = self.game, len(self.game.nodes)
        is_short = count - self._first <= _ROWS_REPEATED_UNHEARD
        if not is_heard and (is_short or count == self._count):
            first = self._first
        else:
            first = max(0, min(self._count, count - _ROWS_REPEATED))
        nodes, edited = [*game.nodes[first:]], [*game.edits[self._edition :]]
        return Batch(first, nodes, self._edition, edited, game.node, game.tip, game.has_added_lines)

    def note_sent(self, batch: Batch) -> None:
        self._first, self._count = batch.first, batch.first + len(batch.nodes)
        self._edition = batch.since + len(batch.edited)

    def view(self, batch: Batch) -> HistoryView:
        known = self._steps
        steps = {node: known.get(node) or step_of(node, self.card_ids) for node in batch.nodes}
        self._steps = steps
        earlier = dict.fromkeys(node for node in batch.edited if node.index < batch.first)
        return HistoryView(
            first=batch.first,
            rows=[Row(**step, **words_of(node)) for node, step in steps.items()],
            since=batch.since,
            edition=batch.since + len(batch.edited),
            edited=[(node.index, words_of(node)) for node in earlier],
            cursor=batch.cursor.index,
            tip=batch.tip.index,
            review=batch.is_review,
        )
