"""Two live boards under different rules."""

from typing import Any

import ipywidgets

from ..engine.catalogue import rules_for, titles
from ..engine.deals import deal, random_number
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.transplant import require_same_shape, same_shape, under
from ..history.game import Game
from ..history.tree import Node
from ..pictures import html
from ..pictures.differences import diff
from ..table.coach import Coach, Panel
from ..table.protocol import Tone
from ..table.widget import Solitaire
from .linked_games import LinkedGames


class Compare(ipywidgets.VBox):  # type: ignore[misc]
    """Two boards side by side, with what differs between their rules.

    Where the layouts match, both start from the same cards, and a move on one is tried on both.
    ``number`` is a deal number (random if left out), or a Position for both to start from.
    """

    def __init__(
        self, a: Rules | str, b: Rules | str, number: int | Position | None = None, **kwargs: Any
    ) -> None:
        a, b = rules_for(a), rules_for(b)
        self.linked = same_shape(a, b)
        games = [Game(position) for position in _starts(a, b, number)]
        names = titles(a, b)
        if start := games[0].start.number:
            names = [f"{name}, deal {start}" for name in names]
        link = LinkedGames(games[0], games[1]) if self.linked else None
        self.left, self.right = (
            _Side(game, _Referee(link, side, names[side])) for side, game in enumerate(games)
        )
        if link:
            link.on_change = self._refresh

        self._table_of_differences = diff(a, b)._repr_html_()
        boards = ipywidgets.Box([self.left, self.right], layout={"flex_flow": "row wrap"})
        boards.add_class("dw-pair")
        differences = ipywidgets.HTML(self._table_of_differences)
        differences.add_class("dw-differences")
        super().__init__([boards, differences], **kwargs)
        self._parts = [self.left, self.right, boards, boards.layout]
        self._parts += [differences, differences.layout, differences.style]

    def close(self) -> None:
        """Close both boards. Their games live on."""
        if hasattr(self, "_parts"):  # also called on a widget that was refused
            for part in self._parts:
                part.close()
            super().close()

    def _refresh(self) -> None:
        self.left.table.refresh()
        self.right.table.refresh()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        boards = html.side_by_side(self.left.still(), self.right.still())
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        return bundle | {"text/html": boards + self._table_of_differences}

    def __repr__(self) -> str:
        names = titles(self.left.game.start.rules, self.right.game.start.rules)
        return "<Compare: {} and {}>".format(*names)


def _starts(a: Rules, b: Rules, given: int | Position | None) -> tuple[Position, Position]:
    if isinstance(given, Position):
        require_same_shape(a, b)
        require_same_shape(a, given.rules)
        return under(a, given), under(b, given)
    number = random_number() if given is None else given
    first = deal(a, number)
    return first, under(b, first) if same_shape(a, b) else deal(b, number)


class _Referee(Coach):
    def __init__(self, link: LinkedGames | None, side: int, title: str) -> None:
        self._link, self._side, self.title = link, side, title

    def panel(self, node: Node) -> Panel:
        link, side = self._link, self._side
        if link is None:
            return Panel(self.title, "", "The layouts differ, so each board is played by itself.")
        only_here = link.moves_only_on(side, node.position)
        tone: Tone
        if verdict := link.verdicts.get(side):
            allowed, text = verdict
            tone = "good" if allowed else "bad"
        elif not link.are_together:
            text, tone = "The boards have parted. A move is still tried on both.", "plain"
        elif only_here:
            text, tone = "An arrow marks each move that only this side allows.", "plain"
        else:
            text, tone = "A move made on one board is tried on both.", "plain"
        offer = None if link.are_together else "Rejoin"
        return Panel(self.title, "", text, tone, offer, only_here)

    def accept_offer(self) -> None:
        if self._link:
            self._link.bring_together(self._side)

    def hear_refusal(self, source: str, size: int, target: str | None) -> bool:
        return self._link is not None and self._link.try_elsewhere(self._side, source, size, target)


class _Side(Solitaire):
    def __init__(self, game: Game, referee: _Referee) -> None:
        self._coach = self._referee = referee
        super().__init__(game)

    def still(self) -> str:
        return html.paragraph(self._referee.title, bold=True) + super().still()
