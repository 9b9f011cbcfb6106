"""Solvitaire's cards and printed boards."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from ..base.errors import PositionError, quoted
from ..engine.cards import KING, RANKS, Card, Pile, read_card
from ..engine.piles import Setup, check_no_card_is_doubled, checked
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.text_form import with_rest_on_foundations

_HEADING = re.compile(r"-{2,}\s*([^-]+?)\s*-*")
_SECTIONS = {
    "foundations": "f",
    "cells": "c",
    "tableau piles": "t",
    "reserve (stacked)": "r",
    "stock | waste": "s",
}
HIDDEN = "##"
# Stands for a card printed as ##, and is told from a real one by identity.
_UNSEEN = Card(1, "C")


@dataclass
class Board:
    """Foundations are given by any of their cards, so long as the top ones are among them."""

    place: str
    tableau: list[Pile] = field(default_factory=list)
    home: list[Card] = field(default_factory=list)
    reserve: Pile = ()
    stock: Pile = ()
    waste: Pile = ()
    face_down: list[int] = field(default_factory=list)
    hides_cards: bool = False
    cells: Pile = ()
    """Their cards, with no gaps."""


def card_in(text: object, place: str) -> Card:
    """Ranks may be numbers, from 1 to 13."""
    written = text.strip() if isinstance(text, str) else ""
    if number := re.match(r"(1[0-3]|1)(?![0-9])", written):
        written = RANKS[int(number[1]) - 1] + written[number.end() :]
    card = read_card(written)
    if card is None:
        raise PositionError(f"{place}: {quoted(text)} is not a card such as '10H' or 'QS'.")
    return card


def as_position(rules: Rules, board: Board) -> Position:
    if len(board.tableau) != len(rules.tableau):
        raise PositionError(
            f"{board.place}: {rules.name} has {len(rules.tableau)} piles, not {len(board.tableau)}."
        )
    if len(board.cells) > rules.cells:
        raise PositionError(
            f"{board.place}: {rules.name} has no cell for {board.cells[rules.cells]}."
        )
    hidden = board.face_down or [0] * len(board.tableau)
    setup = Setup(
        rules=rules,
        tableau=tuple(board.tableau),
        face_down=tuple(hidden),
        foundations=((),) * (4 * rules.decks),
        reserve=board.reserve,
        stock=board.stock,
        waste=board.waste,
        redeals_left=rules.redeals,
        base=0,
        cells=tuple(board.cells[index : index + 1] for index in range(rules.cells)),
    )
    faults = []
    # A dealt base is not written down. Usually it is the first card home; else only one fits.
    likely = [card.rank for card in board.home[:1]]
    for base in [rules.base] if rules.base else dict.fromkeys([*likely, *range(1, KING + 1)]):
        try:
            return _with_foundations(replace(setup, base=base), board)
        except PositionError as error:
            faults.append(error)
    raise PositionError(f"{board.place}: {faults[0]}")


def _with_foundations(setup: Setup, board: Board) -> Position:
    if setup.rules.base is None and not board.home:
        raise PositionError("no card is on a foundation, so the base rank is unknown.")
    check_no_card_is_doubled(setup, {})
    try:
        full = with_rest_on_foundations(setup, {})
    except PositionError as error:
        raise PositionError(f"a card is missing. Taking it to be home: {error}") from None
    laid_out = setup.base if setup.rules.deal_bases else None
    for pile in filter(None, full.foundations):
        if pile[-1] not in board.home and pile[-1].rank != laid_out:
            raise PositionError(f"{pile[-1]} is missing.")
    for card in board.home:
        if not any(card in pile for pile in full.foundations):
            raise PositionError(f"{card} is on a foundation, and elsewhere too.")
    return Position.from_setup(checked(full, {}))


def printed_boards(text: str) -> Iterator[Board]:
    sections: dict[str, list[tuple[int, str]]] = {}
    rows: list[tuple[int, str]] | None = None
    first = 0
    for number, line in enumerate([*text.splitlines(), "==="], 1):
        if heading := _HEADING.fullmatch(line.strip()[:100]):
            if (name := _SECTIONS.get(heading[1].lower())) is None:
                if sections:
                    raise PositionError(f"line {number}: no game here has {quoted(heading[1])}.")
                continue
            first = first if sections else number
            rows = sections[name] = []
        elif line.strip().startswith("==="):
            if sections:
                yield _board(sections, f"The board at line {first}")
            sections, rows = {}, None
        elif rows is not None and line.strip():
            rows.append((number, line))


def _board(sections: dict[str, list[tuple[int, str]]], place: str) -> Board:
    tableau, talon = _columns(sections.get("t", [])), _columns(sections.get("s", []))
    stock, waste, *_ = *talon, (), ()
    home = [card for pile in _columns(sections.get("f", [])) for card in pile]
    reserve = (*_columns(sections.get("r", [])), ())[0]
    unseen = [sum(card is _UNSEEN for card in pile) for pile in tableau]
    cells = tuple(card for pile in _columns(sections.get("c", [])) for card in pile)
    return Board(place, tableau, home, reserve, stock, waste, unseen, any(unseen), cells)


def _columns(rows: list[tuple[int, str]]) -> list[Pile]:
    """Columns are parted by tabs or commas, or else lined up with spaces, as a terminal copies."""
    columns: list[list[Card]] = []
    starts: list[int] = []
    for depth, (number, line) in enumerate(rows):
        place = f"line {number}"
        if re.search("[\t,;]", line):
            cells = list(enumerate(re.split("[\t,;]", line)))
        else:
            words = list(re.finditer(r"\S+", line))
            starts = starts if depth else [word.start() for word in words]
            fills_all = len(words) == len(columns) or not depth
            if not fills_all and starts and any(word.start() not in starts for word in words):
                raise PositionError(f"{place}: the tabs are gone, so its columns are ambiguous.")
            cells = [
                (index if fills_all or not starts else starts.index(word.start()), word[0])
                for index, word in enumerate(words)
            ]
        for index, cell in ((i, cell.strip()) for i, cell in cells if cell.strip()):
            if not depth and index == len(columns):
                columns.append([])
            if index >= len(columns) or len(columns[index]) != depth:
                raise PositionError(f"{place}: {quoted(cell)} has no card above it in its column.")
            if cell != "[]":
                columns[index].append(_UNSEEN if cell == HIDDEN else card_in(cell, place))
    return [tuple(column) for column in columns]


def with_hidden_cards(first: Board, later: Iterable[Board]) -> Board:
    """The first board, with each face-down card taken from the board on which it turns up."""
    piles, hidden = [list(pile) for pile in first.tableau], list(first.face_down)
    for board in takewhile(lambda _: any(hidden), later):
        for index, (pile, down) in enumerate(zip(board.tableau, board.face_down, strict=True)):
            if index < len(hidden) and down == hidden[index] - 1 and len(pile) > down:
                piles[index][down], hidden[index] = pile[down], down
    if any(hidden):
        raise PositionError(
            f"{first.place} hides face-down cards that never turn up. Give the deal as start=."
        )
    return replace(first, tableau=[*map(tuple, piles)])
