"""From the notes of a search to a ``Trace``. The engine plays every move that goes in."""

from collections import Counter
from typing import Literal, NamedTuple

from ..engine.position import Position
from ..history.trace import Stage, Trace
from .packing import Problem, listed
from .runtime import Reply

# A run gets no more lines once it has added so many nodes to the tree.
NODES_A_RUN = 5_000


def trace_of(problem: Problem, notes: Reply, winning_steps: list[int] | None) -> Trace:
    """``core/src/solve/trace.rs`` wrote the notes."""
    tree, runs = _Tree(problem), Counter[str]()
    for _ in range(notes.word()):
        search: Literal["hunt", "proof"] = "proof" if notes.word() else "hunt"
        runs[search] += 1
        name = "The proof" if search == "proof" else f"Hunt {runs[search]}"
        for draw in range(notes.word()):
            kept, cut = notes.word(), notes.word()
            lines = [notes.list() for _ in range(notes.word())]
            best = [tree.follow(steps, name) for steps in lines if tree.added[name] < NODES_A_RUN]
            if kept:
                tree.trace.stages.append(Stage(search, runs[search], draw, kept, cut, best))
    if winning_steps is not None:
        tree.follow(winning_steps, "The winning line")
    return tree.trace


class _Node(NamedTuple):
    position: Position
    children: dict[int, "_Node"]


class _Tree:
    """Lines overlap, and each move from a position goes into the trace only once."""

    def __init__(self, problem: Problem) -> None:
        self.trace = Trace(start := problem.position)
        self.added: Counter[str] = Counter()
        self._problem, self._core = problem, problem.in_core()
        self._nodes = {start: _Node(start, {})}

    def follow(self, steps: list[int], note: str) -> Position:
        node, reply = self._nodes[self.trace.start], self._core.call("spell_out", listed(steps))
        for word, score in zip(reply.list(), reply.list(), strict=True):
            if word not in node.children:
                (move,) = self._problem.decoded([word])
                self.trace.add(node.position, move, score=score, note=note)  # which checks it
                self.added[note] += 1
                reached = node.position.play_unchecked(move)
                node.children[word] = self._nodes.setdefault(reached, _Node(reached, {}))
            node = node.children[word]
        return node.position
