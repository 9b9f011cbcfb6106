"""A game's result as one line, which names no card and no move."""

import datetime

from ..analysis.daily import day_of
from ..engine.narration import counted
from ..engine.piles import cards_home
from .played import PlayedGame


def result_line(entry: PlayedGame) -> str:
    day = day_of(entry.rules, entry.number, datetime.date.today())
    deal = f"deal {entry.number}" if entry.number else "own position"
    outcome = f"won in {counted(entry.moves, 'move')}"
    if entry.result == "helped":
        outcome += ", with help"
    elif entry.result != "won":
        home = cards_home(entry.own_line()[-1].position)
        outcome = f"{home} of {52 * entry.rules.decks} cards home"
    accuracy = "" if entry.accuracy is None else f", accuracy {100 * entry.accuracy:.0f} %"
    return f"{entry.title}, {f'daily deal of {day}' if day else deal}: {outcome}{accuracy}"
