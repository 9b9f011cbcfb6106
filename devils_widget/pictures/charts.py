"""A survey's charts, as SVG."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from . import svg

_WIDTH, _RIGHT = 660, 630
_COLOURS = {"winnable": svg.GREEN, "unknown": "#d9dcda", "unwinnable": svg.RED}
_GRID = "stroke='#0002'"


class Searched(Protocol):
    """What a chart needs to know of one deal."""

    @property
    def verdict(self) -> str: ...
    @property
    def nodes(self) -> int: ...


def budget_chart(results: Sequence[Searched], title: str) -> svg.Picture:
    """For each budget up to the survey's: the share of deals decided, and the share won."""
    left, top, bottom = 56, 48, 250
    spent = {v: sorted(r.nodes for r in results if r.verdict == v) for v in _COLOURS}
    # Beyond the shortest search that left a deal unknown, the shares are not known.
    limits = [r.nodes for r in results if r.verdict == "unknown"]
    most = max(min(limits) if limits else max((r.nodes for r in results), default=1), 100)
    least = 10 ** int(math.log10(max(min([most / 10, *(r.nodes for r in results)]), 1)))
    span = math.log(most / least)

    def y_of(share: float) -> float:
        return round(bottom - share * (bottom - top), 1)

    def curve(*verdicts: str) -> str:
        points = []
        for step in range(121):
            budget = least * math.exp(span * step / 120) + 0.5
            share = sum(bisect_right(spent[v], budget) for v in verdicts) / max(len(results), 1)
            points.append(f"{left + (_RIGHT - left) * step / 120:.1f},{y_of(share)}")
        return f"{left},{bottom} {' '.join(points)} {_RIGHT},{bottom}"

    parts = [
        f"<rect x='{left}' y='{top}' width='{_RIGHT - left}' height='{bottom - top}' "
        f"fill='{_COLOURS['unknown']}' opacity='.5'/>",
        f"<polygon points='{curve('winnable', 'unwinnable')}' fill='{svg.RED}'/>",
        f"<polygon points='{curve('winnable')}' fill='{svg.GREEN}'/>",
        svg.text("Share of deals decided", (left, 30), 14, svg.INK, bold=True),
        svg.text("Budget, in nodes a deal", ((left + _RIGHT) / 2, 290), 13, anchor="middle"),
        _legend(30),
    ]
    for percent in range(0, 101, 25):
        y = y_of(percent / 100)
        parts.append(f"<path d='M{left} {y}H{_RIGHT}' {_GRID}/>")
        parts.append(svg.text(f"{percent} %", (left - 6, y + 4), 12, anchor="end"))
    for power in range(round(math.log10(least)), int(math.log10(most) + 1e-9) + 1):
        x = round(left + (_RIGHT - left) * math.log(10**power / least) / span, 1)
        label = f"{10 ** (power % 3)}{' kMGTPE'[power // 3]}".strip()
        parts.append(f"<path d='M{x} {top}V{bottom + 4}' {_GRID}/>")
        parts.append(svg.text(label, (x, bottom + 18), 12, anchor="middle"))
    return _picture(parts, 304, f"{title}: share decided against budget")


def paired_chart(rows: Sequence[tuple[str, dict[str, int], tuple[float, float]]]) -> svg.Picture:
    """A bar for each name, with its counts and its interval."""
    left, top, pitch = 24, 62, 58
    bottom, width = top + pitch * len(rows) - 14, _RIGHT - left
    parts = [
        svg.text("Verdicts, and the 95 % interval", (left, 26), 14, svg.INK, bold=True),
        _legend(26),
    ]
    for index, (name, counts, (low, high)) in enumerate(rows):
        x, y = float(left), top + index * pitch
        parts.append(svg.text(name[:80], (left, y - 5), 13, svg.INK))
        for verdict, colour in _COLOURS.items():
            length = width * counts[verdict] / max(sum(counts.values()), 1)
            parts.append(
                f"<rect x='{x:.1f}' y='{y}' width='{length:.1f}' height='20' fill='{colour}'/>"
            )
            x += length
        x0, x1 = (f"{left + width * share:.1f}" for share in (low, high))
        whisker = f"M{x0} {y + 23}v10m0-5H{x1}m0-5v10"
        parts.append(f"<path d='{whisker}' fill='none' stroke='{svg.INK}' stroke-width='1.5'/>")
    for percent in range(0, 101, 25):
        at = left + width * percent / 100, bottom + 12
        parts.append(svg.text(f"{percent} %", at, 12, anchor="middle"))
    return _picture(parts, bottom + 26, "Verdicts for each set of rules")


def _legend(y: int) -> str:
    entries = zip((400, 462, 552), ("won", "unknown", "lost"), _COLOURS.values(), strict=True)
    return "".join(
        f"<rect x='{x}' y='{y - 10}' width='11' height='11' fill='{colour}'/>"
        + svg.text(label, (x + 16, y), 13)
        for x, label, colour in entries
    )


def _picture(parts: list[str], height: int, title: str) -> svg.Picture:
    return svg.Chart("".join(parts), _WIDTH, height, title)
