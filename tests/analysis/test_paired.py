from itertools import product
from math import factorial, prod

import pytest

import devils_widget as dw
from devils_widget.analysis.paired import Change, carried_over, mean_change, rate_change

FORTY = dw.GAMES["forty_devils"]


@pytest.mark.parametrize("deals", [5, 20, 50])
@pytest.mark.parametrize(
    ("gained", "lost", "hidden"),
    [(0.12, 0, 0), (0.3, 0.2, 0), (0.02, 0.01, 0), (0.5, 0.5, 0), (0.9, 0.02, 0), (0.2, 0.1, 0.3)],
)
def test_the_interval_holds_the_true_change_95_times_in_100(deals, gained, lost, hidden):
    """Every sample is simulated, and weighed by its chance. Only gains are ever left unknown."""
    pairs = (False, True), (None, True), (True, False), (True, True)
    shares = gained * (1 - hidden), gained * hidden, lost, max(1 - gained - lost, 0)
    held = 0
    for counts in product(*(range(deals + 1 if share else 1) for share in shares[:3])):
        if (alike := deals - sum(counts)) < 0:
            continue
        terms = (s**n / factorial(n) for s, n in zip(shares, (*counts, alike), strict=True))
        if (chance := factorial(deals) * prod(terms)) > 1e-5:
            sample = [p for p, n in zip(pairs, (*counts, alike), strict=True) for _ in range(n)]
            change = rate_change(*zip(*sample, strict=True), may_lose=lost > 0)
            assert change.low <= change.value <= change.high
            held += chance * (change.low <= gained - lost <= change.high)
    assert held >= 0.95


def test_pairing_shows_a_change_that_two_separate_intervals_would_hide():
    before = [True] * 100 + [False] * 100
    change = rate_change(before, [True] * 112 + [False] * 88)
    assert (change.value, change.is_clear) == (0.06, True)


def test_unknown_deals_are_neither_lost_nor_won():
    change = rate_change([None] * 50, [True] * 50)
    assert change.low < 0 < change.high == 1
    assert rate_change([None] * 50, [None] * 50, may_lose=False) == Change(0, 0, 1, is_firm=False)


def test_a_win_carries_to_wider_rules_and_a_loss_to_narrower_ones():
    runs, streets = FORTY.replace(groups="run"), dw.GAMES["streets"]
    found = {FORTY: [True, None, False, None], runs: [None, False, None, True], streets: [None] * 4}
    assert carried_over(found) == found | {
        FORTY: [True, False, False, None],
        runs: [True, False, None, True],
    }


def test_a_change_is_worded_with_its_ends_rounded_outward():
    assert Change(0.12, 0.085, 0.151).in_words() == "12 more deals in 100 (8 to 16)"
    assert Change(-0.12, -0.151, -0.085).in_words() == "12 fewer deals in 100 (8 to 16)"


def test_where_many_deals_are_unknown_only_the_interval_is_put_into_words():
    change = rate_change([False] * 100, [True] * 20 + [None] * 30 + [False] * 50, may_lose=False)
    assert (change.in_figures(), change.in_words()) == ("12 to 61", "12 to 61 more deals in 100")


def test_a_mean_needs_enough_games():
    assert mean_change([5] * 3) is None
    change = mean_change([4, 6] * 50)
    assert 4.7 < change.low < change.value == 5 < change.high < 5.3
