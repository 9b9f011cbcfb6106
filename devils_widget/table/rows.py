"""The move tree as rows. A view carries only those that the browser may lack."""

from dataclasses import dataclass

from ..engine.cards import Pile
from ..engine.moves import REDEAL
from ..engine.narration import describe
from ..engine.piles import cards_home
from ..engine.sight import visible_piles
from ..history.game import Game
from ..history.tree import Node
from .protocol import HistoryView, PileChange, Row, Step, Words
from .view import CardIds, card_ids, pile_view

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
        steps = {node: known.get(node) or _step(node, self.card_ids) for node in batch.nodes}
        self._steps = steps
        earlier = dict.fromkeys(node for node in batch.edited if node.index < batch.first)
        return HistoryView(
            first=batch.first,
            rows=[Row(**step, **_words(node)) for node, step in steps.items()],
            since=batch.since,
            edition=batch.since + len(batch.edited),
            edited=[(node.index, _words(node)) for node in earlier],
            cursor=batch.cursor.index,
            tip=batch.tip.index,
            review=batch.is_review,
        )


def _step(node: Node, ids: CardIds) -> Step:
    """What a move changed, so that the browser can step by itself."""
    parent, position = node.parent, node.position
    before = {name: (p, h) for name, p, h in visible_piles(parent.position)} if parent else {}
    changes = {}
    for name, pile, hidden in visible_piles(position):
        old, was_hidden = before.get(name, (None, 0))
        if pile is not old:
            kept = _cards_unchanged(old or (), was_hidden, pile, hidden)
            above = pile_view(pile[kept:], max(hidden - kept, 0), ids)
            changes[name] = PileChange(kept=kept, **above)
    step = Step(parent=-1, words="Start", changes=changes, home=cards_home(position))
    if parent and node.move:
        step["parent"], step["move"] = parent.index, str(node.move)
        step["words"] = describe(parent.position, node.move)
    if position.redeals_left is not None:
        step["redeals"] = position.redeals_left
    if not position.stock and position.why_not(REDEAL) is None:
        step["canRedeal"] = True
    return step


def _words(node: Node) -> Words:
    words = Words()
    if node.is_joined:
        words["joined"] = True
    if node.is_main:
        words["main"] = True
    if node.is_deleted and not (node.parent and node.parent.is_deleted):
        words["deleted"] = True
    if node.note:
        words["note"] = node.note
    if node.score is not None:
        words["score"] = node.score
    if node.line_name:
        words["line"] = node.line_name
    if node.remark:
        words["remark"] = node.remark
    if node.fault:
        line = f"The line “{node.fault.line_name}”" if node.fault.line_name else "The line"
        words["fault"] = f"{line} stops here. {node.fault.reason}"
    return words


def _cards_unchanged(old: Pile, was_hidden: int, new: Pile, hidden: int) -> int:
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after or (index < was_hidden) != (index < hidden):
            return index
    return min(len(old), len(new))
