"""The rules that the lab has a control for, in a student's words and in Python."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from ..engine.catalogue import GAMES
from ..engine.rules import FOR_EVERY_PILE, PileRule, Rules
from ..engine.variants import changes_between

# The value of a rule in which the piles differ.
MIXED = object()


@dataclass(frozen=True)
class Knob:
    name: str
    """As ``Rules.replace`` takes it."""
    label: str
    choices: Mapping[str, object]

    def value_in(self, rules: Rules) -> object:
        if self.name not in FOR_EVERY_PILE:
            return len(rules.tableau) if self.name == "piles" else getattr(rules, self.name)
        values = {getattr(pile, self.name) for pile in rules.tableau}
        return values.pop() if len(values) == 1 else MIXED

    def choices_for(self, rules: Rules) -> dict[str, object]:
        """The usual ones, and the game's own if it is none of them."""
        own = self.value_in(rules)
        if own in self.choices.values():
            return {**self.choices}
        return {"differs by pile" if own is MIXED else str(own): own, **self.choices}


def _numbers(numbers: Iterable[int]) -> dict[str, object]:
    return {str(number): number for number in numbers}


_NO_OR_YES = {"no": False, "yes": True}
_RANKS = {"ace": 1, **_numbers(range(2, 11)), "jack": 11, "queen": 12, "king": 13}
_BUILDS = {"suit": "suit", "alternate colours": "alternate"}

MAIN_KNOBS = (
    Knob("decks", "Decks", _numbers(range(1, 5))),
    Knob("piles", "Piles", _numbers(range(1, 17))),
    Knob("cards", "Cards in a pile", _numbers(range(14))),
    Knob("face_down", "Face down", _numbers(range(8))),
    Knob("build", "Build in", _BUILDS | {"any other suit": "other_suit", "any suit": "any"}),
    Knob("groups", "What moves", {"one card": "single", "any run": "run", "whole piles": "whole"}),
    Knob("spaces", "A space takes", {"any card": "any", "a king": "king"}),
    Knob("cells", "Free cells", _numbers(range(9))),
    Knob("draw", "Cards a draw", _numbers(range(1, 6))),
    Knob("redeals", "Redeals", _numbers(range(6)) | {"no limit": None}),
)
MORE_KNOBS = (
    Knob("reserve", "Reserve", _numbers(range(27))),
    Knob("reserve_fills_spaces", "Reserve fills spaces", _NO_OR_YES),
    Knob("wrap", "King on ace", _NO_OR_YES),
    Knob("base", "Base rank", _RANKS | {"a dealt card": None}),
    Knob("deal_bases", "Bases start at home", _NO_OR_YES),
    Knob("build_on_base", "Build on a base card", _NO_OR_YES),
    Knob("foundation_build", "Foundations in", _BUILDS),
    Knob("strict_draw", "Strict draw", _NO_OR_YES),
    Knob("take_back", "Take back", _NO_OR_YES),
)
KNOBS = MAIN_KNOBS + MORE_KNOBS


def in_labels(message: str) -> str:
    """An error about ``replace``'s arguments, with the controls' names in their place."""
    labels = {knob.name: f"“{knob.label}”" for knob in KNOBS if "_" in knob.name}
    words = labels | {"None": "“a dealt card”"}
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), message)


def as_python(rules: Rules) -> str:
    """An expression for the rules: if it can be, a change to their namesake in the catalogue."""
    for key, game in GAMES.items():
        if game.name == rules.name and "tableau" not in (changes := changes_between(game, rules)):
            return f'dw.GAMES["{key}"]' + f".replace({_arguments(changes)})" * bool(changes)
    stretches = [
        f"[dw.PileRule({_arguments(_unusual(pile))})] * {len([*same])}"
        for pile, same in groupby(rules.tableau)
    ]
    others = _arguments({key: value for key, value in _unusual(rules).items() if key != "tableau"})
    return f"dw.Rules(tableau={' + '.join(stretches)}{', ' * bool(others)}{others})"


def _unusual(value: Rules | PileRule) -> dict[str, object]:
    pairs = ((each, getattr(value, each.name)) for each in dataclasses.fields(value))
    return {each.name: given for each, given in pairs if given != each.default}


def _arguments(values: Mapping[str, object]) -> str:
    def literal(value: object) -> str:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)

    return ", ".join(f"{name}={literal(value)}" for name, value in values.items())
