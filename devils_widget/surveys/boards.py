"""One deal on several boards, each under the name of its rules."""

from collections.abc import Sequence

import ipywidgets

from ..pictures import html
from ..table.stills import PicturedBox
from ..table.widget import Solitaire


class Boards(PicturedBox):
    """``boards`` are in the order of the surveys."""

    def __init__(self, named: Sequence[tuple[str, Solitaire]]) -> None:
        self.boards = [board for _, board in named]
        self._named = [(html.paragraph(name, bold=True), board) for name, board in named]
        super().__init__(
            [part for name, board in self._named for part in (ipywidgets.HTML(name), board)]
        )

    def still(self) -> str:
        return "".join(name + board.still() for name, board in self._named)

    def __repr__(self) -> str:
        return f"<Boards: {', '.join(map(repr, self.boards))}>"
