"""The tree of a game's moves. ``Game`` guards it, and tells the boards of each change."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..engine.moves import Move
from ..engine.position import Position

# In all of a game's branches together.
MOST_MOVES = 200_000
_WORDS = ("score", "line_name", "remark", "fault")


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
    """The moves tried from here, oldest first, unless one was made the main line."""
    followed: "Node | None" = None
    """The child that redo goes to."""
    is_joined: bool = False
    """The move was part of the same action as the one before, and is undone with it."""
    is_main: bool = False
    """It was put first among its parent's children."""
    is_deleted: bool = False
    """It is no longer in the tree, but keeps its index, so that it can be brought back."""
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

    def onward(self) -> "Iterator[Node]":
        """This node, and those that redo would reach from it."""
        node: Node | None = self
        while node:
            yield node
            node = node.followed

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
        self.deleted: list[Node] = []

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

    def put_first(self, node: Node) -> None:
        if node.parent:
            for sibling in node.parent.children:
                self.edit(sibling, is_main=sibling is node)
            _sort_children(node.parent, node.parent.children)

    def delete(self, node: Node) -> None:
        """Take a node out, with all that follows it. A cursor there goes to its parent."""
        parent = node.parent
        if parent is None:
            raise InputError("The start of a game cannot be deleted.")
        for each in node.descendants():
            _assign(each, is_deleted=True)
        self.edit(node, is_deleted=True)
        _sort_children(parent, [child for child in parent.children if child is not node])
        if parent.followed is node:
            self.prefer(parent, next(iter(parent.children), None))
        if self.cursor.is_deleted:
            self.cursor = parent
        self.deleted.append(node)

    def undelete(self) -> Node | None:
        """Put back the last branch deleted. Where its moves were played again, the two merge."""
        if not self.deleted:
            return None
        node, parent = self.deleted[-1], self.nodes[0]
        *way_there, move = node.moves
        for each in way_there:  # its old parent may itself have been merged into another node
            parent = self.grow(parent, each)
        if parent is node.parent and not parent.child(move):
            self._revive(node, parent)
        else:
            node = self._merge(node, parent)
        self.deleted.pop()
        return node

    def _revive(self, node: Node, parent: Node) -> None:
        for each in node.descendants():
            _assign(each, is_deleted=False)
        has_rival = any(sibling.is_main for sibling in parent.children)
        self.edit(node, is_deleted=False, is_main=node.is_main and not has_rival)
        _sort_children(parent, [*parent.children, node])

    def _merge(self, branch: Node, parent: Node) -> Node:
        """Copy a branch below a node. Where a move is there already, both notes are kept."""
        olds = sorted([branch, *branch.descendants()], key=lambda each: each.index)
        self.require_room(len(olds))
        copies = {branch.parent: parent}
        for old in olds:
            assert old.move is not None
            above = copies[old.parent]
            new = above.child(old.move) or self.grow(above, old.move, is_joined=old.is_joined)
            missing = {name: getattr(old, name) for name in _WORDS if getattr(new, name) is None}
            notes = dict.fromkeys(filter(None, (old.note, new.note)))
            self.edit(new, **missing, note=" / ".join(notes) or None)
            if old.is_main and not any(sibling.is_main for sibling in above.children):
                self.put_first(new)
            copies[old] = new
        return copies[branch]

    def numbering(self) -> dict[Node, int]:
        """The nodes that are in the tree, numbered with no gaps, as a saved game numbers them."""
        kept = (node for node in self.nodes if not node.is_deleted)
        return {node: number for number, node in enumerate(kept)}

    def is_on_line(self, node: Node) -> bool:
        return node.depth < len(self.line) and self.line[node.depth] is node


def stretch_through(node: Node) -> list[Node]:
    """The nodes that a name given at this one belongs to. Raises InputError if there are none."""
    first = node if node.parent else node.followed
    if first is None or (first is not node and len(node.children) > 1 and first.line_name):
        raise InputError("The start has no name. Go to a move of the line that you want to name.")
    name = first.line_name
    while (parent := first.parent) and parent.move and len(parent.children) == 1:
        if parent.line_name != name:
            break
        first = parent
    stretch = [first]
    while (after := stretch[-1].followed) and after.line_name == name:
        if name and len(stretch[-1].children) > 1:
            break
        stretch.append(after)
    return stretch


def _sort_children(parent: Node, children: Iterable[Node]) -> None:
    _assign(parent, children=tuple(sorted(children, key=lambda n: (not n.is_main, n.index))))


def _assign(node: Node, **fields: Any) -> None:
    for name, value in fields.items():
        object.__setattr__(node, name, value)
