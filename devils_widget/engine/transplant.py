"""The same cards under two sets of rules."""

from dataclasses import replace

from ..base.errors import InputError, PositionError
from .cards import Pile
from .catalogue import title, titles
from .narration import counted
from .piles import checked, named_cells
from .position import Position
from .rules import Rules


def same_shape(a: Rules, b: Rules) -> bool:
    """Whether one deal fits both."""

    def shape(rules: Rules) -> object:
        piles = [pile.cards for pile in rules.tableau]
        laid_out = rules.base if rules.deal_bases else None
        return rules.decks, piles, rules.reserve, rules.base is None, laid_out

    return shape(a) == shape(b)


def require_same_shape(a: Rules, b: Rules) -> None:
    if not same_shape(a, b):
        raise InputError(
            "{} and {} lay their cards out differently, so they share no position. "
            "diff(a, b) shows how.".format(*titles(a, b))
        )


def under(rules: Rules, position: Position) -> Position:
    """The cards of a position, under rules with the same layout. Raises PositionError."""
    old = position.rules
    if rules == old:
        return replace(position, rules=rules)
    used = 0 if old.redeals is None else old.redeals - (position.redeals_left or 0)
    face_down = tuple(
        max(min(new.face_down if hidden == was.face_down else hidden, new.face_down, size - 1), 0)
        for new, was, hidden, size in zip(
            rules.tableau, old.tableau, position.face_down, map(len, position.tableau), strict=True
        )
    )
    moved = replace(
        position,
        rules=rules,
        face_down=face_down,
        redeals_left=None if rules.redeals is None else max(rules.redeals - used, 0),
        base=rules.base or position.base,
        cells=_cells_under(rules, position),
        number=position.number if rules.deal_order == old.deal_order else None,
    )
    checked(moved, {})
    return moved


def _cells_under(rules: Rules, position: Position) -> tuple[Pile, ...]:
    for name, cell in [*named_cells(position)][rules.cells :]:
        if cell:
            cells = counted(rules.cells, "cell")
            raise PositionError(f"{name}: no room for {cell[0]}: {title(rules)} has {cells}.")
    return (*position.cells, *[()] * rules.cells)[: rules.cells]


def same_cards(a: Position, b: Position) -> bool:
    def cards(position: Position) -> object:
        held = [(name, cell) for name, cell in named_cells(position) if cell]
        return position.tableau, position.reserve, position.stock, position.waste, held

    return cards(a) == cards(b)
