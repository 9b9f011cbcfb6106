"""Two live boards under different rules."""

import warnings
from enum import Enum, auto
from typing import Any

import ipywidgets

from ..engine.catalogue import rules_for, titles
from ..engine.deals import deal, random_number
from ..engine.narration import counted
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.transplant import require_same_shape, same_shape, under
from ..history.game import Game
from ..history.tree import Node
from ..pictures import html
from ..pictures.differences import diff
from ..table.coach import Coach, Panel
from ..table.protocol import Tone
from ..table.view import outcome
from ..table.widget import Solitaire
from .linked_games import LinkedGames

_AT_RANDOM = "No position or deal number was given, so the cards were dealt at random."


class _LeftOut(Enum):
    RANDOM = auto()


class Compare(ipywidgets.VBox):  # type: ignore[misc]
    """Two boards side by side, with what differs between their rules.

    Where the layouts match, both start from the same cards, and a move on one is tried on both.
    ``number`` is a deal number (random if left out), or a Position for both to start from.
    None, which is what a failed search gives, deals at random too, with a warning.
    """

    def __init__(
        self,
        a: Rules | str,
        b: Rules | str,
        number: int | Position | _LeftOut | None = _LeftOut.RANDOM,
        **kwargs: Any,
    ) -> None:
        a, b = rules_for(a), rules_for(b)
        self.linked = same_shape(a, b)
        prompt = _AT_RANDOM * (number is None)
        if prompt:
            warnings.warn(
                f"{prompt} If None came from find_move or find_deal, it found no example.",
                stacklevel=2,
            )
        if number is None or number is _LeftOut.RANDOM:
            number = random_number()
        games = [Game(position) for position in _starts(a, b, number)]
        names = titles(a, b)
        if start := games[0].start.number:
            names = [f"{name}, deal {start}" for name in names]
        link = LinkedGames(games[0], games[1]) if self.linked else None
        self.left, self.right = (
            _Side(game, _Referee(link, side, names[side], prompt))
            for side, game in enumerate(games)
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


def _starts(a: Rules, b: Rules, given: int | Position) -> tuple[Position, Position]:
    if isinstance(given, Position):
        require_same_shape(a, b)
        require_same_shape(a, given.rules)
        return under(a, given), under(b, given)
    first = deal(a, given)
    return first, under(b, first) if same_shape(a, b) else deal(b, given)


class _Referee(Coach):
    def __init__(self, link: LinkedGames | None, side: int, title: str, prompt: str) -> None:
        self._link, self._side, self.title, self._prompt = link, side, title, prompt

    def panel(self, node: Node) -> Panel:
        link, side = self._link, self._side
        ending, tone = _ending(node)
        if link is None:
            text = ending or "The layouts differ, so each board is played by itself."
            return Panel(self.title, self._prompt, text, tone)
        only_here = link.moves_only_on(side, node.position)
        if verdict := link.verdicts.get(side):
            allowed, words = verdict
            text, tone = f"{words} {ending}".strip(), "good" if allowed else "bad"
        elif ending:
            text = ending
        elif not link.are_together:
            text = "The boards have parted. A move is still tried on both."
        elif only_here:
            text = "An arrow marks each move that only this side allows."
        else:
            text = "A move made on one board is tried on both."
        offer = None if link.are_together else "Rejoin"
        return Panel(self.title, self._prompt, text, tone, offer, only_here)

    def accept_offer(self) -> None:
        if self._link:
            self._link.bring_together(self._side)

    def hear_refusal(self, source: str, size: int, target: str | None) -> bool:
        return self._link is not None and self._link.try_elsewhere(self._side, source, size, target)


def _ending(node: Node) -> tuple[str, Tone]:
    """A lesson's board has no banner, so its panel tells how the game has ended, if it has."""
    match outcome(node.position):
        case "won":
            return f"Won! Every card is home, in {counted(node.depth, 'move')}.", "good"
        case "stuck":
            return "Stuck: no legal move is left.", "bad"
        case "pointless":
            return "No useful move is left.", "bad"
    return "", "plain"


class _Side(Solitaire):
    def __init__(self, game: Game, referee: _Referee) -> None:
        self._coach = self._referee = referee
        super().__init__(game)

    def still(self) -> str:
        return html.paragraph(self._referee.title, bold=True) + super().still()
