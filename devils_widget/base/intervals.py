"""How far a share that was counted may be from the true one."""

import math
from functools import lru_cache

_RISK_AT_EACH_END = 0.025


@lru_cache(4096)
def exact_interval(successes: int, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's. Whatever the true share, it lies inside at least 95 times in 100."""
    return _least_share(successes, trials), 1 - _least_share(trials - successes, trials)


def percentages(interval: tuple[float, float], digits: int = 2) -> str:
    """Rounded outward, so as never to claim more."""
    low, high = (share * 10 ** (digits + 2) for share in interval)
    return (
        f"{math.floor(low) / 10**digits:.{digits}f} to {math.ceil(high) / 10**digits:.{digits}f} %"
    )


def sign_test(ahead: int, behind: int) -> float:
    """The chance that tosses of a coin are split as unevenly as this, either way."""
    if ahead == behind:
        return 1.0
    return min(2 * _chance_of_at_least(max(ahead, behind), ahead + behind, 0.5), 1.0)


def _least_share(successes: int, trials: int) -> float:
    """Below this share, so many successes would be too unlikely."""
    if not successes:
        return 0.0
    low, high = 0.0, successes / trials
    for _ in range(40):
        middle = (low + high) / 2
        if _chance_of_at_least(successes, trials, middle) < _RISK_AT_EACH_END:
            low = middle
        else:
            high = middle
    return low


def _chance_of_at_least(successes: int, trials: int, share: float) -> float:
    """The binomial tail beyond the mean, whose terms soon become too small to matter."""
    failures = trials - successes
    orders = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(failures + 1)
    total = term = math.exp(orders + successes * math.log(share) + failures * math.log1p(-share))
    for count in range(successes, trials):
        term *= (trials - count) / (count + 1) * share / (1 - share)
        total += term
        if term <= total * 1e-15:
            break
    return total
