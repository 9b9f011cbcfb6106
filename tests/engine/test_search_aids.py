"""What the engine gives to people who write solvers."""

import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw

from ..positions import SHUTTLING, forty, typed
from ..solver.endgames import is_winnable, random_endgame, small_rules


def test_distinct_moves_try_one_of_like_spaces_and_one_of_like_piles():
    position = forty("t1: KS QH | t2: KS QH | f: rest | w: KH KH")
    assert len(position.legal_moves()) == 3 * 8 + 2
    assert position.legal_moves(distinct=True) == ["t1-f", "t1-t3", "w-t3"]


def test_spaces_under_different_rules_are_both_tried():
    rules = dw.Rules(decks=1, tableau=(dw.PileRule(cards=1), dw.PileRule(cards=1, build="any")) * 2)
    assert typed(rules, "w: QS KS | f: rest").legal_moves(distinct=True) == ["w-t1", "w-t2"]


def test_an_ace_is_safe_and_a_card_whose_twin_is_not_ready_is_not():
    position = forty("t1: 2H | t2: AS | f: AH")
    assert {"t1-f", "t2-f"} < set(position.legal_moves())
    assert position.safe_moves() == position.seen().safe_moves() == ["t2-f"]


def test_the_reserves_safe_card_goes_before_it_can_fill_a_space():
    rules = dw.GAMES["storehouse"]
    position = typed(rules, "t1: AS | t2: AH | t3: AD | t4: KC | r: AC QC | f: rest")
    assert position.safe_moves() == ["r-f", "t1-f", "t2-f", "t3-f"]


def test_shuttling_is_no_useful_move():
    assert not forty(SHUTTLING).has_useful_move
    assert not forty(SHUTTLING).seen().has_useful_move
    assert dw.deal("forty_devils", 1).has_useful_move


def test_a_seen_does_not_tell_that_the_hidden_stock_is_useless():
    rules = dw.Rules(decks=1, tableau=(dw.PileRule(cards=1),))
    position = typed(rules, "t1: 9S TS JS | stock: KS QS | f: rest")
    assert not position.has_useful_move
    assert position.seen().has_useful_move


@settings(max_examples=80, derandomize=True, deadline=None)
@given(small_rules(), st.integers(0, 10**6))
def test_no_aid_loses_a_win(rules, seed):
    chooser = random.Random(seed)
    position = random_endgame(rules, chooser, chooser.randint(4, 9))
    keys = [position.play(move).key for move in position.legal_moves(distinct=True)]
    assert len(keys) == len(set(keys))
    assert set(keys) == {position.play(move).key for move in position.legal_moves()}

    def aided(here, last_move):
        return here.safe_moves()[-1:] or here.legal_moves(distinct=True) * here.has_useful_move

    assert is_winnable(position, aided, key=lambda here: here.key) == is_winnable(position)
    for move in position.safe_moves():
        position = position.play(move)


@pytest.mark.parametrize("name", ["rank_and_file", "canfield", "demons_and_thieves"])
def test_a_seen_has_the_moves_of_the_position(name):
    position, chooser = dw.deal(name, 3), random.Random(1)
    for _ in range(80):
        seen = position.seen()
        assert seen.legal_moves() == position.legal_moves()
        assert seen.safe_moves() == position.safe_moves()
        assert set(seen.legal_moves(distinct=True)) <= set(position.legal_moves(distinct=True))
        assert seen.key == seen.sample(chooser).seen().key
        position = position.play(chooser.choice(position.legal_moves()))


def test_scoring_moves_on_a_seen_says_what_to_write():
    seen = dw.deal("forty_devils", 1).seen()
    with pytest.raises(dw.InputError, match=r"guess = seen\.sample\(random\.Random\(1\)\)"):
        max(seen.legal_moves(), key=lambda move: len(seen.play(move).waste))


def test_a_key_holds_in_another_process():
    key = dw.deal("forty_devils", 1).key
    hash(key)
    check = (
        "import pickle, sys, devils_widget as dw;"
        "assert pickle.load(sys.stdin.buffer) in {dw.deal('forty_devils', 1).key}"
    )
    subprocess.run([sys.executable, "-c", check], input=pickle.dumps(key), check=True)
