"""How far a share that was counted may be from the true one."""

import math

_Z = 1.959963984540054  # 95 %


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval."""
    if not trials:
        return 0.0, 1.0
    middle = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((middle + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def percentages(interval: tuple[float, float], digits: int = 2) -> str:
    """Rounded outward, so as never to claim more."""
    low, high = (share * 10 ** (digits + 2) for share in interval)
    return (
        f"{math.floor(low) / 10**digits:.{digits}f} to {math.ceil(high) / 10**digits:.{digits}f} %"
    )


def sign_test(ahead: int, behind: int) -> float:
    """The chance that tosses of a coin are split as unevenly as this, either way."""
    tosses = ahead + behind
    every_order = math.lgamma(tosses + 1) - tosses * math.log(2)
    tail = sum(
        math.exp(every_order - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(ahead, behind) + 1)
    )
    return min(2 * tail, 1.0)
