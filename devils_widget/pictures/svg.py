"""The parts of still pictures. A card is 100 units wide, and has the live board's art."""

import base64
import json
import math
import re
from html import escape
from importlib.resources import files

from ..base.files import FilePath, write_whole
from ..engine.cards import Card, rank_label

WIDTH, HEIGHT, FAN = 100, 140, 42
INK, QUIET, GREEN, RED, BLUE = "#212121", "#47584f", "#1f8a5e", "#c62032", "#2278f0"
SHAPE = f"width='{WIDTH}' height='{HEIGHT}' rx='8'"

_ART = json.loads(files(__package__).joinpath("card_art.json").read_text(encoding="utf-8"))
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# An image cannot see the page's theme, so the page turns its lightness over and keeps its hues.
_DARK_CHARTS = (
    "<style>:is([data-jp-theme-light=false], [theme=dark], .vscode-dark) .dw-still-chart img"
    "{filter:invert(.9) hue-rotate(180deg)}</style>"
)

Point = tuple[float, float]


class Picture:
    """``svg`` is its text."""

    def __init__(self, svg: str, title: str) -> None:
        self.svg, self._title = svg, title

    def save(self, path: FilePath) -> None:
        """Write the picture as an SVG file."""
        write_whole(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return as_image(self.svg, self._title)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._title}>"


class Chart(Picture):
    """It is drawn on white, and turns dark in a notebook that has a dark theme."""

    def __init__(self, body: str, width: float, height: float, title: str) -> None:
        super().__init__(document(body, width, height, 1, title, "#fff"), title)

    def _repr_html_(self) -> str:
        return f'<span class="dw-still-chart">{super()._repr_html_()}</span>{_DARK_CHARTS}'


def document(
    body: str, width: float, height: float, scale: float, title: str, ground: str = "#c5e1d5"
) -> str:
    """A picture that needs no style sheet, script or other file."""
    shapes = {"back": _ART["back"]} | {
        name: f"<path d='{path}'/>" for name, path in (_ART["suits"] | _ART["courts"]).items()
    }
    used = "".join(
        f"<g id='dw-{name}'>{shape}</g>" for name, shape in shapes.items() if f"#dw-{name}'" in body
    )
    return (
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
        f"viewBox='0 0 {width:.0f} {height:.0f}' width='{width * scale:.0f}' "
        f"height='{height * scale:.0f}' font-family='system-ui, sans-serif' role='img'>"
        f"<title>{_as_xml(title)}</title><defs>{used}</defs>"
        f"<rect width='100%' height='100%' rx='14' fill='{ground}'/>{body}</svg>"
    )


def as_image(svg: str, description: str) -> str:
    """HTML that shows in an untrusted notebook too, which strips SVG itself."""
    data = base64.b64encode(svg.encode()).decode()
    return (
        f'<img alt="{escape(description)}" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{data}">'
    )


def card(face: Card | None, at: Point, *, marked: bool = False, edge_only: bool = False) -> str:
    """None is a card's back. ``edge_only`` is for one of which just the left edge shows."""
    paper = (
        "fill='#fff1bd' stroke='#f0a500' stroke-width='5'"
        if marked
        else "fill='#fffefb' stroke='#97a39d' stroke-width='1.5'"
    )
    art = _use("back") if face is None else _face(face, edge_only)
    return f"<g transform='translate({at[0]:g} {at[1]:g})'><rect {SHAPE} {paper}/>{art}</g>"


def outline(at: Point, colour: str) -> str:
    """Round a card, which it tints."""
    paint = f"fill='{colour}' fill-opacity='.14' stroke='{colour}' stroke-width='6'"
    return f"<rect x='{at[0]:g}' y='{at[1]:g}' {SHAPE} {paint}/>"


def slot(at: Point, label: str = "", *, marked: bool = False) -> str:
    x, y = at
    edge = "stroke='#f0a500' stroke-width='5'" if marked else "stroke='#a9c2b7' stroke-width='1.5'"
    box = f"<rect x='{x:g}' y='{y:g}' {SHAPE} fill-opacity='.06' {edge}/>"
    return box + text(label, (x + WIDTH / 2, y + 86), 44, "#8aa397", "middle", bold=True)


def text(
    words: str,
    at: Point,
    size: int = 20,
    colour: str = QUIET,
    anchor: str = "start",
    *,
    bold: bool = False,
) -> str:
    style = f"font-size='{size}' fill='{colour}' text-anchor='{anchor}'"
    style += " font-weight='600'" * bold
    return f"<text x='{at[0]:g}' y='{at[1]:g}' {style}>{_as_xml(words)}</text>" if words else ""


def arrow(start: Point, end: Point, colour: str) -> str:
    """Gently bent, as on the live board."""
    (x0, y0), (x1, y1) = start, end
    bend = -0.14 if x1 < x0 else 0.14
    cx, cy = (x0 + x1) / 2 - (y1 - y0) * bend, (y0 + y1) / 2 + (x1 - x0) * bend
    length = math.hypot(x1 - cx, y1 - cy) or 1
    dx, dy = (x1 - cx) / length, (y1 - cy) / length

    def behind_tip(back: int, aside: int) -> str:
        return f"{x1 - dx * back - dy * aside:.0f} {y1 - dy * back + dx * aside:.0f}"

    return (
        f"<g opacity='.8' fill='{colour}'><path fill='none' stroke='{colour}' stroke-width='13' "
        f"stroke-linecap='round' d='M{x0:g} {y0:g}Q{cx:.0f} {cy:.0f} {behind_tip(30, 0)}'/>"
        f"<path d='M{x1:g} {y1:g}L{behind_tip(38, 22)}L{behind_tip(38, -22)}Z'/></g>"
    )


def verdict(allowed: bool, at: Point) -> str:
    """A tick or a cross."""
    sign = "M-11 1l8 8 14-17" if allowed else "M-9-9L9 9M9-9L-9 9"
    return (
        f"<g transform='translate({at[0]:g} {at[1]:g})' stroke='#fff'>"
        f"<circle r='24' stroke-width='3' fill='{GREEN if allowed else RED}'/>"
        f"<path d='{sign}' fill='none' stroke-width='6' stroke-linecap='round'/></g>"
    )


def _face(face: Card, edge_only: bool) -> str:
    has_court = face[0] in _ART["courts"]
    template: str = _ART["index"] + _ART["courtBody" if has_court else "plainBody"]
    if edge_only:
        template = (
            "<text x='4' y='29' font-size='28' font-weight='700' letter-spacing='-4'>{rank}</text>"
            "<path transform='translate(18 50) scale(.25)' d='{suit}'/>"
        )
    template = re.sub(r"<path ([^>]*)d='(\{\w+\})'/>", r"<use \1xlink:href='#dw-\2'/>", template)
    art = template.format(rank=rank_label(face.rank), suit=face.suit, court=face[0])
    return f"<g fill='{RED if face.is_red else '#1d222b'}'>{art}</g>"


def _use(name: str) -> str:
    return f"<use xlink:href='#dw-{name}'/>"


def _as_xml(words: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", words))
