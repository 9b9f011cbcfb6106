"""A game: a tree of moves over positions, with a cursor."""

import operator
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from ..base.errors import IllegalMoveError, InputError, NotationError, quoted, require_text
from ..base.files import FilePath, Source, naming, read_text, write_whole
from ..engine.moves import Move, as_move
from ..engine.position import Position, require_position
from .move_list import MOST_MOVES, Step, read_steps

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
    note: str | None = None
    score: float | None = None
    line_name: str | None = None
    remark: str | None = None
    """About the position: a solver's verdict, or why an added line stops here."""
    is_joined: bool = False
    """The move was part of the same action as the one before, and is undone with it."""
    # What this kernel's solver has shown. A saved game keeps none of it.
    verdict: str = "unknown"
    winning_moves: tuple[Move, ...] = ()
    mark: str | None = None


class Game:
    """The moves played from a starting position, with every branch that was ever tried.

    The *current line* runs from the start, through the cursor, and on as far as redo would go.
    """

    def __init__(self, position: Position) -> None:
        require_position(position, "Game")
        self._nodes = [Node(0, position)]
        self._line = [self._nodes[0]]
        self._cursor = self._nodes[0]
        self._has_added_lines = False
        # Counts changes to the words on existing nodes, which a board then needs again.
        self._edition = 0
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

    @property
    def comment(self) -> str:
        """The note on the move at the cursor. It can be set."""
        return self._cursor.note or ""

    @comment.setter
    def comment(self, text: str) -> None:
        require_text("A comment", text)
        with CHANGE_LOCK:
            self._cursor.note = text or None
            self._edition += 1
            self._notify()

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON, atomically. Raises OSError."""
        from .record import as_json, write_record  # a later layer

        write_whole(path, as_json(write_record(self)))

    def save_html(self, path: FilePath) -> None:
        """Write one HTML file that steps through the game, with no kernel and no network."""
        from ..table.page import as_page  # a later layer

        write_whole(path, as_page(self))

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        """Read what ``save`` wrote, checking every move. Raises PositionError or OSError."""
        from .record import game_from_text

        with naming(path):
            return game_from_text(read_text(path))

    def play(self, move: Move | str) -> None:
        """Make a move. What had followed from here stays as a branch.

        Raises NotationError or IllegalMoveError.
        """
        move = as_move(move)
        with CHANGE_LOCK:
            self._play_together([move])

    def _play_together(self, moves: Iterable[Move], *, join_first: bool = False) -> None:
        for index, move in enumerate(moves):
            old_nodes = len(self._nodes)
            node = self._child(self._cursor, move)
            if node.is_joined != (is_joined := bool(index or join_first)):
                node.is_joined = is_joined
                self._edition += node.index < old_nodes
            self._visit(node)

    def undo(self) -> Move | None:
        """Take back the last move and return it; None at the start.

        Moves that the board made as one action, such as a run through the spaces, go together.
        """
        with CHANGE_LOCK:
            undone = first = self._cursor
            while first.is_joined:
                first = self._nodes[first.parent]
            if undone.depth:
                self._visit(self._nodes[first.parent])
            return undone.move

    def redo(self) -> Move | None:
        """Make the next move of the current line and return it; None at its end."""
        with CHANGE_LOCK:
            if self._cursor is self._line[-1]:
                return None
            redone = self._line[self._cursor.depth + 1]
            while redone is not self._line[-1] and self._line[redone.depth + 1].is_joined:
                redone = self._line[redone.depth + 1]
            self._visit(redone)
            return redone.move

    def goto(self, depth: int) -> None:
        """Put the cursor so many moves in, along the current line. Raises InputError."""
        with CHANGE_LOCK:
            last = len(self._line) - 1
            if not isinstance(depth, SupportsIndex) or not 0 <= operator.index(depth) <= last:
                raise InputError(f"The current line runs from 0 to {last}, not to {quoted(depth)}.")
            self._visit(self._line[depth])

    def add_line(
        self, moves: Iterable[Any] | Source, *, name: str | None = None, partial: bool = False
    ) -> str | None:
        """Add moves from here, and make them the current line. The cursor stays.

        ``moves`` is text, a ``Path``, or a list of moves, each alone or in a tuple with a note, a
        score or both. ``name`` labels the line where it parts from another.

        A bad step raises NotationError or IllegalMoveError, and nothing is added. With
        ``partial``, the steps before it are added, and the error's message is returned.
        """
        if not isinstance(name, str | None):
            raise InputError(f"A line's name must be text, not {quoted(name)}.")
        with CHANGE_LOCK:
            steps, fault = legal_steps(self.position, moves)
            if fault and not partial:
                hint = " With partial=True, the steps before it are added." if steps else ""
                raise type(fault)(f"{fault}{hint}")
            end = self._grow(self._cursor, steps, name)
            if fault:
                self._has_added_lines = True
                self._remark(end, f"The line stops here. {fault}")
            self._follow(end)
            self._notify()
            return str(fault) if fault else None

    def _grow(self, node: Node, steps: list[Step], name: str | None) -> Node:
        """Add legal steps below a node, and return the last. No other line is displaced."""
        old_nodes = len(self._nodes)
        self._require_room(len(steps))
        for step in steps:
            node = self._child(node, step.move)
            words = node.note, node.score, node.line_name
            node.note = step.note or node.note
            node.score = node.score if step.score is None else step.score
            node.line_name = node.line_name or name
            if node.index < old_nodes and words != (node.note, node.score, node.line_name):
                self._edition += 1
            self._has_added_lines = True
        self._extend_line()
        return node

    def _require_room(self, moves: int) -> None:
        if len(self._nodes) + moves > MOST_MOVES + 1:
            raise InputError(f"A game holds at most {MOST_MOVES:,} moves.")

    def _remark(self, node: Node, remark: str) -> None:
        node.remark = remark
        self._edition += 1

    def _child(self, parent: Node, move: Move) -> Node:
        if move not in parent.children:
            self._require_room(1)
            child = Node(
                len(self._nodes), parent.position.play(move), parent.depth + 1, parent.index, move
            )
            self._nodes.append(child)
            parent.children[move] = child.index
            if parent.redo is None:
                parent.redo = child.index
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
        self._extend_line()

    def _extend_line(self) -> None:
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


def legal_steps(position: Position, moves: object) -> tuple[list[Step], InputError | None]:
    """The steps up to the first bad one, and what is wrong with that."""
    steps: list[Step] = []
    try:
        for step in read_steps(moves):
            position = position.play(step.move)
            steps.append(step)
    except NotationError as error:
        return steps, NotationError(f"Step {len(steps) + 1}: {error}")
    except IllegalMoveError as error:
        where = f" (line {step.line})" if step.line else ""
        return steps, IllegalMoveError(f"Step {len(steps) + 1}, {step.move}{where}: {error}")
    return steps, None
