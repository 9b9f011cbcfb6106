"""An arena's chart, as SVG."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, repeat

from . import svg

_WIDTH, _LEFT, _RIGHT, _PITCH, _CURVES = 560, 150, 530, 24, 190
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"
_GRID = "stroke='#0002'"

Row = tuple[str, list[int], tuple[float, float]]
"""A player's name, its cards home in each game, and the interval of its share of wins."""


def arena_chart(rows: Sequence[Row], cards: int, title: str) -> svg.Picture:
    """The share of wins, above a curve for each player that ends at that share."""
    top = 100 + _PITCH * len(rows)
    parts = [*_wins(rows, cards), *_curves(rows, cards, top)]
    title = f"{title}: wins and cards home for each player"
    height = top + _CURVES + 50
    return svg.Chart("".join(parts), _WIDTH, height, title)


def _coloured(rows: Sequence[Row]) -> list[tuple[Row, str]]:
    """Those after the first few are grey, since no reader could match thirty colours."""
    return list(zip(rows, chain(_COLOURS, repeat("#aaa")), strict=False))


def _wins(rows: Sequence[Row], cards: int) -> list[str]:
    def x_of(share: float) -> float:
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    bottom = 36 + _PITCH * len(rows)
    parts = [svg.text("Deals won, and the 95 % interval", (16, 24), 14, svg.INK, bold=True)]
    for percent in range(0, 101, 25):
        parts.append(f"<path d='M{x_of(percent / 100)} 36V{bottom}' {_GRID}/>")
        parts.append(
            svg.text(f"{percent} %", (x_of(percent / 100), bottom + 15), 12, anchor="middle")
        )
    for index, ((name, homes, (low, high)), colour) in enumerate(_coloured(rows)):
        y = 48 + _PITCH * index
        label = name if len(name) <= 17 else f"{name[:8]}…{name[-8:]}"
        parts.append(svg.text(label, (_LEFT - 12, y + 4), 13, svg.INK, anchor="end"))
        if homes:
            x = x_of(homes.count(cards) / len(homes))
            parts.append(
                f"<path d='M{x_of(low)} {y}H{x_of(high)}' stroke='{colour}' stroke-width='3'/>"
            )
            parts.append(f"<circle cx='{x}' cy='{y}' r='5.5' fill='{colour}'/>")
    return parts


def _curves(rows: Sequence[Row], cards: int, top: int) -> list[str]:
    left, bottom = 60, top + _CURVES

    def x_of(home: float) -> float:
        return round(left + home / cards * (_RIGHT - left), 1)

    def y_of(share: float) -> float:
        return round(bottom - share * _CURVES, 1)

    parts = [
        svg.text("Deals that got at least this far", (16, top - 16), 14, svg.INK, bold=True),
        svg.text("Cards home", (x_of(cards / 2), bottom + 36), 13, anchor="middle"),
    ]
    for quarter in range(5):
        x, y = x_of(cards * quarter / 4), y_of(quarter / 4)
        parts.append(f"<path d='M{left} {y}H{_RIGHT}M{x} {top}V{bottom}' {_GRID}/>")
        parts.append(svg.text(f"{25 * quarter} %", (left - 6, y + 4), 12, anchor="end"))
        parts.append(svg.text(f"{cards * quarter // 4}", (x, bottom + 17), 12, anchor="middle"))
    for (_, homes, _), colour in reversed(_coloured(rows)):
        if ordered := sorted(homes):
            steps = "".join(
                f"V{y_of(1 - bisect_left(ordered, home) / len(ordered))}H{x_of(home)}"
                for home in range(1, cards + 1)
            )
            line = f"fill='none' stroke='{colour}' stroke-width='2'"
            parts.append(f"<path d='M{left} {top}{steps}' {line}/>")
    return parts
