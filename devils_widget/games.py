"""The games. To add one, add a value to ``GAMES``."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from .errors import InputError, quoted, suggestion
from .rules import PileRule, Rules

_FORTY_DEVILS = Rules(name="Forty Devils", tableau=(PileRule(cards=4),) * 10)

GAMES: Mapping[str, Rules] = MappingProxyType(
    {
        "forty_devils": _FORTY_DEVILS,
        "forty_devils_strict": _FORTY_DEVILS.replace(
            name="Forty Devils (strict)", strict_draw=True
        ),
        "demons_and_thieves": Rules(
            name="Demons and Thieves",
            tableau=(PileRule(cards=1, build="alternate", groups="run"),) * 4
            + (PileRule(cards=8, build="suit", groups="run"),) * 5,
            wrap=True,
            base=None,
            reserve=13,
            redeals=2,
        ),
    }
)


def rules_for(game: Rules | str) -> Rules:
    """The rules themselves, or those of the game so named, in any case and punctuation."""
    if isinstance(game, Rules):
        return game
    hint = ""
    if isinstance(game, str):
        key = "_".join(re.findall(r"[^\W_]+", game.lower().replace("&", " and ")))
        if key in GAMES:
            return GAMES[key]
        hint = suggestion(key, GAMES)
    raise InputError(
        f"There is no game called {quoted(game)}.{hint} The games are {', '.join(GAMES)}."
    )
