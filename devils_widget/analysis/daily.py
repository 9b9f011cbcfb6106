"""The daily deal.

Which deals a solver wins changes as it improves, so no search runs here. ``daily.json`` lists deals
that were won once, and the days go round each list. A list that is released must never change.
"""

import datetime
import json
from functools import cache
from importlib.resources import files

from ..base.errors import InputError, quoted
from ..engine.catalogue import GAMES, rules_for, title
from ..engine.deals import DealNumber
from ..engine.rules import Rules

FIRST_NUMBER = 7_000_001
"""A list is written in hexadecimal. Bit ``n``, from the lowest, is deal ``FIRST_NUMBER + n``."""

_FIRST_DAY = datetime.date(2027, 1, 1)


def daily(rules: Rules | str, date: datetime.date | None = None) -> int:
    """The number of a winnable deal, which is the same for everyone on a date, by default today.

    Raises InputError for rules that are not those of one of ``GAMES``.
    """
    rules = rules_for(rules)
    if not isinstance(date, datetime.date | None):
        raise InputError(f"date is like datetime.date(2027, 1, 5), not {quoted(date)}.")
    if not (numbers := daily_numbers(rules)):
        raise InputError(f"{title(rules)} has no daily deal: only the standard games have one.")
    day = (date or datetime.date.today()).toordinal()
    return numbers[(day - _FIRST_DAY.toordinal()) % len(numbers)]


def day_of(rules: Rules, number: DealNumber | None, near: datetime.date) -> datetime.date | None:
    """The nearest date whose daily deal this is; None if it is not one."""
    if number not in (numbers := daily_numbers(rules)):
        return None
    ahead, half = numbers.index(number) - (near - _FIRST_DAY).days, len(numbers) // 2
    return near + datetime.timedelta((ahead + half) % len(numbers) - half)


@cache
def daily_numbers(rules: Rules) -> tuple[int, ...]:
    lists = json.loads(files(__package__).joinpath("daily.json").read_text(encoding="utf-8"))
    bits = next((int(lists[key], 16) for key in lists if GAMES[key] == rules), 0)
    return tuple(FIRST_NUMBER + n for n in range(bits.bit_length()) if bits >> n & 1)
