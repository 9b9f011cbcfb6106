"""Steps a second of CPU time, with observations, masks and new deals, under random legal actions.

python -m benchmarks.gym
"""

import time

import gymnasium
import numpy as np

import devils_widget as dw

from .engine import moves_per_second

NAME = "devils_widget.gym:Patience-v0"


def vector_rate(rules: str, games: int, steps: int = 200) -> float:
    """The actions are chosen in a first run, and timed in a second from the same seed."""
    envs, luck = gymnasium.make_vec(NAME, games, rules=rules), np.random.default_rng(0)
    info, line = envs.reset(seed=0)[1], []
    for _ in range(steps):
        rows, legal = np.nonzero(info["action_mask"].view(bool))
        order, actions = luck.permutation(len(rows)), np.zeros(games, int)
        actions[rows[order]] = legal[order]
        line.append(actions)
        info = envs.step(actions)[-1]
    began = time.process_time()
    envs.reset(seed=0)
    for actions in line:
        envs.step(actions)
    return games * steps / (time.process_time() - began)


def single_rate(rules: str, steps: int = 5_000) -> float:
    env, seconds = gymnasium.make(NAME, rules=rules), 0.0
    env.action_space.seed(0)
    info = env.reset(seed=0)[1]
    for _ in range(steps):
        action, began = env.action_space.sample(info["action_mask"]), time.process_time()
        _, _, is_over, is_cut_off, info = env.step(action)
        if is_over or is_cut_off:
            info = env.reset()[1]
        seconds += time.process_time() - began
    return steps / seconds


if __name__ == "__main__":
    print("| Game | The engine alone | One game | 256 games | 4,096 games |")
    for rules in "forty_devils", "demons_and_thieves", "klondike", "freecell":
        rates = [*moves_per_second([dw], rules), single_rate(rules)]
        rates += [vector_rate(rules, games) for games in (256, 4096)]
        print(f"| {rules} |", *(f"{round(rate, -3):,.0f} |" for rate in rates))
