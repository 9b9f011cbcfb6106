"""The last board of a lost position's furthest line, with the cards that block it."""

from collections.abc import Mapping, Sequence

from ..engine.cards import Pile
from ..engine.position import Position
from . import html, svg
from .diagram import outlined

_COLOURS = {"blocks": svg.RED, "blocked": svg.BLUE}
_TITLE = "Red rings block; blue are blocked"
_MARGIN, _TOP, _FAN, _CARDS_A_ROW, _SCALE = 30, 46, 40, 26, 0.6


def loss_as_html(
    summary: str, board: Position, blocks: Sequence[str], cards: Sequence[tuple[str, int, str]]
) -> str:
    colours = {(name, index): _COLOURS[role] for name, index, role in cards}
    pictures = [svg.as_image(outlined(board, colours, _TITLE), _TITLE)]
    for name, words, pile in (
        ("w", "The waste", board.waste),
        ("r", "The reserve", board.reserve),
        ("stock", "The stock", board.stock),
    ):
        if marked := {index: colour for (at, index), colour in colours.items() if at == name}:
            title = f"{words}, from bottom to top"
            pictures.append(svg.as_image(_spread(pile, marked, title), title))
    lines = ["On the last board of that line:" if blocks else "Its last board:", *blocks]
    words = html.paragraph(summary, bold=True) + html.paragraph("\n".join(lines))
    return words + "".join(f"<p>{picture}</p>" for picture in pictures)


def _spread(pile: Pile, colours: Mapping[int, str], title: str) -> str:
    """A pile that the board shows only the top of. A marked card is seen whole."""
    parts, right = [svg.text(title, (_MARGIN, _TOP - 14))], 400
    x, y = _MARGIN, _TOP
    for index, card in enumerate(pile):
        ends_row = index == len(pile) - 1 or x >= _MARGIN + _CARDS_A_ROW * _FAN
        parts.append(svg.card(card, (x, y), edge_only=not (ends_row or index in colours)))
        if index in colours:
            parts.append(svg.outline((x, y), colours[index]))
        right = max(right, x + svg.WIDTH)
        x += svg.WIDTH + 6 if index in colours else _FAN
        if ends_row:
            x, y = _MARGIN, y + svg.HEIGHT + _MARGIN // 2
    return svg.document("".join(parts), right + _MARGIN, y + _MARGIN // 2, _SCALE, title)
