"""What a proof may leave out, and the rules under which it may.

A shortcut holds only where it names every field of ``Rules`` and ``PileRule``, with the value that
the field has. So a new rule, or a new value of an old one, turns every shortcut off. To turn one on
again, check its argument in docs/proofs.md, and name the rule in that shortcut's own entry.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache

from ..engine.position import Position
from ..engine.rules import PileRule, Rules


class _Anything:
    def __contains__(self, value: object) -> bool:
        return True


ANY = _Anything()
Values = Mapping[str, Container[object]]

# Every argument was made with these in mind. A new rule does not belong here.
_ARGUED_FOR: Values = {
    "decks": ANY,
    "cards": ANY,
    "face_down": ANY,
    "build": ("suit", "alternate", "other_suit", "any"),
    "groups": ("single", "run", "whole"),
    "wrap": (True, False),
    "build_on_base": (True, False),
    "base": ANY,
    "deal_bases": (True, False),
    "foundation_build": ("suit", "alternate"),
    "reserve": ANY,
    "reserve_fills_spaces": (True, False),
    "draw": ANY,
    "redeals": ANY,
    "strict_draw": (True, False),
    "deal_order": ANY,
    "take_back": (True, False),
}
_KING_SPACES_AND_CELLS: Values = {"spaces": ("any", "king"), "cells": ANY}


@dataclass(frozen=True, eq=False)
class Shortcut:
    name: str
    holds_with: Values
    provided: Callable[[Position], bool] = lambda start: True
    """What is asked of several rules together, or of the position that the search starts from."""


LIKE_PILES = Shortcut(
    "piles under one rule have no order", {**_ARGUED_FOR, **_KING_SPACES_AND_CELLS}
)
DRAWS_COME_LAST = Shortcut(
    "draws come last", {**_ARGUED_FOR, **_KING_SPACES_AND_CELLS, "strict_draw": (False,)}
)
SAFE_CARDS = Shortcut(
    "safe cards go home",
    {**_ARGUED_FOR, **_KING_SPACES_AND_CELLS, "strict_draw": (False,)},
    # Not if the reserve fills spaces, and the piles differ in rule, hide cards or want kings.
    provided=lambda start: start.rules.has_safe_cards,
)
SAFE_WASTE_CARD = Shortcut(
    "a safe card goes home from the waste too",
    {**SAFE_CARDS.holds_with, "draw": (1,)},
    provided=SAFE_CARDS.provided,
)
WASTE_TEST = Shortcut(
    "a waste that cannot be dug out is lost",
    {
        **_ARGUED_FOR,
        "decks": (1, 2, 3),
        "build": ("suit",),
        "foundation_build": ("suit",),
        "spaces": ("any", "king"),
        "cells": (0,),
    },
    provided=lambda start: start.redeals_left == 0,
)
TURNS_TO_PLAY = Shortcut(
    "the stock is turned only to play a card",
    {**DRAWS_COME_LAST.holds_with, "redeals": (None,)},
)
SPLITS_TO_GO_HOME = Shortcut(
    "a run is split only to send a card home",
    {
        **_ARGUED_FOR,
        "build": ("suit", "alternate", "any"),
        "groups": ("run",),
        "strict_draw": (False,),
        "spaces": ("any", "king"),
        "cells": (0,),
    },
    provided=lambda start: (
        len(set(start.rules.pile_kinds)) == 1
        and not (start.rules.wrap and start.rules.build_on_base)
    ),
)
BY_SETS = Shortcut(
    "a position is a few sets of cards",
    {
        **SPLITS_TO_GO_HOME.holds_with,
        "decks": (1,),
        "foundation_build": ("suit",),
        "redeals": (None,),
    },
    provided=SPLITS_TO_GO_HOME.provided,
)
PARKS_TO_USE = Shortcut(
    "a card leaves its run for a space only when that is of use",
    {
        **_ARGUED_FOR,
        "build": ("suit",),
        "groups": ("single",),
        "strict_draw": (False,),
        "take_back": (False,),
        "spaces": ("any",),
        "cells": (0,),
    },
    provided=lambda start: start.redeals_left is not None,
)
SHORTCUTS = (
    LIKE_PILES,
    DRAWS_COME_LAST,
    SAFE_CARDS,
    SAFE_WASTE_CARD,
    WASTE_TEST,
    TURNS_TO_PLAY,
    SPLITS_TO_GO_HOME,
    BY_SETS,
    PARKS_TO_USE,
)


def shortcuts_for(start: Position) -> frozenset[Shortcut]:
    return frozenset(each for each in _allowed_by(start.rules) if each.provided(start))


def rules_beyond(values: Values, rules: Rules) -> Iterator[tuple[str, object]]:
    """Each field of the rules and of their piles that ``values`` lacks, or lacks the value of."""
    holders: list[Rules | PileRule] = [rules, *rules.tableau]
    for holder in holders:
        for field in fields(holder):
            value = getattr(holder, field.name)
            is_a_rule = not (holder is rules and field.name in ("name", "tableau"))
            if is_a_rule and value not in values.get(field.name, ()):
                yield field.name, value


@lru_cache(maxsize=256)
def _allowed_by(rules: Rules) -> tuple[Shortcut, ...]:
    return tuple(each for each in SHORTCUTS if not any(rules_beyond(each.holds_with, rules)))
