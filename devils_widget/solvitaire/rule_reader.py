"""Solvitaire's rules as ours."""

import re
import warnings
from typing import Any

from ..base.errors import InputError
from ..base.files import Source
from ..base.json_input import parse_json
from ..engine.cards import ACE, KING, RANKS
from ..engine.catalogue import GAMES
from ..engine.rules import MAX_CELLS, MAX_PILES, DealOrder, PileRule, Rules
from .dealing import dealt_piles
from .rule_keys import Settings, settings_in
from .rule_writer import BUILDS
from .sources import MOST_JSON_BYTES, text_in

# What --describe-game-rules prints above and below the JSON.
_HEADING = re.compile(r"\A[^{]*?'([\w-]{1,60})'[^{\n]{0,30}:")
_CLOSING_LINE = re.compile(r"^[^{}\n]*--describe-game-rules[^{}\n]*$", re.MULTILINE)

_OUR_BUILDS = {its: ours for ours, its in BUILDS.items()}
# A shortcut for its search, which wins the same deals as moving any run does, with one deck.
_SOME_RUNS = "partial-if-card-above-buildable"


def read_rules(source: Source | dict[str, Any], *, name: str | None = None) -> Rules:
    """Read its rules JSON, or what ``--describe-game-rules`` prints. Keys may be left out.

    Raises OSError, or InputError with every reason why the game cannot be played here.
    """
    preset = None
    if not isinstance(source, dict):
        text = text_in(source, MOST_JSON_BYTES)
        if heading := _HEADING.match(text):
            preset = heading[1].replace("-", " ").strip().title()
            text = "\n" * heading[0].count("\n") + text[heading.end() :]
        data = parse_json(_CLOSING_LINE.sub("", text))
    settings = settings_in(source if isinstance(source, dict) else data)
    if reasons := _obstacles(settings):
        raise InputError(f"{preset or 'This game'} cannot be played here: {'; '.join(reasons)}.")
    rules = _as_rules(settings)
    if rules.base not in (ACE, None):
        warnings.warn(
            "These rules are read as written, but Solvitaire itself ignores their base card, and "
            "plays from the ace.",
            stacklevel=2,
        )
    namesake = next((game.name for game in GAMES.values() if game == rules), None)
    return rules.replace(name=name or namesake or preset or rules.name)


def _obstacles(settings: Settings) -> list[str]:
    build, spaces = settings["tableau piles/build policy"], settings["tableau piles/spaces policy"]
    groups = settings["tableau piles/move built group"]
    group_build = settings["tableau piles/move built group policy"]
    home, is_random = settings["foundations/initial cards"], _base(settings) is None
    count, reserve = settings["tableau piles/count"], settings["reserve/size"]
    deals_to = settings["stock/deal type"] if settings["stock/size"] else "waste"
    obstacles = {
        f"it has {count} tableau piles, not 1 to {MAX_PILES}": not 1 <= count <= MAX_PILES,
        "its piles are never built on": build == "no-build",
        "its spaces are never filled": spaces == "no-build",
        "its spaces are kept for the waste": spaces.startswith("auto") and "waste" in spaces,
        "its spaces are filled from a reserve that it lacks": (
            spaces == "auto-reserve-then-any" and not reserve
        ),
        "its piles move only whole, never a card at a time": groups == "whole-pile",
        "its runs move only at their full length": groups == "maximal-group",
        "with two decks, it splits a run only to send a card home": (
            groups == _SOME_RUNS and settings["two decks"]
        ),
        "its runs move by another rule than they are built by": (
            groups != "no" and group_build not in ("same-as-build", build)
        ),
        "it has no foundations": not settings["foundations/present"],
        "its foundations take only complete suits": (
            settings["foundations/only complete pile moves"]
        ),
        "its base is random, but not set by one card dealt home": is_random and home != "one",
        "just one card of its fixed base is dealt home": not is_random and home == "one",
        f"its stock deals to the {deals_to}": deals_to != "waste",
        "every card of its reserve is free": reserve > 1 and not settings["reserve/stacked"],
        "cards are dealt to its free cells": settings["cells/pre-filled"],
        f"it has more than {MAX_CELLS} free cells": settings["cells/count"] > MAX_CELLS,
        "it has a hole": settings["hole/present"],
        "it has an accordion": settings["accordion/size"],
        "it has rows with gaps": settings["sequences/count"],
        f"its ranks stop at {settings['max rank']}": settings["max rank"] != KING,
    }
    return [reason for reason, holds in obstacles.items() if holds]


def _base(settings: Settings) -> int | None:
    card: str = settings["foundations/base card"]
    if card == "random":
        return None
    return int(card) if card.isdigit() else RANKS.index(card) + 1


def _deal_order(settings: Settings) -> DealOrder:
    """As in our own games, so that the same rules have the same numbered deals."""
    if _base(settings) != ACE:
        return "tableau_last"
    if settings["cells/count"]:
        return "full_rows_first"
    is_like_klondike = (
        settings["tableau piles/spaces policy"] == "kings"
        and settings["tableau piles/diagonal deal"]
    )
    return "top_cards_last" if is_like_klondike else "tableau_first"


def _as_rules(settings: Settings) -> Rules:
    decks, base = 1 + settings["two decks"], _base(settings)
    deal_bases = settings["foundations/initial cards"] == "all"
    home = 4 * decks if deal_bases else int(base is None)
    elsewhere = home + settings["stock/size"] + settings["reserve/size"]
    if elsewhere > 52 * decks:
        raise InputError(
            f"The stock, reserve and foundations take {elsewhere} cards, "
            f"but the pack has {52 * decks}."
        )
    piles = dealt_piles(
        settings["tableau piles/count"],
        52 * decks - elsewhere,
        diagonal=settings["tableau piles/diagonal deal"],
        hidden=settings["tableau piles/face up cards"] == "top",
    )
    return Rules(
        decks=decks,
        tableau=tuple(PileRule(cards=cards, face_down=hidden) for cards, hidden in piles),
        wrap=base != ACE,
        build_on_base=base == ACE,
        base=base,
        deal_bases=deal_bases,
        reserve=settings["reserve/size"],
        reserve_fills_spaces=settings["tableau piles/spaces policy"] == "auto-reserve-then-any",
        draw=settings["stock/deal count"],
        redeals=None if settings["stock/redeal"] else 0,
        deal_order=_deal_order(settings),
        spaces="king" if settings["tableau piles/spaces policy"] == "kings" else "any",
        cells=settings["cells/count"],
        take_back=settings["foundations/removable"],
    ).replace(
        build=_OUR_BUILDS[settings["tableau piles/build policy"]],
        groups="single" if settings["tableau piles/move built group"] == "no" else "run",
    )
