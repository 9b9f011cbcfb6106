"""Accuracy over time, as SVG."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from . import svg

_WIDTH, _HEIGHT = 660, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 636, 48, 214
_GAMES_IN_MEAN = 5


def accuracy_chart(games: Sequence[tuple[datetime, float]], title: str) -> svg.Picture:
    """Oldest first. They are evenly spaced, or an evening's games would lie on one another."""
    shares = [share for _, share in games]
    least = min(int(4 * min(shares, default=0)), 3) / 4
    pitch = (_RIGHT - _LEFT) / max(len(games) - 1, 1)

    def y_of(share: float) -> float:
        return round(_BOTTOM - (share - least) / (1 - least) * (_BOTTOM - _TOP), 1)

    legend = f"each game, and the mean of the last {_GAMES_IN_MEAN}"
    parts = [
        svg.text(title, (_LEFT, 26), 14, svg.INK, bold=True),
        svg.text(legend if games else "No game has been reviewed.", (_RIGHT, 26), 13, anchor="end"),
    ]
    for step in range(6):
        share = least + (1 - least) * step / 5
        parts.append(f"<path d='M{_LEFT} {y_of(share)}H{_RIGHT}' stroke='#0002'/>")
        parts.append(
            svg.text(f"{100 * share:.0f} %", (_LEFT - 8, y_of(share) + 4), 12, anchor="end")
        )
    means = []
    for index, share in enumerate(shares):
        x = round(_LEFT + index * pitch, 1)
        means.append(f"{x},{y_of(fmean(shares[: index + 1][-_GAMES_IN_MEAN:]))}")
        parts.append(f"<circle cx='{x}' cy='{y_of(share)}' r='3.5' fill='{svg.BLUE}'/>")
    pen = f"fill='none' stroke='{svg.GREEN}' stroke-width='2.5'"
    parts.append(f"<polyline points='{' '.join(means)}' {pen}/>")
    days = [f"{date.astimezone():%Y-%m-%d}" for date, _ in games]
    parts += [svg.text(day, (_LEFT, _BOTTOM + 22), 12) for day in days[:1]]
    parts += [svg.text(day, (_RIGHT, _BOTTOM + 22), 12, anchor="end") for day in days[1:][-1:]]
    return svg.Chart("".join(parts), _WIDTH, _HEIGHT, title)
