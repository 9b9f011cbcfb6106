"""A position as a still SVG, with the live board's cards."""

import json
from html import escape
from importlib.resources import files

from .cards import Card, Pile, rank_label
from .position import Position
from .view import rules_view, visible_piles

_ART = json.loads(files(__package__).joinpath("card_art.json").read_text(encoding="utf-8"))
_WIDTH, _HEIGHT, _PITCH, _FAN, _MARGIN, _CAPTION = 100, 140, 114, 40, 24, 36
_TABLEAU_TOP = _MARGIN + _HEIGHT + 2 * _CAPTION + 10
_SCALE = 0.56


def draw_position(position: Position) -> str:
    """What a player would see of the position."""
    rules = rules_view(position)
    has_reserve = bool(position.rules.reserve)
    columns = max(2 + len(position.foundations), has_reserve + len(position.tableau))
    first_foundation = columns - len(position.foundations)
    first_pile = columns - len(position.tableau)
    parts = []
    for name, pile, hidden in visible_piles(position):
        if name[0] == "t":
            column, top, caption = first_pile + int(name[1:]) - 1, _TABLEAU_TOP, name
        elif name[0] == "f":
            column, top = first_foundation + int(name[1:]) - 1, _MARGIN + _CAPTION
            caption = rules["foundations"] if name == "f1" else ""
        else:
            column, top = int(name == "w"), _TABLEAU_TOP if name == "r" else _MARGIN + _CAPTION
            caption = f"{ {'w': 'waste', 'r': 'reserve'}.get(name, name) } {len(pile)}"
        shown = pile if name[0] == "t" else pile[-1:]
        drawn = _pile(shown, hidden - (len(pile) - len(shown)), caption)
        parts.append(f"<g transform='translate({_MARGIN + column * _PITCH} {top})'>{drawn}</g>")

    width = 2 * _MARGIN + (columns - 1) * _PITCH + _WIDTH
    height = _TABLEAU_TOP + (max(1, *map(len, position.tableau)) - 1) * _FAN + _HEIGHT + _MARGIN
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' "
        f"width='{width * _SCALE:.0f}' height='{height * _SCALE:.0f}' font-family='sans-serif'>"
        f"<title>{escape(position.rules.name)}</title>"
        f"<rect width='{width}' height='{height}' rx='14' fill='#d3e5dc'/>{''.join(parts)}</svg>"
    )


def _pile(cards: Pile, hidden: int, caption: str) -> str:
    shape = f"width='{_WIDTH}' height='{_HEIGHT}' rx='8'"
    parts = [
        f"<text x='2' y='-10' font-size='21' fill='#3d5249'>{caption}</text>",
        f"<rect {shape} opacity='.08'/>",
    ]
    for index, card in enumerate(cards):
        art = _ART["back"] if index < hidden else _face(card)
        parts.append(
            f"<g transform='translate(0 {index * _FAN})'>"
            f"<rect {shape} fill='#fffefb' stroke='#97a39d' stroke-width='1.5'/>{art}</g>"
        )
    return "".join(parts)


def _face(card: Card) -> str:
    court = _ART["courts"].get(card[0])
    template: str = _ART["index"] + _ART["courtBody" if court else "plainBody"]
    art = template.format(rank=rank_label(card.rank), suit=_ART["suits"][card.suit], court=court)
    return f"<g fill='{'#c62032' if card.is_red else '#1d222b'}'>{art}</g>"
