"""The look-ahead by itself. tests/solver/test_hints.py tests it as a source of hints."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.players import look_ahead

from ..positions import typed
from ..solver.endgames import FORTY, narrowed, random_endgame, small_rules
from ..solver.test_hints import reshuffled


def test_following_it_ends_under_any_rules():
    endings = Counter()

    @given(small_rules(), st.integers(0, 2**32), st.booleans())
    def check(rules, seed, is_strict):
        rules = rules.replace(redeals=None, strict_draw=is_strict) if seed % 2 else rules
        chooser = random.Random(seed)
        position, seen = random_endgame(rules, chooser, chooser.randint(4, 16)), set()
        while moves := look_ahead.plan(position):
            assert position not in seen
            seen.add(position)
            for move in moves:
                position = position.play(move)
        endings[position.is_won] += 1

    check()
    assert min(endings[True], endings[False]) >= 5


@pytest.mark.parametrize("name", ["rank_and_file", "demons_and_thieves", "canfield"])
def test_it_plans_alike_however_the_hidden_cards_lie(name, monkeypatch):
    monkeypatch.setattr(look_ahead, "POSITIONS", 100)
    position, chooser = dw.deal(name, 3), random.Random(name)
    for _ in range(10):
        moves = look_ahead.plan(position)
        assert look_ahead.plan(reshuffled(position, chooser)) == moves != []
        for move in moves:
            position = position.play(move)


def test_it_gives_up_a_space_to_free_the_cards_beneath():
    position = typed(narrowed(FORTY, [0, 1], decks=1), "t1: QH JH KH | f: rest")
    assert look_ahead.plan(position) == ["t1-t2", "t1-f", "t1-f", "t2-f"]
