"""Two games in step: a move made in one is tried in the other."""

from collections.abc import Callable
from functools import partial

from ..engine.assists import best_first
from ..engine.legality import why_no_such_pile
from ..engine.moves import DRAW, REDEAL, Move, card_move
from ..engine.narration import describe
from ..engine.piles import pile_named
from ..engine.position import Position
from ..engine.transplant import same_cards
from ..history.game import Game
from ..history.tree import Node


class LinkedGames:
    def __init__(self, left: Game, right: Game) -> None:
        self._games = left, right
        self.on_change: Callable[[], None] = lambda: None
        # After a move that only one side allowed: for each side, whether it did, and the words.
        self.verdicts: dict[int, tuple[bool, str]] = {}
        # For each side and node: where the other side stood when that node was reached.
        self._partners = _partners(left, right), _partners(right, left)
        self._cursors = [left.node, right.node]
        self._is_following = False
        for side, game in enumerate(self._games):
            game.listen(partial(self._follow, side))

    @property
    def are_together(self) -> bool:
        return same_cards(*(game.position for game in self._games))

    def moves_only_on(self, side: int, here: Position) -> list[Move]:
        """Of moves that differ only in the space or cell that they take, just the first."""
        there = self._games[1 - side].position
        if not same_cards(here, there):
            return []
        theirs = there.legal_moves()
        moves: dict[object, Move] = {}
        for move in here.legal_moves():
            if move not in theirs:
                to_space = move.target[0] in "tc" and not pile_named(here, move.target)
                moves.setdefault(
                    (move.source, move.size, move.target[0]) if to_space else move, move
                )
        return list(moves.values())

    def try_elsewhere(self, side: int, source: str, size: int, target: str | None) -> bool:
        """Try a move that one side refused on the other. With no target, its best place there."""
        here, other = self._games[side].position, self._games[1 - side]
        if source == "stock" and target is None:
            moves = [DRAW if here.stock else REDEAL]
        elif target is None:
            moves = [m for m in best_first(other.position) if (m.source, m.size) == (source, size)]
        else:
            moves = [card_move(source, target, size)]
        if not moves or _why_not_copy(moves[0], here, other.position):
            return False
        other.play(moves[0])
        return True

    def bring_together(self, side: int) -> None:
        """Go back to the last point at which both sides had the same cards."""
        game, node = self._games[side], self._games[side].node
        while node.parent and not same_cards(node.position, self._partners[side][node].position):
            node = node.parent
        game.visit(node)
        self._quietly(lambda: self._games[1 - side].visit(self._partners[side][node]))
        self.verdicts = {}
        self.on_change()

    def _follow(self, side: int) -> None:
        game = self._games[side]
        # A side that has refused every move so far is still at the start when it is restarted.
        may_have_moved = game.node is not self._cursors[side] or game.node is game.root
        if may_have_moved and not self._is_following:
            self._quietly(partial(self._catch_up, side))
            self.on_change()

    def _quietly(self, act: Callable[[], None]) -> None:
        self._is_following = True
        try:
            act()
        finally:
            self._is_following = False
            self._cursors = [game.node for game in self._games]

    def _catch_up(self, side: int) -> None:
        game, other, partners = self._games[side], self._games[1 - side], self._partners[side]
        node, fresh = game.node, list[Node]()
        self.verdicts = {}
        if node.parent is self._cursors[side]:
            fresh.append(node)
        else:
            while node.parent and node not in partners:
                fresh.append(node)
                node = node.parent
            other.visit(partners[node])
        for node in reversed(fresh):
            assert node.move is not None
            assert node.parent is not None
            before = node.parent.position
            if reason := _why_not_copy(node.move, before, other.position):
                self.verdicts = {
                    side: (True, f"Allowed here: {describe(before, node.move)}."),
                    1 - side: (False, f"Refused here. {reason}"),
                }
            else:
                self.verdicts = {}
                other.play(node.move)
                self._partners[1 - side][other.node] = node
            partners[node] = other.node


def _partners(game: Game, other: Game) -> dict[Node, Node]:
    """For games that were resumed. Each move was copied to the other side, or refused there."""
    partners = {game.root: other.root}
    for node in game.numbering():
        if node.parent and node.move:
            there = partners[node.parent]
            is_refused = _why_not_copy(node.move, node.parent.position, there.position)
            partners[node] = (not is_refused and there.child(node.move)) or there
    return partners


def _why_not_copy(move: Move, made_on: Position, other: Position) -> str | None:
    """Once the sides have parted, the same notation may mean other cards."""
    if move not in (DRAW, REDEAL) and not why_no_such_pile(other, move.source):
        ours, theirs = (pile_named(p, move.source)[-move.size :] for p in (made_on, other))
        if ours != theirs:
            return f"The boards have parted, and {move.source} has other cards on top."
    return other.why_not(move)
