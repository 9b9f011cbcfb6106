"""A search as it ran. Recording only takes notes; the tree is worked out when it is looked at."""

import copy
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..base.errors import IllegalMoveError, InputError, quoted
from ..base.frames import as_frame
from ..engine.moves import Move, as_move
from ..engine.narration import counted
from ..engine.position import Position, require_position
from .search_tree import SearchTree, Tried


@dataclass(frozen=True)
class Stage:
    """What the built-in solver did between two draws.

    With no limit on redeals, a stage ends instead where a card is played from the waste.
    """

    search: Literal["hunt", "proof"]
    run: int
    """From 1. The hunt starts again, wider, each time that it fails."""
    draw: int
    kept: int
    cut: int
    best: Sequence[Position]


class Trace:
    """Records a search of your own. Call ``add`` for each move that it tries.

    ``Solitaire(trace)`` then draws the tree beside the board.
    """

    def __init__(self, start: Position) -> None:
        require_position(start, "Trace")
        self.start = start
        self.stages: list[Stage] = []
        """Only in a trace from ``solve``."""
        self._tried: list[Tried] = []
        self._tree = SearchTree(start)

    def add(
        self, position: Position, move: Move | str, score: float | None = None, note: str = ""
    ) -> None:
        """Record that the search made a move from a position. The score is of the result.

        Raises InputError, and IllegalMoveError for a move that the position does not allow.
        """
        require_position(position, "Trace.add")
        move = as_move(move)
        if reason := position.why_not(move):
            raise IllegalMoveError(f"{reason} Trace.add takes the position before the move.")
        if not (score is None or isinstance(score, (float, int, numbers.Real))):
            raise InputError(f"A score is one number, not {quoted(score)}.")
        if not isinstance(note, str):
            raise InputError(f"A note must be text, not {quoted(note)}.")
        self._tried.append((position, move, score, note))

    @property
    def tree(self) -> SearchTree:
        self._tree.take_in(self._tried)
        self._tried = []
        return self._tree

    @property
    def winning_moves(self) -> list[Move] | None:
        """The first win that the search reached, if it reached one."""
        tree = self.tree
        return None if tree.win is None else tree.moves_to(tree.win)

    def summary(self) -> str:
        tree = self.tree
        kinds = tree.kinds()
        ending = (
            "no win" if tree.win is None else f"a win in {counted(tree.depths[tree.win], 'move')}"
        )
        dead_ends = counted(kinds.count("dead end"), "dead end")
        repeats = counted(len(tree.repeats), "repeat")
        size = f"{counted(len(tree), 'node')}, {max(tree.depths):,} deep"
        words = f"{size}: {ending}, {dead_ends}, {repeats}."
        if tree.strays:
            strays = counted(tree.strays, "move")
            words += f" Left out: {strays} from positions that no recorded move leads to."
        return words

    def to_frame(self) -> Any:
        """A pandas frame with a row for each node, in the order of the search."""
        tree = self.tree
        notes = (tree.notes.get(node, "") for node in range(len(tree)))
        rows = zip(
            tree.parents, tree.depths, tree.moves, tree.scores, notes, tree.kinds(), strict=True
        )
        return as_frame([*rows], ["parent", "depth", "move", "score", "note", "kind"])

    def __copy__(self) -> "Trace":
        """A copy has a tree of its own, so that adding to one leaves the other alone."""
        return copy.deepcopy(self)

    def __len__(self) -> int:
        return len(self.tree)

    def __repr__(self) -> str:
        return f"<Trace: {self.summary()}>"
