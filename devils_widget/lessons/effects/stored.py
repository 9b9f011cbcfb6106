"""The evidence on our two games that comes with the package. ``benchmarks/effects.py`` finds it."""

import json
from functools import cache
from pathlib import Path

from ...engine.catalogue import GAMES
from ...engine.dict_form import read_rules, write_rules
from .evidence import Evidence, Findings

STORED_GAMES = GAMES["forty_devils"], GAMES["demons_and_thieves"]
_FILE = Path(__file__).with_name("two_games.jsonl")
_LETTERS = {True: "W", False: "L", None: "?"}


@cache
def stored_evidence() -> Evidence:
    outcomes = {letter: outcome for outcome, letter in _LETTERS.items()}
    games = [*map(json.loads, _FILE.read_text(encoding="utf-8").splitlines())]
    found = {
        read_rules(game["rules"]): Findings(
            [outcomes[letter] for letter in game["winnable"]], game["kilonodes"], game["fair_wins"]
        )
        for game in games
    }
    return Evidence(range(1, len(games[0]["winnable"]) + 1), found)


def store(evidence: Evidence) -> None:
    """Its deals must be numbered from 1."""
    with _FILE.open("w", encoding="utf-8") as file:
        for rules, found in evidence.found.items():
            letters = "".join(_LETTERS[outcome] for outcome in found.winnable)
            game = {"rules": write_rules(rules)} | found._asdict() | {"winnable": letters}
            print(json.dumps(game, separators=(",", ":")), file=file)
    stored_evidence.cache_clear()
