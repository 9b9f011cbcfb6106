"""One deal on several boards, each under the name of its rules."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from ..pictures import html
from ..table.widget import Solitaire


class Boards(ipywidgets.VBox):  # type: ignore[misc]
    """``boards`` are in the order of the surveys."""

    def __init__(self, named: Sequence[tuple[str, Solitaire]]) -> None:
        self.boards = [board for _, board in named]
        self._named = [(html.paragraph(name, bold=True), board) for name, board in named]
        super().__init__(
            [part for name, board in self._named for part in (ipywidgets.HTML(name), board)]
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        return bundle | {"text/html": "".join(name + board.still() for name, board in self._named)}

    def __repr__(self) -> str:
        return f"<Boards: {', '.join(map(repr, self.boards))}>"
