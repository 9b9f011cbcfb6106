import random
import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.gym import PatienceEnv, as_player
from devils_widget.gym.encoding import encoding_for

from ..solver.endgames import small_rules

NAME = "devils_widget.gym:Patience-v0"


def any_legal(masks, luck):
    return (luck.random(masks.shape) * masks).argmax(-1)


def home(game):
    return sum(map(len, game.position.foundations))


def legal_moves(game):
    return set() if game.position.is_won else {*game.position.legal_moves()}


def seen_in(observation, encoding, seen):
    """Each pile as the observation gives it, bottom first, beside the same of the Seen."""
    suits = dw.engine.cards.SUITS

    def code(card):
        return (
            53 if card is None else 1 + 13 * suits.index(card.suit) + (card.rank - seen.base) % 13
        )

    piles = [seen.stock, seen.waste, seen.reserve, *seen.tableau, *seen.cells]
    shown = [[*filter(None, observation[part].tolist())][::-1] for part in encoding.parts.values()]
    return shown[:-2], [[*map(code, pile)] for pile in piles]


def check_against_the_engine(rules, seed, steps, limit, games=2):
    envs = gymnasium.make_vec(NAME, games, rules=rules, max_episode_steps=limit)
    encoding, luck = envs.encoding, np.random.default_rng(seed)
    observations, info = envs.reset(seed=seed)
    played, counts, ended = [*map(envs.game, range(games))], [0] * games, [False] * games
    for _ in range(steps):
        for game, observation, mask in zip(played, observations, envs.action_masks(), strict=True):
            moves = encoding_for(game.start).moves
            assert {moves[n] for n in np.flatnonzero(mask)} == legal_moves(game)
            seen = game.seen()
            by_python = encoding.observation(game.position, has_redealt="redeal" in game.moves)
            assert observation.tolist() == by_python.tolist()
            shown, known = seen_in(observation, encoding, seen)
            assert shown == known
        actions = any_legal(info["action_mask"], luck)
        if luck.random() < 0.1:
            actions = luck.integers(len(encoding.moves), size=games)
        observations, rewards, over, cut_off, info = envs.step(actions)
        for n, game in enumerate(played):
            move, before = encoding_for(game.start).moves[actions[n]], home(game)
            expected = 0, False, False, False
            if ended[n]:
                played[n], counts[n] = envs.game(n), 0
                assert dw.Position.parse(rules, str(played[n].position)) == played[n].start
            else:
                if is_legal := game.position.why_not(move) is None:
                    game.play(move)
                counts[n] += 1
                is_over = not legal_moves(game)
                expected = home(game) - before, is_over, counts[n] == limit, not is_legal
            assert (rewards[n], over[n], cut_off[n], info["is_illegal"][n]) == expected
            assert info["home"][n] == home(played[n])
        ended = over | cut_off
    assert envs.game(0).position == played[0].position


@pytest.mark.slow
@settings(max_examples=30, derandomize=True, deadline=None)
@given(small_rules(), st.integers(0, 999), st.integers(0, 7))
def test_the_core_s_masks_steps_and_observations_are_the_engine_s(rules, seed, spaces):
    empty = dw.PileRule(cards=int(rules.reserve_fills_spaces), build="any", groups="run")
    wider = rules.replace(tableau=rules.tableau + (empty,) * spaces)
    check_against_the_engine(wider, seed, steps=60, limit=45)


@pytest.mark.parametrize("name", dw.GAMES)
def test_every_game_goes_as_the_engine_plays_it(name):
    check_against_the_engine(dw.GAMES[name], 1, steps=120, limit=100, games=1)


def test_a_card_that_is_taken_back_costs_its_reward_and_a_win_ends_the_game():
    rules = dw.GAMES["freecell"].replace(take_back=True, base=None, cells=10, cards=6)
    start = dw.deal(rules, 3)
    back, win = dw.Move(f"f{start.foundations[0][0]}-c1"), dw.solve(start, progress=False).moves
    actions = [*map(encoding_for(start).actions.get, [back, "c1-f", *win])]
    env, envs = PatienceEnv(rules), gymnasium.make_vec(NAME, 1, rules=rules)
    assert envs.encoding.moves != encoding_for(start).moves
    env.reset(options={"number": 3})
    envs.reset(options={"number": 3})
    steps = [env.step(action)[1:3] for action in actions]
    assert steps == [tuple(each[0] for each in envs.step([action])[1:3]) for action in actions]
    assert (steps[:2], steps[-1]) == ([(-1, False), (1, False)], (1, True))


