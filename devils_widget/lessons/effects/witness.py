"""A deal that one rule decides, on two boards."""

from collections.abc import Sequence

import ipywidgets

from ...engine.catalogue import titles
from ...engine.deals import deal
from ...engine.moves import Move
from ...engine.narration import describe
from ...engine.single_rules import followed_by
from ...pictures import html
from ...solver.solve import solve
from ..compare import Compare
from .rows import Example

# The win may have been found under other rules, or by another version of the solver.
_NODES = 3 * 10**6


class Witness(Compare):
    """The rules that lose are on the left. The winning line is on the right, to step through."""

    def __init__(self, example: Example) -> None:
        lost, won, self.number = example.lost, example.won, example.number
        super().__init__(lost, won, self.number)
        game, nodes = self.right.game, max(2000 * (example.kilonodes or 0), _NODES)
        line = solve(deal(won, self.number), nodes=nodes, progress=False).moves
        shared, rest = (
            followed_by(self.left.game.start, game.start, line) if self.linked else ([], line)
        )
        for move in shared:
            game.play(move)
        game.add_line(rest, name="The solver's win")
        self.summary = f"{_outcomes(example)} {self._parting(rest, len(shared))}".strip()
        caption = ipywidgets.HTML(html.paragraph(self.summary))
        self.children: Sequence[ipywidgets.Widget] = caption, *self.children
        self._parts += [caption, caption.layout, caption.style]

    def _parting(self, rest: list[Move], shared: int) -> str:
        if not self.linked:
            return "The layouts differ, so the two deals share only their number."
        if not rest:
            return ""
        words = describe(self.right.game.position, rest[0])
        return f"The solver's win first needs the rule at move {shared + 1}: {words} ({rest[0]})."

    def still(self) -> str:
        return html.paragraph(self.summary) + super().still()


def _outcomes(example: Example) -> str:
    lost, won = titles(example.lost, example.won)
    if example.is_proved:
        return f"Deal {example.number} is proved lost in {lost}, and can be won in {won}."
    return f"Fair play loses deal {example.number} in {lost}, and wins it in {won}."
