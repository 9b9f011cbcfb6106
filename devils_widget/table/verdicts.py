"""What the solver has shown, by position. All boards share it."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..base.turns import turn
from ..engine.moves import Move
from ..engine.position import Position
from ..history.tree import Node
from ..solver.solve import Solution, Verdict
from ..solver.why import Why

MOST_POSITIONS = 20_000
_MOST_EXPLANATIONS = 100
# How far one verdict is carried through a tree at a time, so that a move's cost has a bound.
_REACH = 1_000


class _Way(NamedTuple):
    """A winning line. Lines share their tails."""

    move: Move
    rest: "_Way | None"


class Verdicts:
    """When it is full, the positions that were least recently asked about are forgotten."""

    def __init__(self, most_positions: int = MOST_POSITIONS) -> None:
        self._most = most_positions
        self._known: OrderedDict[Position, tuple[Verdict, _Way | None]] = OrderedDict()
        self._explained: dict[Position, Why] = {}

    def why_at(self, position: Position) -> Why | None:
        """The explanation whose furthest line ends here."""
        return self._explained.get(position)

    def explain(self, why: Why) -> None:
        with turn():
            self._explained[why.position] = why
            if len(self._explained) > _MOST_EXPLANATIONS:
                del self._explained[next(iter(self._explained))]

    def __len__(self) -> int:
        return len(self._known)

    def of(self, position: Position) -> Verdict | None:
        """None if no search was made; ``unknown`` if one was, in vain."""
        with turn():
            if position not in self._known:
                return None
            self._known.move_to_end(position)
            return self._known[position][0]

    def winning_moves(self, position: Position) -> list[Move]:
        moves, way = [], self._way_from(position)
        while way:
            moves.append(way.move)
            way = way.rest
        return moves

    def learn(self, node: Node, solution: Solution) -> None:
        """Take in a search of a node's position, and all that follows from it."""
        with turn():
            if solution.verdict == "winnable":
                self._learn_line(node.position, solution.moves)
            elif solution.verdict == "unwinnable" or self.of(node.position) is None:
                self._put(node.position, solution.verdict)
            self.spread(node)
            if solution.verdict == "unwinnable":
                for later in islice(node.descendants(), _REACH):
                    self._put(later.position, "unwinnable")

    def spread(self, node: Node) -> None:
        """A win here marks all that led to it. A loss on the way here marks this node."""
        with turn():
            if node.position.is_won:
                self._put(node.position, "winnable")
            verdict = self.of(node.position)
            if verdict == "winnable":
                self._mark_way_to(node)
            elif verdict != "unwinnable":
                earlier = (self.of(each.position) for each in islice(node.ancestors(), _REACH))
                if next(filter(is_decided, earlier), None) == "unwinnable":
                    self._put(node.position, "unwinnable")

    def _learn_line(self, start: Position, moves: Sequence[Move]) -> None:
        line = [start]
        for move in moves:
            line.append(line[-1].play(move))
        if not line[-1].is_won:
            return
        way = None
        self._put(line[-1], "winnable")
        for position, move in zip(reversed(line[:-1]), reversed(moves), strict=True):
            self._put(position, "winnable", way := _Way(move, way))

    def _mark_way_to(self, node: Node) -> None:
        for parent in islice(node.ancestors(), self._most // 2):
            assert node.move is not None
            if self.of(parent.position) != "winnable":
                way = _Way(node.move, self._way_from(node.position))
                self._put(parent.position, "winnable", way)
            elif parent.parent is None or self.of(parent.parent.position) == "winnable":
                return
            node = parent

    def _way_from(self, position: Position) -> _Way | None:
        return self._known.get(position, ("unknown", None))[1]

    def _put(self, position: Position, verdict: Verdict, way: _Way | None = None) -> None:
        self._known[position] = verdict, way
        self._known.move_to_end(position)
        while len(self._known) > self._most:
            self._known.popitem(last=False)


def is_decided(verdict: Verdict | None) -> bool:
    return verdict in ("winnable", "unwinnable")


VERDICTS = Verdicts()
