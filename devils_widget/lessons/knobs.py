"""The rules that the lab has a control for, in a student's words and in Python."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ..base.errors import InputError
from ..engine.catalogue import GAMES
from ..engine.rules import FOR_EVERY_PILE, MAX_PILES, PileRule, Rules
from ..engine.variants import changes_between

_WHOLE_PACK = object()


@dataclass(frozen=True)
class Knob:
    name: str
    """As ``Rules.replace`` takes it."""
    label: str
    choices: Mapping[str, object]
    """A tuple has a value for each pile from the left, and its last stands for the rest."""
    phrase: str
    """The subject of a sentence about a choice."""
    own_phrases: Mapping[str | None, str] = field(default_factory=dict)

    def value_in(self, rules: Rules) -> object:
        if self.name not in FOR_EVERY_PILE:
            return len(rules.tableau) if self.name == "piles" else getattr(rules, self.name)
        values = tuple(getattr(pile, self.name) for pile in rules.tableau)
        return values if len({*values}) > 1 else values[0]

    def gives(self, rules: Rules, value: object) -> bool:
        """Whether these rules would stay as they are with this value."""
        if self.name not in FOR_EVERY_PILE:
            return value == self.value_in(rules)
        try:
            return rules_from(values_in(rules) | {self.name: value}, rules) == rules
        except InputError:
            return False

    def choice_in(self, rules: Rules) -> str | None:
        """None if the game's own value is none of the choices."""
        own = self.value_in(rules)
        for choice, value in self.choices.items():
            if self.gives(rules, value) if isinstance(own, tuple) else value == own:
                return choice
        return None

    def own_choice(self, rules: Rules) -> dict[str, object]:
        """The game's choice, be it a usual one or not, and its value."""
        if choice := self.choice_in(rules):
            return {choice: self.choices[choice]}
        own = self.value_in(rules)
        return {"differs by pile" if isinstance(own, tuple) else str(own): own}

    def subject(self, rules: Rules) -> str:
        choice, value = self.choice_in(rules), self.value_in(rules)
        if choice is None and isinstance(value, tuple):
            return "This change"
        phrase = self.own_phrases.get(choice, self.phrase)
        return phrase.format(choice or value, s="s" * (value != 1))


def _numbers(numbers: Iterable[int]) -> dict[str, object]:
    return {str(number): number for number in numbers}


def _switch(name: str, label: str, off: str, on: str) -> Knob:
    return Knob(name, label, {"no": False, "yes": True}, on, {"no": off})


_BUILDS: dict[str, object] = {"suit": "suit", "alternate colours": "alternate"}
_PILE_BUILDS = _BUILDS | {
    "any other suit": "other_suit",
    "any suit": "any",
    "4 colours, rest suit": ("alternate",) * 4 + ("suit",),
}
_SIZES = _numbers(range(14)) | {
    "1, 2, 3 and so on": tuple(range(1, MAX_PILES + 1)),
    "four of 1, rest 8": (1, 1, 1, 1, 8),
    "the whole pack": _WHOLE_PACK,
}
_HIDDEN = {"0": 0, "all but the top": (1000,), **_numbers(range(1, 8))}
_GROUPS = {"one card": "single", "any run": "run", "whole piles": "whole"}
_RANKS = {"ace": 1, **_numbers(range(2, 11)), "jack": 11, "queen": 12, "king": 13}

