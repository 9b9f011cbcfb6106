import random
from contextlib import nullcontext

import pytest

import devils_widget as dw
from devils_widget.surveys.arena.referee import Referee

from ..positions import forty, typed

THINKERS = dw.players.greedy, dw.players.lookahead


@pytest.mark.parametrize("player", THINKERS)
@pytest.mark.parametrize("name", ["forty_devils_strict", "canfield", "storehouse", "indian"])
def test_a_player_ends_its_game_without_a_fault(player, name):
    ending, reason, _ = Referee(dw.deal(name, 1), False, nullcontext).play(player, lambda _: None)
    assert ending in ("won", "stuck", "gave up"), reason


@pytest.mark.parametrize("player", THINKERS)
def test_the_hidden_cards_make_no_difference_to_it(player):
    seen = dw.deal("rank_and_file", 2).seen()
    assert all(player(seen.sample(random.Random(seed))) == player(seen) for seed in range(4))


def test_looking_ahead_finds_what_greed_misses():
    rules = dw.Rules(decks=1, tableau=(dw.PileRule(cards=1),) * 3)
    position = typed(rules, "t1: JS KS QS | t2: | t3: | f: rest")
    assert len(dw.players.lookahead(position)) > 1
    assert dw.players.greedy(position) is None


@pytest.mark.parametrize("player", [dw.players.random, *THINKERS])
def test_a_finished_game_gets_no_move(player):
    assert player(forty("f: rest").seen()) is None
