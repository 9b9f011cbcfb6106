"""The games and the house rules that a table's menus offer."""

from ..base.errors import InputError, quoted
from ..engine.catalogue import GAMES
from ..engine.rules import Rules

_LEADING = ("forty_devils", "demons_and_thieves", "klondike", "freecell")
GAME_MENU = [
    ("", [(key, GAMES[key].name) for key in _LEADING]),
    ("Other", [(key, GAMES[key].name) for key in sorted(GAMES) if key not in _LEADING]),
]
_HOUSE_RULES: dict[str, tuple[str, object]] = {
    "draw": ("Draw one card at a time", 1),
    "take_back": ("Cards may leave a foundation", True),
}
_STANDARD = {rules.name: rules for rules in GAMES.values()}


def house_rules(rules: Rules) -> list[tuple[str, str, bool]]:
    """Each rule that would change the standard game: its name, its words, and whether it is on."""
    standard = _STANDARD.get(rules.name, rules)
    return [
        (name, words, getattr(rules, name) == value)
        for name, (words, value) in _HOUSE_RULES.items()
        if getattr(standard, name) != value and _allows(rules, name)
    ]


def _allows(rules: Rules, name: str) -> bool:
    try:
        with_house_rule(rules, name, is_on=True)
    except InputError:
        return False
    return True


def with_house_rule(rules: Rules, name: str, is_on: bool) -> Rules:
    if name not in _HOUSE_RULES:
        raise InputError(f"There is no house rule called {quoted(name)}.")
    usual = getattr(_STANDARD.get(rules.name, rules), name)
    return rules.replace(**{name: _HOUSE_RULES[name][1] if is_on else usual})
