"""The games. To add one, add a value to its family."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from ..base.errors import InputError, quoted, suggestion
from .rules import PileRule, Rules
from .variants import as_arguments, changes_between, distinctions

_FORTY_DEVILS = Rules(name="Forty Devils", tableau=(PileRule(cards=4),) * 10)
_CANFIELD = Rules(
    name="Canfield",
    decks=1,
    tableau=(PileRule(cards=1, build="alternate", groups="whole"),) * 4,
    wrap=True,
    base=None,
    reserve=13,
    reserve_fills_spaces=True,
    draw=3,
    redeals=None,
    deal_order="tableau_last",
)
_FREECELL = Rules(
    name="FreeCell",
    decks=1,
    tableau=tuple(PileRule(cards=cards, build="alternate") for cards in (7, 7, 7, 7, 6, 6, 6, 6)),
    cells=4,
    deal_order="full_rows_first",
)


def _key(name: str) -> str:
    plain = re.sub("['\u2019]", "", name.lower()).replace("&", " and ")
    return "_".join(re.findall(r"[^\W_]+", plain))


_GAMES_BY_FAMILY = {
    "Devils and Demons": (
        _FORTY_DEVILS,
        _FORTY_DEVILS.replace(name="Forty Devils (strict)", strict_draw=True),
        Rules(
            name="Demons and Thieves",
            tableau=(PileRule(cards=1, build="alternate", groups="run"),) * 4
            + (PileRule(cards=8, build="suit", groups="run"),) * 5,
            wrap=True,
            base=None,
            reserve=13,
            redeals=2,
        ),
    ),
    "Klondike and FreeCell": (
        Rules(
            name="Klondike",
            decks=1,
            tableau=tuple(
                PileRule(cards=hidden + 1, face_down=hidden, build="alternate", groups="run")
                for hidden in range(7)
            ),
            spaces="king",
            draw=3,
            redeals=None,
            deal_order="top_cards_last",
        ),
        _FREECELL,
        _FREECELL.replace(name="Baker's Game", build="suit"),
    ),
    "Forty Thieves family": (
        _FORTY_DEVILS.replace(name="Josephine", groups="run"),
        _FORTY_DEVILS.replace(name="Streets", build="alternate"),
        Rules(name="Limited", tableau=(PileRule(cards=3),) * 12),
        Rules(name="Lucas", tableau=(PileRule(cards=4, groups="run"),) * 13),
        Rules(name="Maria", tableau=(PileRule(cards=4, build="alternate"),) * 9),
        Rules(
            name="Number Ten",
            tableau=(PileRule(cards=4, face_down=2, build="alternate", groups="run"),) * 10,
        ),
        Rules(
            name="Rank and File",
            tableau=(PileRule(cards=4, face_down=3, build="alternate", groups="run"),) * 10,
        ),
        Rules(name="Indian", tableau=(PileRule(cards=3, face_down=1, build="other_suit"),) * 10),
        Rules(name="Sixty Thieves", decks=3, tableau=(PileRule(cards=5),) * 12),
        Rules(
            name="Red and Black",
            tableau=(PileRule(cards=1, build="alternate", groups="run"),) * 8,
            deal_bases=True,
            foundation_build="alternate",
        ),
    ),
    "Canfield family": (
        _CANFIELD,
        _CANFIELD.replace(name="Rainbow", build="any", draw=1, redeals=0),
        _CANFIELD.replace(
            name="Storehouse", build="suit", draw=1, redeals=2, base=2, deal_bases=True
        ),
        _CANFIELD.replace(name="Double Canfield", decks=2, tableau=_CANFIELD.tableau[:1] * 5),
    ),
}
GAMES: Mapping[str, Rules] = MappingProxyType(
    {_key(rules.name): rules for family in _GAMES_BY_FAMILY.values() for rules in family}
)
FAMILIES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {name: tuple(_key(rules.name) for rules in family) for name, family in _GAMES_BY_FAMILY.items()}
)
"""The keys of ``GAMES`` under headings, in the order for a menu."""

# Names that books and other programs give to the same games.
_OTHER_NAMES = {
    "forty_thieves": "forty_devils",
    "napoleon_at_st_helena": "forty_devils",
    "napoleon_at_saint_helena": "forty_devils",
    "big_forty": "forty_devils",
    "le_cadran": "forty_devils",
    "roosevelt_at_san_juan": "forty_devils",
    "forty_thieves_strict": "forty_devils_strict",
    "maria_luisa": "maria",
    "dress_parade": "rank_and_file",
    "demon": "canfield",
    "fascination": "canfield",
    "rainbow_canfield": "rainbow",
    "storehouse_canfield": "storehouse",
    "thirteen_up": "storehouse",
    "straight_up": "storehouse",
}
_NUMBER_WORDS = {"10": "ten", "13": "thirteen", "40": "forty", "60": "sixty", "no": "number"}


def rules_for(game: Rules | str) -> Rules:
    """The rules themselves, or those of the game so named, in any case and spacing."""
    if isinstance(game, Rules):
        return game
    hint = ""
    if isinstance(game, str):
        if game in GAMES:
            return GAMES[game]
        keys = {key: key for key in GAMES} | _OTHER_NAMES
        words = [_NUMBER_WORDS.get(word, word) for word in _key(game).split("_")]
        for name, key in keys.items():
            if name.replace("_", "") == "".join(words):
                return GAMES[key]
        hint = suggestion("_".join(words), keys)
    raise InputError(
        f"There is no game called {quoted(game)}.{hint} The games are {', '.join(GAMES)}."
    )


def title(rules: Rules) -> str:
    """A name that does not pass off changed rules as the standard ones."""
    namesake = next((each for each in GAMES.values() if each.name == rules.name), None)
    if namesake is None:
        return rules.name
    same = (standard.name for standard in GAMES.values() if standard == rules)
    if name := next(same, None):
        return name
    changes = changes_between(namesake, rules)
    is_short = 0 < len(changes) <= 2 and "tableau" not in changes
    return f"{rules.name} ({as_arguments(changes) if is_short else 'changed rules'})"


def titles(*rule_sets: Rules) -> list[str]:
    """Names for rules that are shown together.

    Those that would share one are told apart by the rules in which they differ, or else numbered.
    """
    plain = [title(rules) for rules in rule_sets]
    names = []
    for name, rules in zip(plain, rule_sets, strict=True):
        namesakes = [other for other, its in zip(rule_sets, plain, strict=True) if its == name]
        if not (words := as_arguments(distinctions(rules, namesakes))):
            names.append(name)
        elif name == rules.name:
            names.append(f"{name} ({words})")
        else:
            names.append(f"{name.removesuffix(')')}, {words})")
    return [
        f"{name} [{names[: index + 1].count(name)}]" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
