"""A policy as a player, for ``watch`` and the arena."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..base.errors import InputError, quoted
from ..engine.position import Position, Seen, as_seen
from ..players.choice import Choice
from .encoding import Mask, Observation, encoding_for

Policy = Callable[[Observation, Mask], ArrayLike]


def as_player(policy: Policy) -> Callable[[Seen | Position], Choice]:
    """``policy(observation, mask)`` gives an action, or a score for each action.

    With scores, the best legal action is played, and ``watch`` shows them.
    """
    if not callable(policy):
        raise InputError(
            f"A policy is a function of an observation and a mask, not {quoted(policy)}."
        )
    return partial(_policy, policy)


def _policy(policy: Policy, view: Seen | Position) -> Choice:
    seen = as_seen(view, "A policy's player")
    encoding = encoding_for(position := seen.imagined())
    moves, mask = encoding.moves, encoding.mask(position)
    if not (legal := np.flatnonzero(mask).tolist()):
        return Choice(None)
    observation = encoding.observation(position, has_redealt=None not in seen.stock)
    given = policy(observation, mask)
    answer = np.asarray(given, dtype=object if isinstance(given, tuple) else None).reshape(-1)
    if answer.size == 1 and answer.dtype.kind in "iu" and 0 <= answer[0] < len(moves):
        return Choice(moves[answer[0]])
    if answer.size == len(moves) and answer.dtype.kind in "iufb":
        scores = {str(moves[action]): float(answer[action]) for action in legal}
        return Choice(max(scores, key=scores.__getitem__), scores)
    raise InputError(
        f"A policy gives an action from 0 to {len(moves) - 1}, or an array with a score for each, "
        f"not {quoted(given)}."
    )
