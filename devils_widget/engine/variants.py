"""How one set of rules differs from others, in the terms of ``Rules.replace``."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from itertools import combinations, groupby
from typing import Any

from ..base.errors import InputError
from .rules import FOR_EVERY_PILE, Rules


def changes_between(start: Rules, rules: Rules) -> dict[str, Any]:
    """The fewest arguments of ``replace`` that lead from one to the other, the name aside."""
    before = _whole_game(start)
    changes = {key: value for key, value in _whole_game(rules).items() if value != before[key]}
    shape = {key: max(getattr(pile, key) for pile in rules.tableau) for key in FOR_EVERY_PILE}
    arguments = [("piles", len(rules.tableau)), *shape.items()]
    for count in range(len(arguments) + 1):
        for chosen in map(dict, combinations(arguments, count)):
            with suppress(InputError):
                if start.replace(**changes, **chosen) == rules:
                    return changes | chosen
    return changes | {"tableau": rules.tableau}


def distinctions(rules: Rules, others: Iterable[Rules]) -> dict[str, Any]:
    """Its own value of each rule in which any of the others differs from it."""
    own, theirs = _summary(rules), [*map(_summary, others)]
    return {key: value for key, value in own.items() if any(its[key] != value for its in theirs)}


def as_arguments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={value}" for key, value in values.items())


def _whole_game(rules: Rules) -> dict[str, Any]:
    names = (each.name for each in fields(rules) if each.name not in ("name", "tableau"))
    return {name: getattr(rules, name) for name in names}


def _summary(rules: Rules) -> dict[str, Any]:
    """Where the piles differ, their values stand from left to right: ``suit/alternate``."""
    summary = _whole_game(rules) | {"piles": len(rules.tableau)}
    for key in FOR_EVERY_PILE:
        stretches = groupby(getattr(pile, key) for pile in rules.tableau)
        summary[key] = "/".join(str(value) for value, _ in stretches)
    return summary
