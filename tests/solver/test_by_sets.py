"""The proof that holds a position as a few sets, against searches that move real piles."""

import random
from collections import Counter
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.engine.piles import cards_home
from devils_widget.solver.shortcuts import BY_SETS, shortcuts_for

from .endgames import is_winnable, random_endgame
from .runs import by_stages, depth_first, searched
from .test_steps import endgame_with_runs, rules_with_runs

KLONDIKE = dw.GAMES["klondike"]
CANFIELD = dw.GAMES["canfield"].replace(groups="run", build_on_base=False)


def by_sets(position, nodes=10**7):
    """Its furthest line must be one that the engine plays, to as many cards home."""
    assert BY_SETS in shortcuts_for(position)
    ended = depth_first(position, nodes)
    end = reduce(dw.Position.play, ended.attempt.problem.decoded(ended.attempt.line), position)
    assert cards_home(end) == 52 - ended.attempt.cards_out
    return ended


@pytest.mark.slow
def test_endgames_get_the_verdict_of_a_plain_search():
    verdicts = Counter()

    @settings(max_examples=100)
    @given(rules_with_runs(decks=[1], redeals=[None]), st.integers(0, 2**32))
    def check(rules, seed):
        chooser = random.Random(seed)
        for position in (endgame_with_runs(rules, chooser), random_endgame(rules, chooser, 14)):
            verdict = by_sets(position).verdict
            verdicts[verdict] += 1
            assert is_winnable(position) in (verdict == "winnable", None), str(position)

    check()
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 25


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        KLONDIKE,
        KLONDIKE.replace(take_back=True),
        KLONDIKE.replace(piles=4, cards=8, face_down=4, spaces="any", draw=2),
        KLONDIKE.replace(build="suit", draw=1),
        CANFIELD,
        CANFIELD.replace(reserve_fills_spaces=False, take_back=True),
    ],
)
def test_no_whole_deal_that_it_calls_lost_is_won_by_a_hunt(rules):
    starts = (dw.deal(rules, number) for number in range(1, 41))
    lost = [start for start in starts if by_sets(start, 5000).verdict == "unwinnable"]
    hunts = {"proves_by_stages": False, "proves_depth_first": False}
    assert lost
    assert "winnable" not in {searched(start, 3000, **hunts).verdict for start in lost}


def test_a_tableau_with_no_room_is_lost_whatever_the_stock_gives():
    """9♥ lies on both black tens and on a lower heart, and the stock has many plays to make."""
    start = dw.Position.parse(
        KLONDIKE,
        """
        t1: KH
        t2: [KD] QS
        t3: [KS] [QC] JD
        t4: [KC] [QH] [QD] 8H
        t5: [JH] [JS] [JC] [TH] 8S
        t6: [TD] [9D] [9S] [9C] [8C] 7H
        t7: [8D] [7S] [7D] [TS] [TC] [AH] 9H
        stock: 7C 6H 6S 6D 6C 5H 5S 5D 5C 4H 4S 4D 4C 3H 3S 3D 3C 2H 2S 2D 2C AS AD AC
        """,
    )
    assert by_sets(start, 10_000).verdict == "unwinnable"
    assert by_stages(start, 10_000).verdict == "unknown"


def test_a_king_that_could_lie_on_an_ace_may_need_a_space_instead():
    changes = {"wrap": True, "build_on_base": False, "base": None, "draw": 2}
    start = dw.Position.parse(
        KLONDIKE.replace(piles=4, cards=4, face_down=3, **changes),
        """
        t1: [4S] [9D] [9C] 7C
        t2: [4H] [3H] [7H] 3C
        t3: [8H] [AC] [5C] 6C
        t4: [4C] [KC] [5D] QC
        f: 3D
        base: 3
        stock: 8C JH AD TS AS AH 6D 7S 2C JS QH 3S KH JC 5H QS 6S 7D
        2S 9H KD JD KS 4D 8D 6H TD TC 5S TH 8S QD 2D 9S 2H
        """.replace("7D\n", "7D"),
    )
    assert by_sets(start).verdict == "winnable"
