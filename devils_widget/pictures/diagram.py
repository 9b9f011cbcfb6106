"""A position as a still picture, laid out like the live board."""

import textwrap
from collections.abc import Iterable, Mapping
from itertools import groupby

from ..base.errors import InputError, quoted, require_text
from ..engine.cards import Card, Pile, read_card
from ..engine.catalogue import title as title_of
from ..engine.moves import Move, as_move, cell_name
from ..engine.narration import counted
from ..engine.piles import foundation_for, named_foundations
from ..engine.position import Position, require_position
from ..engine.rule_words import rules_view
from ..engine.sight import visible_piles
from . import svg
from .svg import FAN, HEIGHT, WIDTH, Point

_PITCH, _ZONE_GAP, _MARGIN, _WASTE_FAN, _HIDDEN_FAN = 112, 24, 30, 36, 18
_LINE = 34  # of captions
_SCALE = 0.6


class Diagram(svg.Picture):
    """A position as SVG, for notebooks, slides and handouts. It shows what a player would see.

    ``arrows`` are moves: blue if legal, red if not. ``marks`` are cards (``"8H"``) or piles
    (``"t3"``). Raises InputError for one that the picture does not show.
    """

    def __init__(
        self,
        position: Position,
        *,
        arrows: Iterable[Move | str] | str = (),
        marks: Iterable[str] | str = (),
        title: str = "",
    ) -> None:
        require_position(position, "Diagram")
        require_text("title", title)
        name = title or title_of(position.rules)
        super().__init__(_Drawing(position, title).drawn(_items(arrows), _items(marks), name), name)


def outlined(position: Position, colours: Mapping[tuple[str, int], str], title: str) -> str:
    """The SVG of a diagram, with a colour round some cards, each given by its pile and index."""
    drawing = _Drawing(position, title)
    drawing.outlines = colours
    return drawing.drawn([], [], title)


def _items(given: Iterable[str] | str) -> list[str]:
    if isinstance(given, str):
        return given.replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise InputError(f"Arrows and marks are given as a list or as text, not {quoted(given)}.")
    return list(given)


