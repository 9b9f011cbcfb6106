"""The chart of what each rule is worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...analysis.paired import Change
from ...engine.catalogue import titles
from ...pictures import svg
from .rows import BY_NUMBER, NO_GAME, Effect, Row

_WIDTH, _MARGIN, TOP, PITCH = 900, 20, 130, 46
_PANELS, _PLOT = (250, 574), 176
_LONGEST_NAME, _LONGEST_WORDS = 19, 40
_CEILING = 0.03  # of a change in either rate, below which the length of a win is given too
_INK, _QUIET, _FAIR, _WINNABLE = svg.INK, "#5a635e", "#17784f", "#1f66cc"


@dataclass(frozen=True)
class _Axis:
    left: int
    least: float
    most: float

    def at(self, share: float) -> float:
        return round(self.left + _PLOT * (share - self.least) / (self.most - self.least), 1)


def effects_chart(rows: Sequence[Row], extent: str, rates: Sequence[str]) -> svg.Picture:
    """``extent`` says how many deals were played, and ``rates`` how often each game is won."""
    a, b = (_cut(name, _LONGEST_NAME) for name in titles(*rows[0].games))
    effects = [side for row in rows for side in row.sides if side]
    changes = [change for each in effects for change in (each.fair, each.winnable)]
    least = math.floor(4 * min([0.0, *(change.low for change in changes)])) / 4
    most = math.ceil(4 * max([0.25, *(change.high for change in changes)])) / 4
    bottom = TOP + PITCH * len(rows)
    parts = [
        svg.text("What each rule is worth", (_MARGIN, 32), 18, _INK, bold=True),
        svg.text(f"In deals in 100, with 95 % intervals, over {extent}", (_MARGIN, 53), 13, _QUIET),
        _mark(_FAIR, 574, 22, 14) + svg.text("won by fair play", (596, 32), 13, _FAIR),
        _mark(_WINNABLE, 574, 43, 14, 0.3),
        svg.text("winnable, with every card known", (596, 53), 13, _WINNABLE),
    ]
    for index, row in enumerate(rows):
        parts.append(_label(row, TOP + PITCH * index, is_shaded=index % 2 == 0))
    headings = f"Gained when put into {a}", f"Lost when taken out of {b}"
    for side, (left, heading) in enumerate(zip(_PANELS, headings, strict=True)):
        axis = _Axis(left, least, most)
        parts += svg.text(heading, (left, 88), 12, _INK, bold=True), _grid(axis, bottom)
        parts.append(svg.text(rates[side], (left, 104), 11, _QUIET))
        parts += (_bars(row.sides[side], axis, TOP + PITCH * n) for n, row in enumerate(rows))
    notes = _notes(effects)
    parts += (svg.text(s, (_MARGIN, bottom + 24 + 17 * n), 12, _QUIET) for n, s in enumerate(notes))
    height, title = bottom + 24 + 17 * len(notes), f"What each rule is worth, from {a} to {b}"
    return svg.Chart("".join(parts), _WIDTH, height, title)


def _label(row: Row, y: int, is_shaded: bool) -> str:
    band = f"<rect x='10' y='{y}' width='{_WIDTH - 20}' height='{PITCH}' rx='6' fill='#8881'/>"
    example = _cut(f"deal {row.example.number}", 12) if row.example else ""
    return (
        band * is_shaded
        + svg.text(row.topic + " *" * row.is_by_number, (_MARGIN, y + 20), 14, _INK, bold=True)
        + svg.text(example, (_PANELS[0] - 14, y + 20), 11, _QUIET, "end")
        + svg.text(_cut(row.words, _LONGEST_WORDS), (_MARGIN, y + 36), 11, _QUIET)
    )


def _cut(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


def _grid(axis: _Axis, bottom: int) -> str:
    step = 25 if axis.most - axis.least <= 1.25 else 50
    parts = []
    for percent in range(-100, 101, step):
        if axis.least <= percent / 100 <= axis.most:
            x, colour = axis.at(percent / 100), "#8883" if percent else _QUIET
            label = str(percent).replace("-", "\N{MINUS SIGN}")
            parts.append(f"<path d='M{x} {TOP - 3}V{bottom}' stroke='{colour}'/>")
            parts.append(svg.text(label, (x, TOP - 8), 11, _QUIET, "middle"))
    return "".join(parts)


def _bars(effect: Effect | None, axis: _Axis, y: int) -> str:
    words_at = axis.left + _PLOT + 8
    if effect is None:
        return svg.text(NO_GAME, (words_at, y + 27), 12, _QUIET)
    fair, winnable = effect.fair, effect.winnable
    start, end = sorted((axis.at(0), axis.at(fair.value)))
    low, high = axis.at(winnable.low), axis.at(winnable.high)
    whisker = f"M{axis.at(fair.low)} {y + 10}v8m0-4H{axis.at(fair.high)}m0-4v8"
    parts = [
        _mark(_FAIR, start, y + 8, end - start),
        f"<path d='{whisker}' fill='none' stroke='{_INK}' stroke-width='1.2'/>",
        _mark(_WINNABLE, low, y + 26, max(high - low, 1), 0.3),
        f"<circle cx='{axis.at(winnable.value)}' cy='{y + 32}' r='3' fill='{_WINNABLE}'/>"
        * winnable.is_firm,
        svg.text(fair.in_figures(), (words_at, y + 19), 13, _FAIR, bold=fair.is_clear),
        svg.text(winnable.in_figures(), (words_at, y + 36), 12, _WINNABLE),
    ]
    if length := _telling_length(effect):
        words = f"{abs(length.value):.0f} moves {'longer' if length.value > 0 else 'shorter'}"
        parts.append(svg.text(words, (high + 7, y + 36), 11, _QUIET))
    return "".join(parts)


def _telling_length(effect: Effect) -> Change | None:
    """Where neither rate has room to move, the length of a win may still differ."""
    is_flat = max(abs(effect.fair.value), effect.winnable.high, -effect.winnable.low) < _CEILING
    return effect.length if is_flat and effect.length and effect.length.is_clear else None


def _mark(colour: str, x: float, y: float, width: float, opacity: float = 1) -> str:
    shape = f"x='{x}' y='{y}' width='{width:.1f}' height='12' rx='2'"
    return f"<rect {shape} fill='{colour}' opacity='{opacity}'/>"


def _notes(effects: Sequence[Effect]) -> list[str]:
    notes = {
        "Fair play is a computer player that sees no hidden card. A row's deal is won on one side "
        "only.": True,
        "A blue band allows for the deals that the solver left unknown. Where those are many, "
        "it has no dot for an estimate.": any(each.unknown for each in effects),
        "Where neither rate moves, the row says how the rule changes the length of "
        "fair play's wins.": any(map(_telling_length, effects)),
        f"* {BY_NUMBER}": not all(each.same_cards for each in effects),
    }
    return [note for note, holds in notes.items() if holds]
