"""One game, played by the engine."""

from typing import Any

import gymnasium
import numpy as np

from ..base.errors import InputError, quoted
from ..engine.deals import deal
from ..engine.moves import REDEAL, Move
from ..engine.piles import cards_home
from ..engine.position import Position
from ..engine.rules import Rules
from ..history.game import Game
from .arguments import RENDER_MODES, checked_render_mode, number_in
from .encoding import Mask, Observation, encoding_for

# Random deals lie far above those that players are tested on, and are too many to learn by heart.
_RANDOM_NUMBERS = 10**12, 10**18


class PatienceEnv(gymnasium.Env[Observation, np.int64]):
    """The reward is the change in the number of cards home. An illegal action changes nothing."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, rules: Rules | str = "forty_devils", render_mode: str | None = None) -> None:
        self._begin(deal(rules, 1))
        self.observation_space, self.action_space = self.encoding.spaces()
        self.render_mode = checked_render_mode(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options={"number": 7}`` picks a deal. Raises InputError."""
        super().reset(seed=seed)
        if (number := number_in(options)) is None:
            number = int(self.np_random.integers(*_RANDOM_NUMBERS))
        self._begin(deal(self.encoding.rules, number))
        return self._observation(), self._info(is_illegal=False)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Raises InputError for what is no action at all."""
        if not self.action_space.contains(action):
            last = len(self.encoding.moves) - 1
            raise InputError(f"An action is a whole number from 0 to {last}, not {quoted(action)}.")
        move, is_legal = self.encoding.moves[action], bool(self._mask[int(action)])
        home = cards_home(self._position)
        if is_legal:
            self._moves.append(move)
            self._has_redealt |= move == REDEAL
            self._arrive(self._position.play_unchecked(move))
        reward, is_over = float(cards_home(self._position) - home), not self._mask.any()
        return self._observation(), reward, is_over, False, self._info(is_illegal=not is_legal)

    def action_masks(self) -> Mask:
        """True for each legal action."""
        return self._mask.copy()

    def render(self) -> str | None:
        """What a player has seen, as text."""
        return str(self.game().seen()) if self.render_mode else None

    def game(self) -> Game:
        """The episode so far, for ``Solitaire`` or ``review``."""
        game = Game(self._start)
        for move in self._moves:
            game.play(move)
        return game

    def _begin(self, start: Position) -> None:
        self._start, self._moves, self._has_redealt = start, list[Move](), False
        self.encoding = encoding_for(start)
        self._arrive(start)

    def _arrive(self, position: Position) -> None:
        self._position, self._mask = position, self.encoding.mask(position)

    def _observation(self) -> Observation:
        return self.encoding.observation(self._position, has_redealt=self._has_redealt)

    def _info(self, *, is_illegal: bool) -> dict[str, Any]:
        mask, home = self._mask.astype(np.int8), cards_home(self._position)
        return {"action_mask": mask, "home": home, "is_illegal": is_illegal}
