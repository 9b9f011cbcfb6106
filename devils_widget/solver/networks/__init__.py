"""The networks of fair play, one for each family of rules. ``benchmarks/train.py`` trains them."""

from array import array
from enum import Enum
from functools import cache
from importlib.resources import files

from ...engine.rules import Rules
from ..weights import Column, column_for


class Family(Enum):
    """The rules that share a network."""

    ONE_PASS_IN_SUIT = "one_pass_in_suit"
    ONE_PASS = "one_pass"
    REDEALS = "redeals"
    REDEALS_ONE_DECK = "redeals_one_deck"
    ENDLESS = "endless"

    @classmethod
    def of(cls, rules: Rules) -> "Family":
        # With draws of one from a long stock, it does better to play draw by draw.
        if rules.redeals is None and (rules.draw > 1 or rules.decks == 1):
            return cls.ENDLESS
        if rules.redeals != 0:
            return cls.REDEALS_ONE_DECK if rules.decks == 1 else cls.REDEALS
        is_in_suit = all(pile.build == "suit" for pile in rules.tableau)
        return cls.ONE_PASS_IN_SUIT if is_in_suit else cls.ONE_PASS


def fair_column(rules: Rules) -> Column:
    """The weights of the score that the network corrects."""
    if not rules.stock_size:
        return Column.FAIR_NO_STOCK
    if Family.of(rules) == Family.ENDLESS:
        return column_for(rules)
    return Column.FAIR_ONE_PASS if rules.redeals == 0 else Column.FAIR_REDEALS


@cache
def network_of(family: Family) -> "array[int]":
    """As a message for the core."""
    words = array("q", files(__name__).joinpath(f"{family.value}.bin").read_bytes())
    words.insert(0, len(words))
    return words
