"""The tree of a search, as columns, so that a large one stays small. It keeps no positions."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from ..engine.moves import Move
from ..engine.position import Position

# The position that a move was made from, the move, and the result's score and note.
Tried = tuple[Position, Move, float | None, str]
Kind = Literal["open", "expanded", "dead end", "repeat", "winning"]


class SearchTree:
    """Nodes are numbered in the order of the search, from 0 for the start."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self.parents, self.depths = [-1], [0]
        self.moves: list[Move | None] = [None]
        self.scores = [math.nan]
        self.notes: dict[int, str] = {}
        self.children: dict[int, list[int]] = {}
        self.repeats: set[int] = set()
        """Nodes whose position was met before, if only with like piles in another order."""
        self.win = 0 if start.is_won else None
        self.strays = 0
        """Moves from positions that are not in the tree."""
        self._stuck = {0} if start.is_stuck else set()
        # By 64-bit hashes. A collision could misplace a node, but a path is replayed when shown.
        self._first_at = {hash(start): 0}
        self._keys = {hash(start.key)}

    def __len__(self) -> int:
        return len(self.parents)

    def take_in(self, tried: Iterable[Tried]) -> None:
        last, parent = None, None
        for position, move, score, note in tried:
            if position is not last:
                last, parent = position, self.node_of(position)
            if parent is None:
                self.strays += 1
            else:
                self._add(parent, move, position.play_unchecked(move), score, note)

    def node_of(self, position: Position) -> int | None:
        """Where the search first met a position."""
        return self._first_at.get(hash(position))

    def path_to(self, node: int) -> list[int]:
        """Without the start."""
        path = []
        while node:
            path.append(node)
            node = self.parents[node]
        return path[::-1]

    def moves_to(self, node: int) -> list[Move]:
        return [move for each in self.path_to(node) if (move := self.moves[each])]

    def kinds(self) -> list[Kind]:
        """A dead end has no legal move, or led only to repeats. An open node was not expanded."""
        kinds: list[Kind] = ["open"] * len(self)
        for node, children in self.children.items():
            kinds[node] = "dead end" if self.repeats.issuperset(children) else "expanded"
        for node in self._stuck:
            kinds[node] = "dead end"
        for node in self.repeats:
            kinds[node] = "repeat"
        for node in () if self.win is None else (0, *self.path_to(self.win)):
            kinds[node] = "winning"
        return kinds

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Hashes hold only in the process that made them, so the search is replayed."""
        vars(self).update(state, _first_at={}, _keys=set())
        waiting = [(0, self._start)]
        while waiting:
            node, position = waiting.pop()
            self._first_at[hash(position)] = min(node, self._first_at.get(hash(position), node))
            self._keys.add(hash(position.key))
            for child in self.children.get(node, ()):
                if move := self.moves[child]:
                    waiting.append((child, position.play_unchecked(move)))

    def _add(
        self, parent: int, move: Move, reached: Position, score: float | None, note: str
    ) -> None:
        node = len(self)
        self.parents.append(parent)
        self.depths.append(self.depths[parent] + 1)
        self.moves.append(move)
        self.scores.append(_finite_or_nan(score))
        self.children.setdefault(parent, []).append(node)
        if note:
            self.notes[node] = note
        self._first_at.setdefault(hash(reached), node)
        if (key := hash(reached.key)) in self._keys:
            self.repeats.add(node)
            return
        self._keys.add(key)
        if not reached.stock:  # with a stock there is always a move
            if reached.is_won and self.win is None:
                self.win = node
            elif reached.is_stuck:
                self._stuck.add(node)


def _finite_or_nan(score: float | None) -> float:
    with suppress(OverflowError):  # an int beyond any float
        if score is not None and math.isfinite(score):
            return float(score)
    return math.nan
