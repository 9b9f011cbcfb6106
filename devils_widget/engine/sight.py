"""What a player can know of a position."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from .cards import Card, Pile
from .moves import tableau_name
from .piles import Setup, named_cells
from .text_form import Spot

_Setup = TypeVar("_Setup", bound=Setup)


def visible_piles(position: Setup) -> Iterator[tuple[str, Pile, int]]:
    """Each pile's name, its cards, and how many of them, from the bottom, are face down."""
    yield "stock", position.stock, len(position.stock)
    yield "w", position.waste, 0
    for index, pile in enumerate(position.foundations):
        yield f"f{index + 1}", pile, 0
    for name, cell in named_cells(position):
        yield name, cell, 0
    if position.rules.reserve:
        yield "r", position.reserve, max(len(position.reserve) - 1, 0)
    for index, pile in enumerate(position.tableau):
        yield tableau_name(index), pile, position.face_down[index]


def stock_is_known(position: Setup) -> bool:
    """Whether the stock has been seen. With no limit on redeals, a position does not tell."""
    return not position.stock or position.redeals_left != position.rules.redeals


def hidden_spots(position: Setup, *, has_redealt: bool = False) -> Iterator[Spot]:
    """Where the cards lie that a player has not seen."""
    knows_stock = has_redealt or stock_is_known(position)
    for name, _, hidden in visible_piles(position):
        if not (name == "stock" and knows_stock):
            yield from ((name, index) for index in range(hidden))


def hidden_cards(position: Setup) -> list[Card]:
    cards = [*position.reserve[:-1], *(() if stock_is_known(position) else position.stock)]
    for pile, hidden in zip(position.tableau, position.face_down, strict=True):
        cards += pile[:hidden]
    return cards


def as_imagined(position: _Setup) -> _Setup:
    """The position with its hidden cards in an order that owes nothing to their real one."""
    cards = sorted(hidden_cards(position))
    random.Random(0).shuffle(cards)
    supply = iter(cards)

    def refilled(pile: Pile, hidden: int) -> Pile:
        return (*islice(supply, hidden), *pile[hidden:])

    shuffled = replace(
        position,
        tableau=tuple(map(refilled, position.tableau, position.face_down)),
        reserve=refilled(position.reserve, max(len(position.reserve) - 1, 0)),
        stock=refilled(position.stock, 0 if stock_is_known(position) else len(position.stock)),
    )
    return position.from_setup(shuffled)  # which has no deal number
