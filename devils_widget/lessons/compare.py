"""Two live boards under different rules."""

from enum import Enum, auto
from typing import Any

import ipywidgets

from ..base.errors import InputError
from ..base.files import FilePath
from ..engine.catalogue import rules_for, titles
from ..engine.deals import DealNumber, deal, random_number
from ..engine.narration import counted
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.transplant import require_same_shape, same_shape, under
from ..history.game import Game
from ..history.tree import Node
from ..pictures import html
from ..pictures.differences import diff
from ..table.coach import Coach, Panel
from ..table.keeper import Keeper
from ..table.protocol import Tone
from ..table.stills import PicturedBox
from ..table.table_file import fingerprint
from ..table.view import outcome
from ..table.widget import Solitaire
from .export import unless_exporting
from .linked_games import LinkedGames


class _LeftOut(Enum):
    RANDOM = auto()


class Compare(PicturedBox):
    """Two boards side by side, with what differs between their rules.

    Where the layouts match, both start from the same cards, and a move on one is tried on both.
    ``number`` is a deal number (random if left out), or a Position for both to start from.
    With ``autosave``, a path, both boards come back as they were left.
    """

    def __init__(
        self,
        a: Rules | str,
        b: Rules | str,
        number: DealNumber | Position | _LeftOut = _LeftOut.RANDOM,
        *,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        a, b = rules_for(a), rules_for(b)
        self.linked = same_shape(a, b)
        if number is None:
            raise InputError(
                "Compare takes a deal number or a Position, not None. If that came from find_move "
                "or find_deal, it found no example. For a random deal, leave the number out."
            )
        keepers = _keepers(a, b, number, unless_exporting(autosave))
        games = [keeper.entry.open() for keeper in keepers]
        names = titles(a, b)
        if start := games[0].start.number:
            names = [f"{name}, deal {start}" for name in names]
        link = LinkedGames(games[0], games[1]) if self.linked else None
        self.left, self.right = (
            _Side(keeper, _Referee(link, side, names[side])) for side, keeper in enumerate(keepers)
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

    def still(self) -> str:
        boards = html.side_by_side(self.left.still(), self.right.still())
        return boards + self._table_of_differences

    def __repr__(self) -> str:
        names = titles(self.left.game.start.rules, self.right.game.start.rules)
        return "<Compare: {} and {}>".format(*names)


def _keepers(
    a: Rules, b: Rules, given: DealNumber | Position | _LeftOut, autosave: FilePath | None
) -> list[Keeper]:
    is_random = given is _LeftOut.RANDOM

    def for_deal(given: DealNumber | Position) -> list[Keeper]:
        games = [Game(position) for position in _starts(a, b, given)]
        pair = " ".join(fingerprint(game, is_random) for game in games)
        return [
            Keeper(game, autosave, is_random=is_random, lesson=f"side {side} of {pair}")
            for side, game in enumerate(games)
        ]

    if given is not _LeftOut.RANDOM:
        return for_deal(given)
    # A side on which no move was made has saved nothing, and must be dealt the other's cards.
    keepers = for_deal(number := random_number())
    if kept := [each.entry.lesson for each in keepers if "number" in each.entry.lesson]:
        keepers = for_deal(number := kept[0]["number"])
    for keeper in keepers:
        keeper.entry.lesson["number"] = number
    return keepers


def _starts(a: Rules, b: Rules, given: DealNumber | Position) -> tuple[Position, Position]:
    if isinstance(given, Position):
        require_same_shape(a, b)
        require_same_shape(a, given.rules)
        return under(a, given), under(b, given)
    first = deal(a, given)
    return first, under(b, first) if same_shape(a, b) else deal(b, given)


class _Referee(Coach):
    def __init__(self, link: LinkedGames | None, side: int, title: str) -> None:
        self._link, self._side, self.title = link, side, title

    def panel(self, node: Node) -> Panel:
        link, side = self._link, self._side
        ending, tone = _ending(node)
        if link is None:
            text = ending or "The layouts differ, so each board is played by itself."
            return Panel(self.title, "", text, tone)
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
        return Panel(self.title, "", text, tone, offer, only_here)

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
    def __init__(self, keeper: Keeper, referee: _Referee) -> None:
        self._coach = self._referee = referee
        self._keeper = keeper
        super().__init__(keeper.entry.open())

    def still(self) -> str:
        return html.paragraph(self._referee.title, bold=True) + super().still()
