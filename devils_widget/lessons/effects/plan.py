"""The sets of rules that tell what each difference between two games is worth."""

from typing import NamedTuple

from ...base.errors import InputError
from ...engine.catalogue import titles
from ...engine.rules import Rules
from ...engine.single_rules import TOPICS, allows_all, with_rule


class Pair(NamedTuple):
    """Two games that differ in one rule at most."""

    without: Rules
    having: Rules


class Plan:
    """Raises InputError if the games play alike."""

    def __init__(self, a: Rules, b: Rules) -> None:
        self.a, self.b = a, b
        self.pairs: dict[str, tuple[Pair | None, Pair | None]] = {}
        """For each topic: the rule put into ``a``, and taken out of ``b``, if that makes a game."""
        for topic in TOPICS:
            added, removed = _changed(a, topic, b), _changed(b, topic, a)
            if (added, removed) != (a, b):
                self.pairs[topic] = (
                    Pair(a, added) if added else None,
                    Pair(removed, b) if removed else None,
                )
        if not self.pairs:
            raise InputError(
                "{} and {} play alike, so no rule has an effect.".format(*titles(a, b))
            )

    @property
    def games(self) -> list[Rules]:
        """Each once. Those that allow less come first, since their wins carry over."""
        pairs = (pair for sides in self.pairs.values() for pair in sides if pair)
        games = [*dict.fromkeys([self.a, self.b, *(rules for pair in pairs for rules in pair)])]
        return sorted(games, key=lambda ours: sum(allows_all(ours, other) for other in games))


def _changed(rules: Rules, topic: str, donor: Rules) -> Rules | None:
    try:
        return with_rule(rules, topic, donor)
    except InputError:
        return None