PAGES = {
    "Moves": (
        Knob(
            "build",
            "Build in",
            _PILE_BUILDS,
            "Building in {}",
            {"4 colours, rest suit": "Building four piles in alternate colours"},
        ),
        Knob("groups", "What moves", _GROUPS, "Moving {}"),
        _switch("wrap", "King on ace", "Not wrapping", "Wrapping"),
        Knob(
            "spaces",
            "A space takes",
            {"any card": "any", "a king": "king"},
            "Letting a space take {}",
        ),
        Knob("draw", "Cards a draw", _numbers(range(1, 6)), "Drawing {} card{s}"),
        Knob(
            "redeals",
            "Redeals",
            _numbers(range(6)) | {"no limit": None},
            "Having {} redeal{s}",
            {"no limit": "Redealing without limit"},
        ),
        _switch("strict_draw", "Strict draw", "Drawing at any time", "The strict draw"),
        _switch(
            "build_on_base",
            "Build on a base card",
            "Keeping base cards clear",
            "Building on base cards",
        ),
        _switch("take_back", "Take back", "Keeping cards at home", "Taking cards back"),
        Knob("foundation_build", "Foundations in", _BUILDS, "Building foundations in {}"),
    ),
    "Layout": (
        Knob("piles", "Piles", _numbers(range(1, 17)), "Dealing {} pile{s}"),
        Knob(
            "cards",
            "Cards in a pile",
            _SIZES,
            "Dealing {} card{s} to a pile",
            {
                "1, 2, 3 and so on": "Dealing each pile one card more",
                "four of 1, rest 8": "Dealing four short piles, the rest tall",
                "the whole pack": "Dealing the whole pack",
            },
        ),
        Knob(
            "face_down",
            "Face down",
            _HIDDEN,
            "Hiding {} card{s} of each pile",
            {"all but the top": "Hiding all but the top cards"},
        ),
        Knob("decks", "Decks", _numbers(range(1, 5)), "Playing with {} deck{s}"),
        Knob("cells", "Free cells", _numbers(range(9)), "Having {} free cell{s}"),
        Knob("reserve", "Reserve", _numbers(range(27)), "A reserve of {} card{s}"),
        _switch(
            "reserve_fills_spaces",
            "Reserve fills spaces",
            "Leaving spaces open",
            "Filling spaces from the reserve",
        ),
        Knob("base", "Base rank", _RANKS | {"a dealt card": None}, "Starting foundations from {}"),
        _switch(
            "deal_bases", "Bases start at home", "Shuffling the bases in", "Laying the bases out"
        ),
    ),
}
KNOBS = tuple(knob for knobs in PAGES.values() for knob in knobs)


def values_in(rules: Rules) -> dict[str, object]:
    return {knob.name: knob.value_in(rules) for knob in KNOBS}


def rules_from(values: Mapping[str, Any], like: Rules) -> Rules:
    """``like`` gives the name and the order of dealing. Raises InputError."""
    game = {key: value for key, value in values.items() if key not in ("piles", *FOR_EVERY_PILE)}
    count, for_piles = values["piles"], {key: values[key] for key in FOR_EVERY_PILE}
    if values["cards"] is _WHOLE_PACK:
        pack = like.replace(**game, tableau=[PileRule(cards=1)]).stock_size + 1
        for_piles["cards"] = (pack // count + 1,) * (pack % count) + (pack // count,)

    def pile(index: int) -> PileRule:
        own = {k: v[: index + 1][-1] if isinstance(v, tuple) else v for k, v in for_piles.items()}
        return PileRule(**own | {"face_down": min(own["face_down"], max(own["cards"] - 1, 0))})

    rules = like.replace(**game, tableau=[*map(pile, range(count))])
    hidden = values["face_down"]  # ``replace`` objects if no pile is tall enough for so many
    return rules if isinstance(hidden, tuple) else rules.replace(face_down=hidden)


def turned(start: Rules, rules: Rules) -> list[Knob]:
    """The controls whose choice for ``start`` would not give ``rules``."""
    return [knob for knob in KNOBS if not knob.gives(rules, *knob.own_choice(start).values())]


def what_wins(start: Rules, rules: Rules) -> str:
    """The change, as the opening of a sentence: ``Wrapping wins``."""
    knobs = turned(start, rules)
    if len(knobs) == 1:
        return f"{knobs[0].subject(rules)} wins"
    return f"Together, these {len(knobs)} changes win"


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
