"""When a board may send its next view. Jupyter drops messages past 1,000 a second."""

import math

INTERVAL = 1 / 20
_BURST = 12
_CALM_AFTER = _BURST * INTERVAL
# On a busy machine a view may take longer than the interval. If the next were then due at once,
# views would fill all the time, and a loop of moves would crawl.
_REST_FOR_EACH_SECOND_SPENT = 4
_LONGEST_REST = 1.0


class Throttle:
    """A few views in a row after a calm, and from then on a rest after each. Times are seconds."""

    def __init__(self) -> None:
        self._spare = _BURST
        self._rest_ends = -math.inf

    @property
    def is_crowded(self) -> bool:
        return not self._spare

    def admits(self, now: float, *, is_behind: bool) -> bool:
        """Whether a view may go now. With a change unsent, a pause was a stall and no calm."""
        if now < self._rest_ends:
            if self.is_crowded:
                return False
            self._spare -= 1
        elif now > self._rest_ends + _CALM_AFTER and not is_behind:
            self._spare = _BURST
        self._rest_ends = now + INTERVAL
        return True

    def admit_answer(self) -> None:
        """The browser has asked. One view stays spare, or it would expect more and ask again."""
        self._spare = 2

    def rest(self, began: float, now: float) -> None:
        """A view has been sent."""
        rest = min(_REST_FOR_EACH_SECOND_SPENT * (now - began), _LONGEST_REST)
        self._rest_ends = now + max(rest, INTERVAL)
