"""The tree of a game's moves. ``Game`` guards it, and tells the boards of each change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..engine.moves import Move
from ..engine.position import Position

# In all of a game's branches together.
MOST_MOVES = 200_000


class Fault(NamedTuple):
    """Why a line that was added in part stops at a node."""

    reason: str
    line_name: str | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Node:
    """A position, and the move that led to it. It is changed only through its ``Game``."""

    position: Position
    move: Move | None = None
    parent: "Node | None" = None
    depth: int = 0
    index: int = 0
    """Nodes are numbered in the order in which they were made."""
    children: "tuple[Node, ...]" = ()
    """The moves tried from here, oldest first."""
    followed: "Node | None" = None
    """The child that redo goes to."""
    is_joined: bool = False
    """The move was part of the same action as the one before, and is undone with it."""
    note: str | None = None
    score: float | None = None
    line_name: str | None = None
    remark: str | None = None
    """Words on the position, where a note is on the move."""
    fault: Fault | None = None

    def child(self, move: Move | str) -> "Node | None":
        """The node that a move leads to, if it has been tried."""
        return next((child for child in self.children if child.move == move), None)

    def ancestors(self) -> "Iterator[Node]":
        """From the parent back to the root."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    def descendants(self) -> "Iterator[Node]":
        """Every node below this one, each after its parent."""
        waiting = [*self.children]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children

    def path(self) -> "list[Node]":
        """From the root to this node."""
        return [self, *self.ancestors()][::-1]

    @property
    def moves(self) -> list[Move]:
        """The moves that lead here."""
        return [node.move for node in self.path() if node.move]

    def __repr__(self) -> str:
        return f"<Node: move {self.depth}, {self.move}>" if self.move else "<Node: the start>"


class Tree:
    """The *current line* runs from the root, through the cursor, as far as redo would go."""

    def __init__(self, start: Position) -> None:
        self.cursor = Node(start)
        self.nodes = [self.cursor]
        self.line = [self.cursor]
        self.has_added_lines = False
        # Each change to a node that existed already, so that a board is sent only those again.
        self.edits: list[Node] = []

    def require_room(self, moves: int) -> None:
        if len(self.nodes) + moves > MOST_MOVES + 1:
            raise InputError(f"A game holds at most {MOST_MOVES:,} moves.")

    def grow(self, parent: Node, move: Move, **details: Any) -> Node:
        """The node after a move, made if it is new. No line is displaced. Raises InputError."""
        if child := parent.child(move):
            self.edit(child, **details)
            return child
        self.require_room(1)
        position = parent.position.play(move)
        child = Node(position, move, parent, parent.depth + 1, len(self.nodes), **details)
        self.nodes.append(child)
        _assign(parent, children=(*parent.children, child))
        if parent.followed is None and parent.fault is None:
            self.prefer(parent, child)
        return child

    def edit(self, node: Node, **details: Any) -> None:
        if any(getattr(node, name) != value for name, value in details.items()):
            _assign(node, **details)
            self.edits.append(node)

    def prefer(self, node: Node, child: Node | None) -> None:
        """Say where redo goes from a node. With None, its line ends there."""
        _assign(node, followed=child)
        if self.is_on_line(node):
            del self.line[node.depth + 1 :]
            while following := self.line[-1].followed:
                self.line.append(following)

    def follow(self, node: Node) -> None:
        """Bend the current line through a node, at a cost that depends only on what changes."""
        while node.parent and not self.is_on_line(node):
            self.prefer(node.parent, node)
            node = node.parent

    def visit(self, node: Node) -> None:
        self.follow(node)
        self.cursor = node

    def is_on_line(self, node: Node) -> bool:
        return node.depth < len(self.line) and self.line[node.depth] is node


def _assign(node: Node, **fields: Any) -> None:
    for name, value in fields.items():
        object.__setattr__(node, name, value)
