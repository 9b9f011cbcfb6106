"""A position for a printer: small, in little ink, and clear without colour.

Nobody can turn a card on paper, so it shows each hidden card that could come into play.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.cards import Card, Pile, rank_label
from ..engine.moves import tableau_name
from ..engine.piles import named_cells
from ..engine.position import Position
from . import svg

_WIDTH, _HEIGHT, _PITCH, _CAPTION, _GAP = 62, 36, 68, 24, 22
_LEAST_COLUMNS = 10
_INK, _FAINT, _SHADE = "#111", "#777", "#dcdcdc"


@dataclass(frozen=True)
class _Row:
    """Cards side by side, under a caption. None is an empty place."""

    caption: str
    cards: list[Card | None]
    shaded: range = range(0)


def columns_needed(position: Position) -> int:
    return max(len(position.tableau), _LEAST_COLUMNS)


def on_paper(position: Position, moves: int | None) -> str:
    """The SVG of a position from which at most so many moves will be made."""
    width, parts = columns_needed(position) * _PITCH, []
    x, y = 0, 0
    for row in _rows(position, moves):
        needed = max(len(row.cards) * _PITCH, len(row.caption) * 10)
        if x and x + needed > width:
            x, y = 0, y + _CAPTION + _HEIGHT + 8
        parts.append(svg.text(row.caption, (x + 2, y + 17), 19, _INK))
        left = x
        for index, card in enumerate(row.cards):
            if x + _PITCH > width:
                x, y = left, y + _HEIGHT + 4
            parts.append(_card(card, x, y + _CAPTION, is_shaded=index in row.shaded))
            x += _PITCH
        x = left + needed + _GAP
    top = y + 2 * _CAPTION + _HEIGHT + 14
    for index, (pile, hidden) in enumerate(zip(position.tableau, position.face_down, strict=True)):
        x = index * _PITCH
        name_at = x + 2 + _WIDTH / 2, top - 6
        parts.append(svg.text(tableau_name(index), name_at, 22, _INK, "middle", bold=True))
        cards: list[Card | None] = [*pile] or [None]
        for height, card in enumerate(cards):
            y, is_top = top + height * _HEIGHT, height == len(pile) - 1
            parts.append(_card(card, x, y, is_shaded=height < hidden, extra=22 if is_top else 6))
    height = top + max(1, *map(len, position.tableau)) * _HEIGHT + 26
    return svg.document("".join(parts), width, height, 0.55, str(position), ground="#fff")


def _rows(position: Position, moves: int | None) -> Iterator[_Row]:
    rules, reach = position.rules, moves or 52 * position.rules.decks
    tops: list[Card | None] = [p[-1] if p else None for p in position.foundations if len(p) < 13]
    yield _Row(f"Foundations, from {rank_label(position.base)}", tops)
    for name, cell in named_cells(position):
        yield _Row(name, [cell[0] if cell else None])
    if position.reserve:
        yield _from_the_top("Reserve", position.reserve, reach, shown=1)
    may_redeal = position.redeals_left != 0 and len(position.stock) < reach * rules.draw
    if position.waste:
        depth = len(position.waste) if may_redeal else reach
        yield _from_the_top("Waste", position.waste, depth, shown=depth)
    if position.redeals_left not in (None, rules.redeals):
        yield _Row(f"Redeals left: {position.redeals_left}", [])
    if position.stock:
        yield _from_the_top("Stock", position.stock, reach * rules.draw, shown=0)


def _from_the_top(name: str, pile: Pile, most: int, shown: int) -> _Row:
    caption = name + f" of {len(pile)}" * (len(pile) > most) + ", top first" * (len(pile) > 1)
    return _Row(caption, [*pile[::-1][:most]], range(shown, most))


def _card(card: Card | None, x: int, y: int, *, is_shaded: bool, extra: int = 0) -> str:
    box = f"<rect x='{x + 2}' y='{y}' width='{_WIDTH}' height='{_HEIGHT + extra}' rx='6'"
    if card is None:
        return f"{box} fill='none' stroke='{_FAINT}' stroke-width='1.5' stroke-dasharray='5 4'/>"
    # The red suits are hollow, so that a black-and-white copy tells the colours apart.
    colour = svg.RED if card.is_red else _INK
    paint = f"fill='#fff' stroke='{colour}' stroke-width='11'" if card.is_red else ""
    return (
        f"{box} fill='{_SHADE if is_shaded else '#fff'}' stroke='{_INK}' stroke-width='1.5'/>"
        + svg.text(
            rank_label(card.rank),
            (x + 20, y + 27),
            21 if card.rank == 10 else 26,
            colour,
            "middle",
            bold=True,
        )
        + f"<use xlink:href='#dw-{card.suit}' {paint} "
        f"transform='translate({x + 49} {y + 18}) scale(.25)'/>"
    )
