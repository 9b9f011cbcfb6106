"""Patience for Gymnasium: ``gymnasium.make("devils_widget.gym:Patience-v0", rules="klondike")``."""

import gymnasium

from .encoding import Encoding
from .policy import as_player
from .single import PatienceEnv
from .vector import PatienceVectorEnv

__all__ = ["Encoding", "PatienceEnv", "PatienceVectorEnv", "as_player"]

gymnasium.register(
    "Patience-v0",
    entry_point=f"{__name__}:PatienceEnv",
    vector_entry_point=f"{__name__}:PatienceVectorEnv",
    max_episode_steps=1_000,
)
