"""A game: a tree of moves over positions, with a cursor."""

import operator
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from .errors import IllegalMoveError, InputError, NotationError, quoted
from .moves import Move, as_move
from .position import Position

# Held around each change and its publication, since a click may arrive on another thread than
# a running cell's. One lock serves all games: with several, linked widgets could deadlock.
CHANGE_LOCK = threading.RLock()


@dataclass(slots=True)
class Node:
    """Nodes refer to each other by index, so that a long game pickles without recursion."""

    index: int
    position: Position
    depth: int = 0
    parent: int = -1
    move: Move | None = None
    children: dict[Move, int] = field(default_factory=dict)
    redo: int | None = None


class Game:
    """The moves played from a starting position, with every branch that was ever tried.

    The *current line* runs from the start, through the cursor, and on as far as redo would go.
    """

    def __init__(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise InputError(
                f"A game starts from a Position, not {quoted(position)}. "
                "Try Game(deal('forty_devils', 7))."
            )
        self._nodes = [Node(0, position)]
        self._line = [self._nodes[0]]
        self._cursor = self._nodes[0]
        self._listeners: dict[object, Callable[[], None]] = {}

    @property
    def start(self) -> Position:
        """The position before any move."""
        return self._nodes[0].position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._cursor.position

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the cursor."""
        with CHANGE_LOCK:
            return [node.move for node in self._line[: self._cursor.depth + 1] if node.move]

    @property
    def branches(self) -> list[Move]:
        """The moves tried from here, oldest first. Playing one takes up its line again."""
        return list(self._cursor.children)

    def play(self, move: Move | str) -> None:
        """Make a move. What had followed from here stays as a branch.

        Raises NotationError or IllegalMoveError.
        """
        move = as_move(move)
        with CHANGE_LOCK:
            self._visit(self._child(self._cursor, move, self.position.play(move)))

    def undo(self) -> Move | None:
        """Take back the last move and return it; None at the start."""
        with CHANGE_LOCK:
            undone = self._cursor
            if undone.depth:
                self._visit(self._nodes[undone.parent])
            return undone.move

    def redo(self) -> Move | None:
        """Make the next move of the current line and return it; None at its end."""
        with CHANGE_LOCK:
            if self._cursor is self._line[-1]:
                return None
            redone = self._line[self._cursor.depth + 1]
            self._visit(redone)
            return redone.move

    def goto(self, depth: int) -> None:
        """Put the cursor so many moves in, along the current line. Raises InputError."""
        with CHANGE_LOCK:
            last = len(self._line) - 1
            if not isinstance(depth, SupportsIndex) or not 0 <= operator.index(depth) <= last:
                raise InputError(f"The current line runs from 0 to {last}, not to {quoted(depth)}.")
            self._visit(self._line[depth])

    def add_line(self, moves: Iterable[Move | str] | str) -> None:
        """Add moves from here, and make them the current line. The cursor stays.

        Text is split at spaces and commas. Raises NotationError or IllegalMoveError, naming
        the step, and then adds nothing.
        """
        if not isinstance(moves, Iterable):
            raise NotationError(f"A line is a list of moves, or text, not {quoted(moves)}.")
        given = re.findall(r"[^\s,\ufeff]+", moves) if isinstance(moves, str) else list(moves)
        with CHANGE_LOCK:
            node = self._cursor
            for move, position in _replay(node.position, given):
                node = self._child(node, move, position)
            self._follow(node)
            self._notify()

    def _child(self, parent: Node, move: Move, position: Position) -> Node:
        if move not in parent.children:
            parent.children[move] = len(self._nodes)
            self._nodes.append(
                Node(len(self._nodes), position, parent.depth + 1, parent.index, move)
            )
        return self._nodes[parent.children[move]]

    def _visit(self, node: Node) -> None:
        self._follow(node)
        self._cursor = node
        self._notify()

    def _follow(self, node: Node) -> None:
        """Bend the current line through a node, at a cost that depends only on what changes."""
        off_line = []
        while node.depth >= len(self._line) or self._line[node.depth] is not node:
            off_line.append(node)
            node = self._nodes[node.parent]
        if not off_line:
            return
        del self._line[node.depth + 1 :]
        for node in reversed(off_line):
            self._line[-1].redo = node.index
            self._line.append(node)
        while (following := self._line[-1].redo) is not None:
            self._line.append(self._nodes[following])

    def _listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call the listener after each change, until the function returned is called."""
        key = object()
        self._listeners[key] = listener

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    def _notify(self) -> None:
        errors = []
        for listener in tuple(self._listeners.values()):
            try:
                listener()
            except Exception as error:  # one board's failing observer must not freeze another
                errors.append(error)
        if errors:
            raise errors[0]

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_listeners": {}}  # a copy is on no board

    def __repr__(self) -> str:
        number = f", deal {self.start.number}" if self.start.number else ""
        where = f"at move {self._cursor.depth} of {len(self._line) - 1}"
        return f"<Game of {self.start.rules.name}{number}: {where}>"


def _replay(position: Position, moves: Iterable[Move | str]) -> list[tuple[Move, Position]]:
    steps = []
    for number, notation in enumerate(moves, 1):
        try:
            move = as_move(notation)
            position = position.play(move)
        except NotationError as error:
            raise NotationError(f"Step {number}: {error}") from None
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Step {number}, {notation}: {error}") from None
        steps.append((move, position))
    return steps
