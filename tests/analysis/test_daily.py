import datetime
import hashlib

import pytest

import devils_widget as dw
from devils_widget.analysis.daily import daily_numbers, day_of

DAY = datetime.date(2027, 1, 5)
# A released list must never change. A new game adds a line.
DIGESTS = {
    "forty_devils": "ee5244eaa36f",
    "forty_devils_strict": "a318600f3bea",
    "demons_and_thieves": "3b167a266be4",
    "klondike": "1eb07dad1d7c",
    "freecell": "c730f1ddece4",
    "bakers_game": "97eadc202d65",
    "josephine": "ff577f847ba1",
    "streets": "f024db7e2633",
    "limited": "ce8ba369e19a",
    "lucas": "a1efe1d94a93",
    "maria": "e417cbc3645c",
    "number_ten": "5422bc38310c",
    "rank_and_file": "d2b22a3ea658",
    "indian": "a9dfcae6740d",
    "sixty_thieves": "c198058b9683",
    "red_and_black": "d78af5bd27e7",
    "canfield": "dedc3f034342",
    "rainbow": "b633aa54c915",
    "storehouse": "48759c9c9808",
    "double_canfield": "a9dfcae6740d",
}


@pytest.mark.parametrize("game", dw.GAMES)
def test_the_days_keep_their_deals(game):
    days = (DAY + datetime.timedelta(n) for n in range(-400, 1200))
    numbers = [dw.daily(game, day) for day in days]
    assert len(set(numbers[:366])) == 366
    assert hashlib.sha256(str(numbers).encode()).hexdigest()[:12] == DIGESTS[game]


@pytest.mark.parametrize("game", dw.GAMES)
def test_daily_deals_are_winnable(game):
    start = dw.deal(game, dw.daily(game, DAY))
    assert dw.solve(start, nodes=20_000_000).verdict == "winnable"


@pytest.mark.parametrize("day", [datetime.date.min, datetime.date.max])
def test_every_date_has_a_deal(day):
    assert dw.daily("klondike", day) in daily_numbers(dw.GAMES["klondike"])


def test_a_game_is_known_by_its_rules_and_a_day_by_its_date():
    renamed = dw.GAMES["forty_devils"].replace(name="Mine")
    evening = datetime.datetime(2027, 1, 5, 23, 59)
    assert dw.daily(renamed, evening) == dw.daily("Forty Thieves", DAY)
    before, number, after = datetime.date.today(), dw.daily("klondike"), datetime.date.today()
    assert day_of(dw.GAMES["klondike"], number, before + datetime.timedelta(100)) in (before, after)


@pytest.mark.parametrize(
    ("rules", "date", "words"),
    [
        (dw.GAMES["klondike"].replace(draw=2), DAY, r"Klondike \(draw=2\) has no daily deal"),
        ("klondike", "2027-01-05", "datetime.date"),
    ],
)
def test_a_bad_argument_is_named(rules, date, words):
    with pytest.raises(dw.InputError, match=words):
        dw.daily(rules, date)
