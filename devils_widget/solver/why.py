"""Why a position is lost. docs/proofs.md says what each claim rests on.

A search only keeps its furthest line. All else is worked out when someone asks.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any

from ..engine.moves import DRAW, Move
from ..engine.narration import counted
from ..engine.piles import cards_home
from ..engine.position import Position
from ..pictures.last_board import loss_as_html
from .blocks import Mark, blocks_on

_MOST_POSITIONS = 2000


@dataclass(frozen=True, repr=False)
class Why:
    """What the proof of a loss showed. It prints as text, and has a picture in a notebook."""

    summary: str
    """By which draw every line is dead, and how far the furthest line got."""
    dead_by: int | None
    """After so many draws, no line can clear the waste. None where the proof did not show that."""
    moves: list[Move]
    """The furthest of the lines searched, replayed by the engine."""
    position: Position
    """That line's last board."""
    blocks: list[str]
    """Sentences on the cards that block there, and what they block."""
    cards: list[Mark]
    """Those cards, each as its pile, its index from the bottom, and ``blocks`` or ``blocked``."""

    def __str__(self) -> str:
        blocks = "".join(f"\n- {block}" for block in self.blocks)
        return (
            f"{self.summary}\n\nIts last board:\n{str(self.position).rstrip()}\n{blocks}".rstrip()
        )

    def __repr__(self) -> str:
        return f"<Why: {self.summary}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return loss_as_html(self.summary, self.position, self.blocks, self.cards)


class Evidence:
    """What is left of a search that found no win."""

    def __init__(
        self, start: Position, find_line: Callable[[], list[Move]], tested_waste: bool
    ) -> None:
        self._start, self._find_line, self._tested_waste = start, find_line, tested_waste

    def __reduce__(self) -> tuple[type["Evidence"], tuple[object, ...]]:
        # A pickle holds the engine's moves, which mean the same to every release.
        return Evidence, (self._start, partial(list, self._line), self._tested_waste)

    def furthest(self, is_lost: bool) -> list[Move]:
        """The line, with the draw that ended it if one did."""
        is_ended_by_a_draw = is_lost and self._tested_waste and self._end.stock
        return self._line + (_way_to_draw(self._end) if is_ended_by_a_draw else [])

    def why(self) -> Why:
        """Only for a search that proved a loss."""
        start, moves = self._start, self.furthest(is_lost=True)
        board = reduce(Position.play, moves, start)
        # No state of the proof had more draws than this line, so each further draw failed the test.
        dead_by = self._line.count(DRAW) + 1 if self._tested_waste and self._end.stock else None
        summary = (
            f"{_how_lines_end(start, dead_by)} The furthest line searched gets {cards_home(board)} "
            f"of {52 * start.rules.decks} cards home, in {counted(len(moves), 'move')}."
        )
        blocks = blocks_on(board, start)
        marks = list(dict.fromkeys(mark for block in blocks for mark in block.marks))
        return Why(summary, dead_by, moves, board, [block.words for block in blocks], marks)

    @cached_property
    def _line(self) -> list[Move]:
        return self._find_line()

    @cached_property
    def _end(self) -> Position:
        return reduce(Position.play, self._line, self._start)


def _way_to_draw(start: Position) -> list[Move]:
    """A draw, after any moves that a strict draw asks for first. Empty if none is near."""
    seen = {start}
    ways: deque[tuple[Position, list[Move]]] = deque([(start, [])])
    while ways and len(seen) < _MOST_POSITIONS:
        here, way = ways.popleft()
        if here.why_not(DRAW) is None:
            return [*way, DRAW]
        for move in here.legal_moves():
            if (there := here.play_unchecked(move)) not in seen:
                seen.add(there)
                ways.append((there, [*way, move]))
    return []


def _how_lines_end(start: Position, dead_by: int | None) -> str:
    if dead_by:
        when = f"by draw {dead_by}"
        if len(start.stock) < start.rules.stock_size:
            when = "by the next draw" if dead_by == 1 else f"within {dead_by} more draws"
        return f"Every line is dead {when}: from then on, the waste can never be cleared."
    if start.redeals_left is None:
        return "Every line comes to a stop or goes round in circles."
    if start.redeals_left:
        return "Every line is dead by the end of the last pass: none can finish from there."
    if start.stock:
        return "Every line is dead by the last draw: none can finish once the stock is gone."
    if not start.rules.stock_size:
        return "Every line is dead: no order of moves can finish."
    return "Every line is dead: the stock is gone, and no order of moves can finish."
