"""Many games, stepped in one call of the core. ``core/src/gym`` is the other end."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..base.arguments import plain_int, require_int
from ..base.errors import InputError, quoted
from ..engine.catalogue import rules_for
from ..engine.deals import deal
from ..engine.piles import with_decks_numbered
from ..engine.position import Position
from ..engine.rules import Rules
from ..history.game import Game
from ..solver.packing import Problem, listed
from ..solver.runtime import Core, Reply
from .arguments import RENDER_MODES, checked_render_mode, number_in
from .encoding import Mask, Observation, encoding_for

_MOST_GAMES = 2**14  # whose piles fit in the core's memory, with room to spare
_OUTCOME = np.dtype(
    {
        "names": ["cards_out", "reward", "is_over", "is_cut_off", "is_illegal"],
        "formats": ["<u2", "i1", "?", "?", "?"],
        "itemsize": 8,
    }
)
Step = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class PatienceVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Each game goes as in ``PatienceEnv``. One that has ended is dealt anew by the next step."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "forty_devils",
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = require_int("num_envs", plain_int(num_envs), 1, _MOST_GAMES)
        self.render_mode = checked_render_mode(render_mode)
        self._patterns = [Problem(start) for start in _patterns(rules_for(rules))]
        self.encoding = encoding = encoding_for(self._patterns[0].position)
        self.single_observation_space, self.single_action_space = encoding.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._chosen: list[Problem | None] = []
        self._masks = np.zeros((self.num_envs, len(encoding.moves)), np.bool_)
        self._core = Core()
        limit = plain_int(max_episode_steps)
        limits = [] if limit in (None, -1) else [require_int("max_episode_steps", limit, 1, 10**9)]
        message = [
            *listed(self._patterns[0].encoded(encoding.moves)),
            *listed([part.start for part in encoding.parts.values()][:-1]),
            encoding.length,
            *listed(limits),
            len(self._patterns),
            *(word for pattern in self._patterns for word in pattern.words),
        ]
        self._core.call("start_gym", message)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options={"number": 7}`` picks a deal for all, or with a list, one for each game."""
        numbers = number_in(options)
        is_a_list = isinstance(numbers, Iterable) and not isinstance(numbers, str)
        numbers = [*islice(numbers, self.num_envs + 1)] if is_a_list else [numbers] * self.num_envs
        if len(numbers) != self.num_envs:
            raise InputError(f"Give one deal number, or a list of {self.num_envs:,}.")
        rules = self.encoding.rules
        self._chosen = [None if n is None else Problem(deal(rules, n)) for n in numbers]
        super().reset(seed=seed)
        message = [int(self.np_random.integers(2**63)), self.num_envs]
        for problem in self._chosen:
            message += [True, *problem.words] if problem else [False]
        observations, *_, info = self._read(self._core.call("reset_gym", message))
        return observations, info

    def step(self, actions: ArrayLike) -> Step:
        """Raises InputError, and changes nothing, if one of them is no action at all."""
        self._require_reset()
        given, last = np.asarray(actions), len(self.encoding.moves) - 1
        is_whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (is_whole and given.min() >= 0 and given.max() <= last):
            raise InputError(
                f"step takes {self.num_envs:,} whole numbers from 0 to {last}, "
                f"not {quoted(actions)}."
            )
        return self._read(self._core.call("step_gym", listed(given.tolist())))

    def action_masks(self) -> Mask:
        """A row for each game, with True for each legal action."""
        return self._masks.copy()

    def render(self) -> tuple[str, ...] | None:
        """What a player has seen of each game, as text."""
        games = map(self.game, range(self.num_envs))
        return tuple(str(game.seen()) for game in games) if self.render_mode else None

    def game(self, index: int) -> Game:
        """One game's episode so far, replayed by the engine, for ``Solitaire`` or ``review``."""
        self._require_reset()
        index = require_int("index", plain_int(index), 0, self.num_envs - 1)
        reply = self._core.call("recall_gym", [index])
        pattern, cards, moves = reply.list(), reply.list(), reply.list()
        problem = self._patterns[pattern[0]] if pattern else self._chosen[index]
        assert problem
        game = Game(_with_cards(problem, cards) if pattern else problem.position)
        for move in problem.decoded(moves):
            game.play(move)
        return game

    def _require_reset(self) -> None:
        if not self._chosen:
            raise ResetNeeded("Call reset first.")

    def _read(self, reply: Reply) -> Step:
        words, length = np.asarray(reply.all_words), self.encoding.length
        end = self.num_envs * (-(-length // 8) + 1)
        rows = words[:end].reshape(self.num_envs, -1)
        outcomes = rows[:, -1].copy().view(_OUTCOME)
        self._masks = np.zeros(self._masks.shape, np.bool_)
        self._masks.reshape(-1)[words[end:]] = True
        info = {
            "action_mask": self._masks.view(np.int8),
            "home": 52 * self.encoding.rules.decks - outcomes["cards_out"].astype(np.int64),
            "is_illegal": outcomes["is_illegal"].copy(),
        }
        info |= {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}  # all games have it
        observations, rewards = rows.view(np.uint8)[:, :length].copy(), outcomes["reward"] * 1.0
        ends = outcomes["is_over"].copy(), outcomes["is_cut_off"].copy()
        return observations, rewards, *ends, info


def _patterns(rules: Rules) -> list[Position]:
    """A deal for each way that the foundations can start. The core shuffles the other cards."""
    found: dict[object, Position] = {}
    for start in (deal(rules, number) for number in count(1)):
        found.setdefault(start.foundations[0], start)
        if rules.base or len(found) == 52:
            break
    return list(found.values())


def _with_cards(pattern: Problem, codes: list[int]) -> Position:
    """Its position, with these in the stock, the reserve and the tableau."""
    cards = {code: card for card, code in pattern.codes.items()}
    start, supply = pattern.position, (cards[code] for code in codes)
    piles = start.stock, start.reserve, *start.tableau
    stock, reserve, *tableau = (tuple(islice(supply, len(pile))) for pile in piles)
    dealt = replace(start, stock=stock, reserve=reserve, tableau=tuple(tableau), number=None)
    return Position.from_setup(with_decks_numbered(dealt))
