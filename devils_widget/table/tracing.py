"""A search's tree on the table. The browser gets its shape once, and a position when asked."""

import base64
import math
import struct
from bisect import bisect_left
from collections.abc import Sequence
from typing import get_args

from ..base.errors import InputError
from ..engine.narration import counted
from ..history.game import Game
from ..history.move_list import Step
from ..history.search_tree import Kind
from ..history.trace import Stage, Trace
from ..history.tree import Node
from .protocol import Branch, StageView, TraceSpot, TraceView
from .view import move_view

MOST_NODES_DRAWN = 100_000
_MOST_ARROWS = 8
# With no win to show, the table opens on the deepest line that is no longer than this.
_LONGEST_OPENING = 1_000
_SHADES = 255


class TraceOnShow:
    """A trace as it was when the table was made. A node's *place* is its number in the picture."""

    def __init__(self, trace: Trace) -> None:
        self.start = trace.start
        self._tree = tree = trace.tree
        self._kinds = tree.kinds()
        self._summary, self._stages = trace.summary(), [*trace.stages]
        self._step = math.ceil(len(tree) / MOST_NODES_DRAWN)
        self._drawn: list[int] = []
        # A node that is not drawn has its nearest ancestor's place.
        self._places: list[int] = []
        for node, kind in enumerate(self._kinds):
            if node % self._step == 0 or kind == "winning":
                self._places.append(len(self._drawn))
                self._drawn.append(node)
            else:
                self._places.append(self._places[tree.parents[node]])

    def new_game(self) -> Game:
        tree, game = self._tree, Game(self.start)
        deepest = tree.depths.index(min(max(tree.depths), _LONGEST_OPENING))
        self._add_path(game, deepest if tree.win is None else tree.win)
        return game

    def look_at(self, game: Game, place: int) -> None:
        """The path to the node joins the game, and the cursor goes to its end."""
        if game.start != self.start or not 0 <= place < len(self._drawn):
            raise InputError("That node belongs to another search.")
        game.visit(self._add_path(game, self._drawn[place]))

    def view(self) -> TraceView:
        tree, drawn, kinds, summary = self._tree, self._drawn, get_args(Kind), self._summary
        if self._step > 1:
            summary += f" The picture samples one node in {self._step}, and any winning path."
        scores = [self._score(node) for node in drawn]
        # By rank, so that one huge penalty does not give all the other scores one colour.
        ranked = sorted({score for score in scores if score is not None})
        scale = (_SHADES - 1) / max(len(ranked) - 1, 1)
        shades = [0 if s is None else 1 + round(scale * bisect_left(ranked, s)) for s in scores]
        return TraceView(
            summary=summary,
            parents=_packed("i", [self._places[tree.parents[n]] if n else -1 for n in drawn]),
            depths=_packed("i", [tree.depths[node] for node in drawn]),
            shades=_packed("B", shades),
            kinds=_packed("B", [kinds.index(self._kinds[node]) for node in drawn]),
            scores=(ranked[0], ranked[-1]) if ranked else None,
            step=self._step,
            stages=[*map(self._stage_view, self._stages)],
        )

    def spot(self, cursor: Node) -> TraceSpot:
        """What the search did at the position on the board."""
        tree, node = self._tree, self._node_at(cursor)
        if node is None:
            return TraceSpot(place=None, words="The search did not come this way.", branches=[])
        # A search may try a move again, as iterative deepening does.
        firsts = {tree.moves[child]: child for child in reversed(self._children(node))}
        branches = [
            Branch(move=move_view(cursor.position, move), score=self._score(c), kind=self._kinds[c])
            for move, c in firsts.items()
            if move
        ]
        branches.sort(key=lambda each: math.inf if each["score"] is None else -each["score"])
        words = f"Node {node:,}: {self._kinds[node]}"
        if (score := self._score(node)) is not None:
            words += f", score {score:g}"
        if branches:
            words += f", {counted(len(branches), 'move')} tried"
            words += f", the top {_MOST_ARROWS} shown" * (len(branches) > _MOST_ARROWS)
        words = f"{words}. {tree.notes.get(node, '')}".strip()
        return TraceSpot(place=self._places[node], words=words, branches=branches[:_MOST_ARROWS])

    def _node_at(self, cursor: Node) -> int | None:
        """The node that the game's last move made, or else the first with that position."""
        tree = self._tree
        parent = tree.node_of(cursor.parent.position) if cursor.parent else None
        made = [] if parent is None else self._children(parent)
        node = next(
            (c for c in made if tree.moves[c] == cursor.move), tree.node_of(cursor.position)
        )
        return node if node is not None and node < len(self._kinds) else None

    def _children(self, node: int) -> list[int]:
        return [each for each in self._tree.children.get(node, ()) if each < len(self._kinds)]

    def _add_path(self, game: Game, node: int) -> Node:
        tree, steps = self._tree, []
        for each in tree.path_to(node):
            # A note that only repeats the one before would double the length of the move list.
            note = tree.notes.get(each)
            is_news = note != tree.notes.get(tree.parents[each])
            if move := tree.moves[each]:
                steps.append(Step(move, note if is_news else None, self._score(each)))
        return game.add_branch(game.root, steps, None)

    def _stage_view(self, stage: Stage) -> StageView:
        best = [self._places[self._tree.node_of(position) or 0] for position in stage.best]
        run = f"{stage.search.title()} {stage.run}"
        is_by_draws = self.start.rules.redeals is not None
        name = f"{'Draw' if is_by_draws else 'Play from the waste'} {stage.draw}"
        return StageView(run=run, name=name, kept=stage.kept, cut=stage.cut, best=best)

    def _score(self, node: int) -> float | None:
        return None if math.isnan(score := self._tree.scores[node]) else score


def _packed(code: str, values: Sequence[int]) -> str:
    return base64.b64encode(struct.pack(f"<{len(values)}{code}", *values)).decode()