class _Drawing:
    def __init__(self, position: Position, title: str) -> None:
        self.position = position
        self.outlines: Mapping[tuple[str, int], str] = {}
        self.words = rules_view(position)
        self.piles = {name: (pile, hidden) for name, pile, hidden in visible_piles(position)}
        if not self.words["hasStock"]:
            del self.piles["stock"], self.piles["w"]
        self.zones = [len(list(same)) for _, same in groupby(self.words["tableau"])]
        has_reserve = "r" in self.piles
        talon = self.words["hasStock"] * 2 * (_PITCH + _WASTE_FAN)
        upper = talon + (len(position.cells) + len(position.foundations)) * _PITCH
        upper += _ZONE_GAP * bool(position.cells)
        lower = (len(position.tableau) + has_reserve) * _PITCH
        lower += (len(self.zones) - 1 + has_reserve) * _ZONE_GAP
        self.width = max(upper, lower) - (_PITCH - WIDTH) + 2 * _MARGIN
        self.heading = textwrap.wrap(title, self.width // 16)
        top = 12 + _LINE + len(self.heading) * (_LINE + 4)
        self.zone_top = top + HEIGHT + _LINE + 4

        self.slots: dict[str, Point] = {}
        if talon:
            self.slots = {"stock": (_MARGIN, top), "w": (_MARGIN + _PITCH, top)}
        for index in range(len(position.cells)):
            self.slots[cell_name(index)] = (_MARGIN + talon + index * _PITCH, top)
        for back, index in enumerate(range(len(position.foundations), 0, -1)):
            self.slots[f"f{index}"] = (self.width - _MARGIN - WIDTH - back * _PITCH, top)
        x, y = _MARGIN + max(upper - lower, 0) // 2, self.zone_top + 2 * _LINE
        names = (name for name in self.piles if name[0] in "rt")
        for count in [1] * has_reserve + self.zones:
            for _ in range(count):
                self.slots[next(names)] = (x, y)
                x += _PITCH
            x += _ZONE_GAP
        lowest = max(self._place(name, -1)[1] for name in self.piles)
        self.height = lowest + HEIGHT + _MARGIN

    def drawn(self, arrows: list[str], marks: list[str], title: str) -> str:
        marked = {spot for mark in marks for spot in self._spots(mark)}
        parts = [
            *(
                svg.text(line, (_MARGIN, 42 + row * (_LINE + 4)), 26, svg.INK, bold=True)
                for row, line in enumerate(self.heading)
            ),
            *self._zone_panels(),
            *self._captions(),
            *(part for name in self.piles for part in self._pile(name, marked)),
            *(self._arrow(as_move(move)) for move in arrows),
        ]
        return svg.document("".join(parts), self.width, self.height, _SCALE, title)

    def _shown(self, name: str) -> range:
        size = len(self.piles[name][0])
        return range(0 if name[0] == "t" else max(size - (3 if name == "w" else 1), 0), size)

    def _place(self, name: str, index: int) -> Point:
        """Of a card, counted as in a list; of the slot, if the pile has no such card."""
        (x, y), (pile, hidden) = self.slots[name], self.piles[name]
        index = max(index + len(pile), 0) if index < 0 else index
        if name == "w":
            return x + max(index - self._shown(name).start, 0) * _WASTE_FAN, y
        if name[0] == "t":
            y += min(index, hidden) * _HIDDEN_FAN + max(index - hidden, 0) * FAN
        return x, y

    def _spots(self, mark: str) -> list[tuple[str, int]]:
        """The cards that a mark stands for. An index of -1 is an empty pile's slot."""
        require_text("A mark", mark)
        if (name := mark.lower()) in self.piles:
            return [(name, index) for index in self._shown(name) or [-1]]
        wanted = read_card(mark)
        spots = [
            (name, index)
            for name, (pile, hidden) in self.piles.items()
            for index in self._shown(name)
            if index >= hidden and pile[index] == wanted
        ]
        if not spots:
            raise InputError(f"Cannot mark {quoted(mark)}: the picture shows no such card or pile.")
        return spots

    def _pile(self, name: str, marked: set[tuple[str, int]]) -> Iterable[str]:
        pile, hidden = self.piles[name]
        if not pile:
            space = "K" * (self.words["spaces"] == "king")
            label = {"f": self.words["base"], "t": space}.get(name[0], "")
            yield svg.slot(self.slots[name], label, marked=(name, -1) in marked)
        for index in self._shown(name):
            yield svg.card(
                pile[index] if index >= hidden else None,
                self._place(name, index),
                marked=(name, index) in marked,
                edge_only=name == "w" and index < len(pile) - 1,
            )
            if colour := self.outlines.get((name, index)):
                yield svg.outline(self._place(name, index), colour)

    def _zone_panels(self) -> Iterable[str]:
        first = 0
        for index, count in enumerate(self.zones):
            x, rule = self.slots[f"t{first + 1}"][0], self.words["tableau"][first]
            width = (count - 1) * _PITCH + WIDTH + 20
            yield (
                f"<rect x='{x - 10}' y='{self.zone_top}' width='{width}' rx='12' "
                f"height='{self.height - self.zone_top - _MARGIN + 10}' "
                f"fill='{('#afd6c6', '#abcbd3')[index % 2]}'/>"
            )
            wordings = f"{rule['words']} · {rule['groups']}", rule["words"], ""
            fitting = next(words for words in wordings if len(words) * 11.2 < width)
            yield svg.text(fitting, (x, self.zone_top + 28), colour=svg.INK)
            first += count

    def _captions(self) -> Iterable[str]:
        for name, (x, y) in self.slots.items():
            size = len(self.piles[name][0])
            caption = {
                "stock": f"Stock {size}",
                "w": f"Waste {size}",
                "r": f"Reserve {size}",
                "f1": f"Foundations · {self.words['foundations']}",
            }.get(name, name if name[0] in "tc" else "")
            yield svg.text(caption, (x, y - 10))
        left, (x, y) = self.position.redeals_left, (_MARGIN, self.slots["f1"][1])
        redeals = "Redeals: no limit" if left is None else f"{counted(left, 'redeal')} left"
        notes = [redeals if self.words["hasRedeals"] else "No redeal"] * self.words["hasStock"]
        notes += self.words["notes"]
        while len(" · ".join(notes)) * 10.5 > self.width - 2 * _MARGIN:
            notes.pop()
        yield svg.text(" · ".join(notes), (x, y + HEIGHT + 26))

    def _arrow(self, move: Move) -> str:
        index = named_foundations(self.position).get(move.source)
        source = move.source if index is None else f"f{index + 1}"
        lifted: Pile = self.piles.get(source, ((), 0))[0][-move.size :]
        target = self._foundation(lifted[0]) if move.target == "f" and lifted else move.target
        if len(lifted) < move.size or target not in self.slots:
            reason = self.position.why_not(move)
            raise InputError(f"Cannot draw an arrow for {move}. {reason}")
        (x0, y0), (x1, y1) = self._place(source, -move.size), self._place(target, -1)
        start = x0 + WIDTH / 2, y0 + (20 if move.size > 1 else 85)
        colour = svg.RED if self.position.why_not(move) else svg.BLUE
        return svg.arrow(start, (x1 + WIDTH / 2, y1 + 85), colour)

    def _foundation(self, card: Card) -> str:
        """The one that takes the card, or else the one that a player would try."""
        index, piles = foundation_for(self.position, card), self.position.foundations
        if index is None:
            likeness = [
                (len(pile) < 13, pile[-1].suit == card.suit if pile else 0.5) for pile in piles
            ]
            index = likeness.index(max(likeness))
        return f"f{index + 1}"
