"""A game: a tree of moves over positions, with a cursor."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, SupportsIndex

from ..base.errors import InputError, quoted, require_text
from ..base.files import FilePath, Source, naming, read_text, write_whole
from ..base.json_input import parse_json
from ..base.turns import turn
from ..engine.moves import REDEAL, Move, as_move
from ..engine.position import Position, Seen, require_position
from .move_list import Step, read_moves
from .record import as_json, read_record, write_record
from .shown.page import as_page
from .tree import Fault, Node, Tree, stretch_through


class Game:
    """The moves played from a starting position, with every branch that was ever tried.

    The *current line* runs from the start, through the cursor, and on as far as redo would go.
    Any thread may use a game.
    """

    def __init__(self, position: Position) -> None:
        require_position(position, "Game")
        self._tree = Tree(position)
        self._listeners: dict[object, Callable[[], None]] = {}

    # Reading

    @property
    def root(self) -> Node:
        """The node before any move."""
        return self._tree.nodes[0]

    @property
    def node(self) -> Node:
        """The node at the cursor."""
        return self._tree.cursor

    @property
    def line(self) -> list[Node]:
        """The nodes of the current line, root first, so that ``line[n]`` is ``n`` moves in."""
        with turn():
            return [*self._tree.line]

    @property
    def main_line(self) -> list[Node]:
        """Like ``line``, but taking the first branch wherever lines part."""
        line = [self.root]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    @property
    def tip(self) -> Node:
        """The last node of the current line."""
        with turn():
            return self._tree.line[-1]

    @property
    def nodes(self) -> Sequence[Node]:
        """Every node by its index, those that were deleted included."""
        return self._tree.nodes

    @property
    def edits(self) -> Sequence[Node]:
        """A node for each change to its words, oldest first. Their number is the edition."""
        return self._tree.edits

    @property
    def last_deleted(self) -> Node | None:
        """The first node of the branch that ``undelete`` would bring back."""
        with turn():
            return self._tree.deleted[-1] if self._tree.deleted else None

    @property
    def has_added_lines(self) -> bool:
        """Whether there is something to step through, other than the player's own moves."""
        return self._tree.has_added_lines

    @property
    def start(self) -> Position:
        """The position before any move."""
        return self.root.position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self.node.position

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the cursor."""
        return self.node.moves

    @property
    def branches(self) -> list[Move]:
        """The moves tried from here. Playing one takes up its line again."""
        return [child.move for child in self.node.children if child.move]

    def seen(self) -> Seen:
        """What the player knows at the cursor. That includes the stock, once it is gone through."""
        node = self.node
        return Seen.of(node.position, has_redealt=REDEAL in node.moves)

    # Playing

    def play(self, move: Move | str) -> None:
        """Make a move. What had followed from here stays as a branch.

        Raises NotationError or IllegalMoveError.
        """
        self.play_action([as_move(move)])

    def play_action(self, moves: Iterable[Move]) -> list[Node]:
        """Make moves that are undone as one, and return their nodes."""
        made: list[Node] = []
        with turn():
            for move in moves:
                made.append(self._tree.grow(self.node, move, is_joined=bool(made)))
                self.visit(made[-1])
        return made

    def undo(self) -> Move | None:
        """Take back the last move and return it; None at the start.

        Moves that the board made as one action, such as a run through the spaces, go together.
        """
        with turn():
            undone = first = self.node
            while first.is_joined and first.parent:
                first = first.parent
            if first.parent:
                self.visit(first.parent)
            return undone.move

    def redo(self) -> Move | None:
        """Make the next move of the current line and return it; None at its end."""
        with turn():
            if (redone := self.node.followed) is None:
                return None
            while redone.followed and redone.followed.is_joined:
                redone = redone.followed
            self.visit(redone)
            return redone.move

    def goto(self, depth: int) -> None:
        """Put the cursor so many moves in, along the current line. Raises InputError."""
        with turn():
            last = self.tip.depth
            if not isinstance(depth, SupportsIndex) or not 0 <= operator.index(depth) <= last:
                raise InputError(f"The current line runs from 0 to {last}, not to {quoted(depth)}.")
            self.visit(self._tree.line[depth])

    def visit(self, node: Node, *, toward: Node | None = None) -> None:
        """Put the cursor on any node. The current line goes through it, and on ``toward`` a later
        one. Raises InputError for a node of another game.
        """
        with self._changing(node, toward or node):
            self._tree.follow(toward or node)
            self._tree.visit(node)

    # Adding lines and words

    def add_line(
        self, moves: Iterable[Any] | Source, *, name: str | None = None, partial: bool = False
    ) -> str | None:
        """Add moves from here, and make them the current line. The cursor stays.

        ``moves`` is text, a ``Path``, or a list of moves, each alone or in a tuple with a note, a
        score or both. ``name`` labels the line where it parts from another.

        A bad step raises NotationError or IllegalMoveError, with its ``step``, ``line`` and
        ``position``, and nothing is added. With ``partial``, the steps before it are added, and
        the error's message is returned.
        """
        if not isinstance(name, str | None):
            raise InputError(f"A line's name must be text, not {quoted(name)}.")
        first = self.node
        reading = read_moves(first.position, moves)
        steps, fault = reading.steps, reading.fault
        if fault and not partial:
            hint = " With partial=True, the steps before it are added." if steps else ""
            raise fault.reworded(f"{fault}{hint}")
        with self._changing(first):
            tree, added = self._tree, self._grow(first, steps, name)
            for node in added if steps else ():
                if node.fault and node.fault.line_name in (None, name):  # it has been mended
                    tree.edit(node, fault=None)
            if reading.passed_over and reading.passed_over not in (first.remark or ""):
                tree.edit(first, remark=f"{first.remark or ''} {reading.passed_over}".strip())
            if fault:
                tree.has_added_lines = True
                tree.edit(added[-1], fault=Fault(str(fault), name))
                tree.prefer(added[-1], None)
            tree.follow(added[-1])
            tree.follow(tree.cursor)
        return str(fault) if fault else None

    def add_branch(self, node: Node, moves: Sequence[Move | Step], name: str | None) -> Node:
        """Add legal moves below any node, and return their last. No line is displaced."""
        steps = [each if isinstance(each, Step) else Step(each) for each in moves]
        with self._changing(node):
            return self._grow(node, steps, name)[-1]

    @property
    def comment(self) -> str:
        """The note on the move at the cursor. It can be set."""
        return self.node.note or ""

    @comment.setter
    def comment(self, text: str) -> None:
        self.write_note(self.node, text)

    def write_note(self, node: Node, text: str) -> None:
        require_text("A comment", text)
        with self._changing(node):
            self._tree.edit(node, note=text or None)

    def remark_on(self, node: Node, words: str) -> None:
        """Say something about a node's position."""
        with self._changing(node):
            self._tree.edit(node, remark=words)

    def name_line(self, name: str, node: Node | None = None) -> None:
        """Name the line through a node, by default the cursor's, from its last parting onward.

        It stops where another name begins, and at a parting whose branch has a name already.
        """
        require_text("A line's name", name)
        with self._changing(chosen := self._or_cursor(node)):
            for each in stretch_through(chosen):
                self._tree.edit(each, line_name=name or None)

    def make_main(self, node: Node | None = None) -> None:
        """Put the line through a node, by default the cursor's, first wherever lines part."""
        with self._changing(chosen := self._or_cursor(node)):
            for each in (*chosen.ancestors(), *chosen.onward()):
                if each.parent and len(each.parent.children) > 1:
                    self._tree.put_first(each)

    def delete(self, node: Node | None = None) -> None:
        """Delete a move, by default the one at the cursor, and all that follows it.

        Raises InputError for the root.
        """
        with self._changing(chosen := self._or_cursor(node)):
            self._tree.delete(chosen)

    def undelete(self) -> Node | None:
        """Bring back the branch that was last deleted, and go to it; None if there is none.

        Each call brings back an earlier one. Moves that were played again merge with it.
        """
        with self._changing():
            if node := self._tree.undelete():
                self._tree.visit(node)
            return node

    def _or_cursor(self, node: Node | None) -> Node:
        return self.node if node is None else node

    def _grow(self, node: Node, steps: list[Step], name: str | None) -> list[Node]:
        """The node, followed by one for each step."""
        self._tree.require_room(len(steps))
        grown = [node]
        for step in steps:
            old = grown[-1].child(step.move)
            given = {"note": step.note, "score": step.score}
            given["line_name"] = (old and old.line_name) or name
            details = {key: value for key, value in given.items() if value is not None}
            grown.append(self._tree.grow(grown[-1], step.move, **details))
            self._tree.has_added_lines = True
        return grown

    # Saving

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON, atomically.

        Raises OSError, or InputError if the file would be too large to load.
        """
        write_whole(path, as_json(self.to_dict()))

    def save_html(self, path: FilePath) -> None:
        """Write one HTML file that steps through the game, with no kernel and no network."""
        write_whole(path, self.to_html())

    def to_html(self) -> str:
        return as_page(self._tree)

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        """Read what ``save`` wrote, checking every move. Raises PositionError or OSError."""
        with naming(path):
            return cls.from_dict(parse_json(read_text(path)))

    def numbering(self) -> dict[Node, int]:
        """The number that each node has in a saved game."""
        with turn():
            return self._tree.numbering()

    def to_dict(self) -> dict[str, Any]:
        with turn():
            return write_record(self._tree)

    @classmethod
    def from_dict(cls, record: object) -> "Game":
        game = cls.__new__(cls)
        game.__setstate__({"_tree": record})
        return game

    # A copy or a pickle has a tree of its own, is on no board, and needs no deep recursion.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tree": self.to_dict(), "_listeners": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _tree=read_record(state["_tree"]), _listeners={})

    # Telling of changes

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call the listener after each change, until the function returned is called.

        It is called within the change's turn, so it must leave slow work to ``turns.afterwards``.
        """
        key = object()
        self._listeners[key] = listener

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    @contextmanager
    def _changing(self, *nodes: Node) -> Iterator[None]:
        with turn():
            for node in nodes:
                if not (isinstance(node, Node) and node in self.nodes[node.index : node.index + 1]):
                    raise InputError(f"{quoted(node)} is not a node of this game.")
                if node.is_deleted:
                    raise InputError("That move has been deleted.")
            yield
            for listener in tuple(self._listeners.values()):
                listener()

    def __repr__(self) -> str:
        number = f", deal {self.start.number}" if self.start.number else ""
        where = f"at move {self.node.depth} of {self.tip.depth}"
        return f"<Game of {self.start.rules.name}{number}: {where}>"
