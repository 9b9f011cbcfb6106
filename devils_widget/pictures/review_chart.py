"""The chance of a win along a game, as SVG."""

from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple

from . import svg

_WIDTH, _HEIGHT = 660, 262
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 636, 52, 214
_UNKNOWN, _DOUBTFUL = "#e9ebea", "#d98a00"


class Step(NamedTuple):
    """The chance after a move, with its interval. It is unknown if that runs from 0 to 1."""

    value: float
    low: float
    high: float
    cost: float
    """What the move lost, if it was a mistake."""
    is_doubtful: bool = False


def review_chart(
    steps: Sequence[Step],
    title: str,
    *,
    is_verdict: bool = False,
    decided: tuple[int, int] | None = None,
) -> svg.Picture:
    """``steps[n]`` is the chance after ``n`` moves. Verdicts have no luck and no interval."""
    pitch = (_RIGHT - _LEFT) / max(len(steps) - 1, 1)
    parts = [svg.text(title, (_LEFT, 26), 14, svg.INK, bold=True), _legend(is_verdict)]
    if decided:
        left, right = (_LEFT + depth * pitch for depth in decided)
        box = f"x='{left:.1f}' y='{_TOP}' width='{right - left:.1f}' height='{_BOTTOM - _TOP}'"
        parts.append(f"<rect {box} fill='{svg.BLUE}' opacity='.12'/>")
        middle = min(max(round((left + right) / 2), _LEFT + 40), _RIGHT - 20)
        parts.append(svg.text("decided here", (middle, _TOP - 5), 12, svg.BLUE, "middle"))
    for is_known, run in groupby(enumerate(steps), lambda each: each[1][1:3] != (0, 1)):
        placed = [(_LEFT + depth * pitch, step) for depth, step in run]
        parts.append(
            _curve(placed, pitch) if is_known else _gap(placed[0][0], placed[-1][0], pitch)
        )
    parts += _axes(len(steps) - 1, pitch, is_verdict)

    labelled = -_WIDTH
    for depth, step in enumerate(steps):
        if step.is_doubtful:
            at = f"cx='{_LEFT + (depth - 1) * pitch:.1f}' cy='{_y(steps[depth - 1].value)}'"
            parts.append(f"<circle {at} r='4' fill='{_DOUBTFUL}'/>")
        if step.cost:
            x, before = round(_LEFT + (depth - 1) * pitch), steps[depth - 1].value
            parts.append(_fall(x, before, max(before - step.cost, 0)))
            if x - labelled > 24:
                parts.append(svg.text(str(depth), (x, _y(before) - 8), 12, svg.RED, "middle"))
                labelled = x
    return svg.Chart("".join(parts), _WIDTH, _HEIGHT, title)


def _y(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)


def _curve(placed: list[tuple[float, Step]], pitch: float) -> str:
    band = [(x, step.high) for x, step in placed] + [(x, step.low) for x, step in placed[::-1]]
    line = [(placed[0][0], placed[0][1].value)]
    for x, step in placed:
        if step.cost:  # the player's part comes first, and then the card's
            line.append((x - pitch, max(line[-1][1] - step.cost, 0)))
        line.append((x, step.value))
    return (
        f"<polygon points='{_points(band)}' fill='{svg.GREEN}' opacity='.18'/>"
        f"<polyline points='{_points(line)}' fill='none' stroke='{svg.GREEN}' stroke-width='2.5' "
        "stroke-linejoin='round' stroke-linecap='round'/>"
    )


def _points(shares: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{_y(share)}" for x, share in shares)


def _gap(first: float, last: float, pitch: float) -> str:
    left, right = max(first - pitch, _LEFT), min(last + pitch, _RIGHT)
    box = f"x='{left:.1f}' y='{_TOP}' width='{right - left:.1f}' height='{_BOTTOM - _TOP}'"
    words = "unknown" if right - left > 70 else ""
    label = svg.text(words, (round((left + right) / 2), _y(0.6)), 13, anchor="middle")
    return f"<rect {box} fill='{_UNKNOWN}'/>{label}"


def _fall(x: int, before: float, after: float) -> str:
    return (
        f"<path d='M{x} {_y(before)}V{_y(after)}' stroke='{svg.RED}' stroke-width='3.5'/>"
        f"<circle cx='{x}' cy='{_y(before)}' r='4.5' fill='{svg.RED}'/>"
    )


def _axes(moves: int, pitch: float, is_verdict: bool) -> list[str]:
    levels = {0.0: "no", 1.0: "yes"} if is_verdict else {n / 4: f"{25 * n} %" for n in range(5)}
    parts = [svg.text("Moves made", ((_LEFT + _RIGHT) / 2, _HEIGHT - 10), 13, anchor="middle")]
    for share, label in levels.items():
        parts.append(f"<path d='M{_LEFT} {_y(share)}H{_RIGHT}' stroke='#0002'/>")
        parts.append(svg.text(label, (_LEFT - 8, _y(share) + 4), 12, anchor="end"))
    gaps = (first * 10**power for power in count() for first in (1, 2, 5))
    for depth in range(0, moves + 1, next(gap for gap in gaps if moves <= 10 * gap)):
        x = round(_LEFT + depth * pitch, 1)
        parts.append(f"<path d='M{x} {_BOTTOM}v4' stroke='#0005'/>")
        parts.append(svg.text(f"{depth:,}", (x, _BOTTOM + 18), 12, anchor="middle"))
    return parts


def _legend(is_verdict: bool) -> str:
    entries = [(556, "a mistake", svg.RED, 1.0)]
    if not is_verdict:
        entries += [(268, "the cards", svg.GREEN, 1.0), (358, "95 % interval", svg.GREEN, 0.18)]
        entries.append((472, "doubtful", _DOUBTFUL, 1.0))
    return "".join(
        f"<rect x='{x}' y='16' width='11' height='11' fill='{colour}' opacity='{opacity}'/>"
        + svg.text(label, (x + 16, 26), 13)
        for x, label, colour, opacity in entries
    )
