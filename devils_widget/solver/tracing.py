"""From the notes of a search to a ``Trace``. The engine plays every move that goes in."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from ..engine.position import Position
from ..history.trace import Stage, Trace

if TYPE_CHECKING:
    from .compiled.recording import Recording

# A run gets no more lines once it has added so many nodes to the tree.
NODES_A_RUN = 5_000


def trace_of(recording: "Recording", winning_line: list[int]) -> Trace:
    tree = _Tree(recording)
    for stage in recording.stages:
        run = "The proof" if stage.search == "proof" else f"Hunt {stage.run}"
        best = [
            tree.follow(recording.line_of(way), run)
            for way in stage.best
            if tree.added[run] < NODES_A_RUN
        ]
        tree.trace.stages.append(
            Stage(stage.search, stage.run, stage.draw, stage.kept, stage.cut, best)
        )
    tree.follow(winning_line, "The winning line")
    return tree.trace


class _Node(NamedTuple):
    position: Position
    children: dict[int, "_Node"]


class _Tree:
    """Lines overlap, and each move from a position goes into the trace only once."""

    def __init__(self, recording: "Recording") -> None:
        self.trace = Trace(recording.start)
        self.added: Counter[str] = Counter()
        self._recording = recording
        self._nodes = {recording.start: _Node(recording.start, {})}

    def follow(self, line: list[int], note: str) -> Position:
        node = self._nodes[self.trace.start]
        for code, score in zip(line, self._recording.scores_along(line), strict=True):
            if code not in node.children:
                (move,) = self._recording.problem.decoded([code])
                self.trace.add(node.position, move, score=score, note=note)  # which checks it
                self.added[note] += 1
                reached = node.position.play_unchecked(move)
                node.children[code] = self._nodes.setdefault(reached, _Node(reached, {}))
            node = node.children[code]
        return node.position