def test_a_long_game_survives_being_laid_out_again():
    rules = dw.GAMES["forty_devils"].replace(redeals=None, build="any", groups="run", piles=4)
    check_against_the_engine(rules, 1, steps=900, limit=10**6, games=1)


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.parametrize("name", ["demons_and_thieves", "klondike", "freecell"])
def test_one_game_goes_as_the_vector_s_does(name, take_back):
    rules = dw.GAMES[name].replace(take_back=take_back)
    env = gymnasium.make(NAME, rules=rules, max_episode_steps=150, render_mode="ansi")
    envs = gymnasium.make_vec(NAME, 2, rules=rules, max_episode_steps=150, render_mode="ansi")
    one, many = env.reset(options={"number": 7}), envs.reset(options={"number": [1, 7]})
    luck = np.random.default_rng(0)
    while True:
        assert all(np.array_equal(a, b[1]) for a, b in zip(one[:-1], many[:-1], strict=True))
        assert all(np.array_equal(value, many[-1][key][1]) for key, value in one[-1].items())
        if any(one[2:4]):
            break
        action = any_legal(env.unwrapped.action_masks(), luck) if luck.random() < 0.9 else 5
        one, many = env.step(action), envs.step([0, action])
    game = env.unwrapped.game()
    assert (game.start.number, game.moves) == (envs.game(1).start.number, envs.game(1).moves)
    assert env.render() == envs.render()[1] == str(game.seen())


@pytest.mark.parametrize("name", ["forty_devils", "canfield", "freecell"])
def test_gymnasium_s_checker_has_no_complaint(name):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, rules=name).unwrapped)


def test_a_seed_repeats_the_deals_and_a_shuffle_is_even():
    envs = gymnasium.make_vec(NAME, 2600, rules="canfield")
    first, again, other = (envs.reset(seed=seed)[0] for seed in (1, 1, 2))
    assert (np.array_equal(first, again), np.array_equal(first, other)) == (True, False)
    bases = Counter(envs.game(n).start.base for n in range(390))
    tops = Counter(first[:, envs.encoding.parts["r"].start].tolist())
    assert (len(bases), len(tops)) == (13, 52)
    assert max(bases.values()) < 50
    assert max(tops.values()) < 80


def test_a_policy_s_player_is_shown_what_the_environment_shows():
    env, shown = PatienceEnv("klondike"), []
    observation, _ = env.reset(options={"number": 1})
    player = as_player(lambda *given: shown.append(given) or 1 - given[1][0])
    for _ in range(30):
        move = player(env.game().seen()).move
        assert np.array_equal(shown[-1][0], observation)
        assert np.array_equal(shown[-1][1], env.action_masks())
        observation, *_ = env.step(env.encoding.actions[move])
    assert "redeal" in env.game().moves


def test_a_policy_s_scores_choose_among_the_legal_moves():
    start = dw.deal("forty_devils", 1)
    choice = as_player(lambda observation, mask: np.arange(len(mask)))(start.seen())
    assert set(choice.scores) == set(start.legal_moves())
    assert choice.scores[choice.move] == max(choice.scores.values())
    assert as_player(lambda *_: 0)(start.seen().sample(random.Random(1))).move == "draw"


def started(env):
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (lambda: started(PatienceEnv()).step(-1), "from 0 to"),
        (lambda: PatienceEnv().reset(options={"numbr": 7}), "number"),
        (lambda: PatienceEnv().reset(options={"number": 0}), "deal number"),
        (lambda: PatienceEnv(render_mode="human"), "'ansi' or None"),
        (lambda: started(gymnasium.make_vec(NAME, 2)).step([0, 10**6]), "2 whole numbers"),
        (lambda: started(gymnasium.make_vec(NAME, 2)).step([0.0, 0.0]), "2 whole numbers"),
        (lambda: gymnasium.make_vec(NAME, 2).reset(options={"number": [1]}), "list of 2"),
        (lambda: as_player(lambda *_: (0, None))(dw.deal("klondike", 1)), "gives an action"),
    ],
)
def test_a_senseless_argument_is_refused(bad, words):
    with pytest.raises(dw.InputError, match=words):
        bad()
