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
