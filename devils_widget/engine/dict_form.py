"""Rules and setups as JSON-ready dicts."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from ..base.arguments import is_int
from ..base.errors import InputError, PositionError, quoted, suggestion
from ..base.json_input import field
from .cards import RANKS, Pile, read_card, read_rank
from .moves import cell_name, tableau_name
from .piles import Places, Setup, all_foundations, checked, refusal
from .rules import MAX_DECKS, MAX_PILES, PileRule, Rules

_KEY_BY_LABEL = {
    "f": "foundations",
    "r": "reserve",
    "stock": "stock",
    "w": "waste",
    "redeals": "redeals_left",
    "base": "base",
}
_KEYS = ("tableau", "face_down", "cells", *_KEY_BY_LABEL.values())
# Written only where they are used, so that the first release can read the other games' files.
_LATER_RULES = ("spaces", "cells")


def write_rules(rules: Rules) -> dict[str, Any]:
    data = dataclasses.asdict(rules)
    for name in _LATER_RULES:
        if data[name] == getattr(Rules, name):
            del data[name]
    return data | {"tableau": [*data["tableau"]]}


def read_rules(data: dict[str, Any]) -> Rules:
    piles = field(data, "tableau", list, "'rules'")[: MAX_PILES + 1]
    try:
        tableau = tuple(PileRule(**_arguments(PileRule, pile)) for pile in piles)
        arguments = _arguments(Rules, data)
        arguments["tableau"] = tableau
        return Rules(**arguments)
    except InputError as error:
        raise PositionError(f"'rules': {error}") from None


def write_dict(setup: Setup) -> dict[str, Any]:
    data: dict[str, Any] = {
        "tableau": [list(map(str, pile)) for pile in setup.tableau],
        "foundations": [list(map(str, pile)) for pile in setup.foundations],
        "reserve": list(map(str, setup.reserve)),
        "stock": list(map(str, setup.stock)),
        "waste": list(map(str, setup.waste)),
        "redeals_left": setup.redeals_left,
    }
    if any(pile.face_down for pile in setup.rules.tableau):
        data["face_down"] = list(setup.face_down)
    if setup.cells:
        data["cells"] = [list(map(str, cell)) for cell in setup.cells]
    if setup.rules.base is None and not any(setup.foundations):
        data["base"] = RANKS[setup.base - 1]  # nothing else in the dict shows it
    return data


def read_dict(rules: Rules, data: object) -> Setup:
    if not isinstance(data, Mapping):
        raise PositionError(f"A position must be a dict, not {quoted(data)}.")
    for key in data:
        if key not in _KEYS:
            raise PositionError(f"A position has no {quoted(key)}.{suggestion(str(key), _KEYS)}")
    names = [tableau_name(index) for index in range(len(rules.tableau))]
    places = {name: f"tableau pile {name}" for name in names} | _KEY_BY_LABEL
    places |= {name: f"cell {name}" for name in map(cell_name, range(rules.cells))}

    tableau = _one_for_each_pile(rules, data.get("tableau", ()), "tableau")
    face_down = _one_for_each_pile(rules, data.get("face_down", [0] * len(names)), "face_down")
    foundations = [
        _pile(pile, places["f"]) for pile in _list(data.get("foundations", ()), places["f"])
    ]
    redeals = data.get("redeals_left", rules.redeals)
    setup = Setup(
        rules=rules,
        tableau=tuple(_pile(pile, places[name]) for name, pile in zip(names, tableau, strict=True)),
        face_down=tuple(_count(hidden, "face_down") for hidden in face_down),
        foundations=all_foundations(rules, foundations, places),
        reserve=_pile(data.get("reserve", ()), places["r"]),
        stock=_pile(data.get("stock", ()), places["stock"]),
        waste=_pile(data.get("waste", ()), places["w"]),
        redeals_left=None if redeals is None else _count(redeals, places["redeals"]),
        base=_base(rules, data.get("base"), foundations, places),
        cells=_cells(rules, data.get("cells", ())),
    )
    return checked(setup, places)


def _arguments(kind: type, data: object) -> dict[str, Any]:
    if not isinstance(data, dict) or (kind is PileRule and "cards" not in data):
        raise InputError(f"a pile must be an object with 'cards', not {quoted(data)}.")
    for key in data.keys() - {each.name for each in dataclasses.fields(kind)}:
        raise InputError(f"there is no rule called {quoted(key)}.")
    return {
        key: value.lower() if isinstance(value, str) and key != "name" else value
        for key, value in data.items()
    }


def _base(rules: Rules, given: object, foundations: list[Pile], places: Places) -> int:
    if given is not None:
        rank = read_rank(given) if isinstance(given, str) else None
        if rank is None:
            raise refusal(places, "base", f"{quoted(given)} is not a rank such as '5' or 'Q'.")
        return rank
    rank = rules.base or next((pile[0].rank for pile in foundations if pile), None)
    if rank is None:
        raise refusal(places, "f", "all are empty, so the base rank is unknown. Give 'base'.")
    return rank


def _cells(rules: Rules, value: object) -> tuple[Pile, ...]:
    """A cell is a pile, a card or None. Empty ones may be left off the end."""
    cells = [
        _pile([cell] if isinstance(cell, str) else () if cell is None else cell, "cells")
        for cell in _list(value, "cells")
    ]
    if any(cells[rules.cells :]):
        raise PositionError(f"cells: {rules.name} has {rules.cells}, not {len(cells)}.")
    return (*cells, *[()] * rules.cells)[: rules.cells]


def _one_for_each_pile(rules: Rules, value: object, place: str) -> Sequence[object]:
    entries = _list(value, place)
    if len(entries) != len(rules.tableau):
        raise PositionError(
            f"{place}: {rules.name} has {len(rules.tableau)} piles, not {len(entries)}."
        )
    return entries


def _list(value: object, place: str) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise PositionError(f"{place}: expected a list, not {quoted(value)}.")
    if len(value) > 52 * MAX_DECKS:
        raise PositionError(f"{place}: {len(value):,} entries are more than any game has.")
    return value


def _pile(value: object, place: str) -> Pile:
    cards = []
    for text in _list(value, place):
        card = read_card(text) if isinstance(text, str) else None
        if card is None:
            raise PositionError(f"{place}: {quoted(text)} is not a card such as 'TH' or '4S'.")
        cards.append(card)
    return tuple(cards)


def _count(value: object, place: str) -> int:
    if not is_int(value, 0, 999):
        raise PositionError(f"{place}: expected a number from 0 to 999, not {quoted(value)}.")
    return value
