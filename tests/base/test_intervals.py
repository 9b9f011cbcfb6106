from math import comb

import pytest

from devils_widget.base.intervals import exact_interval, sign_test


@pytest.mark.parametrize("trials", [1, 2, 5, 16, 40, 200])
def test_the_interval_holds_any_true_share_95_times_in_100(trials):
    intervals = [exact_interval(won, trials) for won in range(trials + 1)]
    # Coverage is at its lowest just outside the end of some interval.
    shares = [end + step for each in intervals for end in each for step in (-1e-9, 1e-9)]
    ways = [comb(trials, won) for won in range(trials + 1)]
    for share in (share for share in shares if 0 < share < 1):
        coverage = sum(
            ways[won] * share**won * (1 - share) ** (trials - won)
            for won, (low, high) in enumerate(intervals)
            if low <= share <= high
        )
        assert coverage >= 0.95, share


def test_the_interval_is_no_wider_than_clopper_and_pearson_s():
    assert exact_interval(0, 0) == (0, 1)
    assert exact_interval(5, 10) == pytest.approx((0.187086, 0.812914), abs=1e-6)
    assert exact_interval(10_000, 10_000) == (pytest.approx(0.025 ** (1 / 10_000), abs=1e-9), 1)
    assert exact_interval(1, 10**6)[0] == pytest.approx(1 - 0.975**1e-6, rel=1e-6)
    assert exact_interval(500_000, 10**6) == pytest.approx((0.49902, 0.50098), abs=1e-6)


def test_the_sign_test_is_exact():
    assert [sign_test(0, 0), sign_test(3, 3)] == [1, 1]
    assert sign_test(6, 0) == pytest.approx(2 / 64)
    assert sign_test(2, 8) == pytest.approx(2 * (1 + 10 + 45) / 1024)
    assert sign_test(5100, 4900) == pytest.approx(0.0466, abs=1e-4)
