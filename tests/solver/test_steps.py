"""Steps of several moves, against a search that takes every move singly."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.solver import packing
from devils_widget.solver.shortcuts import (
    PARKS_TO_USE,
    SPLITS_TO_GO_HOME,
    TURNS_TO_PLAY,
    shortcuts_for,
)

from ..positions import typed
from .endgames import FORTY, RANKS, SMALL_GAMES
from .runs import by_stages, depth_first, proved
from .test_verdicts import checked_verdict


@st.composite
def rules_with_runs(draw, decks=(1, 2), redeals=(0, None)):
    reserve, wrap = draw(st.sampled_from([0, 0, 2])), draw(st.booleans())
    build = draw(st.sampled_from(["suit", "alternate", "alternate", "any"]))
    return dw.Rules(
        decks=draw(st.sampled_from(decks)),
        tableau=[dw.PileRule(cards=3, face_down=2, build=build, groups="run")]
        * draw(st.integers(2, 3)),
        wrap=wrap,
        build_on_base=not wrap,
        base=draw(st.sampled_from([1, 3])),
        reserve=reserve,
        reserve_fills_spaces=reserve > 0 and draw(st.booleans()),
        draw=draw(st.integers(1, 3)),
        redeals=draw(st.sampled_from(redeals)),
        spaces=draw(st.sampled_from(["any", "king"])),
        take_back=draw(st.sampled_from([False, False, False, True])),
    )


def endgame_with_runs(rules, chooser):
    """The last few ranks of every suit, with many of them laid in sequence."""
    ranks = [RANKS[(rules.base - 1 + step) % 13] for step in range(13)]
    foundations = [[rank + suit for rank in ranks] for suit in "CDHS" * rules.decks]
    cards = [pile.pop() for pile in foundations[:4] for _ in range(chooser.randint(2, 4))]
    chooser.shuffle(cards)
    tableau = [[cards.pop() for _ in range(chooser.randint(1, 2))] for _ in rules.tableau]
    hidden = [chooser.randrange(len(pile)) for pile in tableau]
    others = {"stock": [], "waste": [], "reserve": [cards.pop() for _ in range(rules.reserve)]}
    supports = rules.supports_given(rules.base)[0]
    for card in cards:
        fitting = [pile for pile in tableau if pile[-1] in supports[card]]
        chooser.choice(fitting or [others["stock"], others["waste"]]).append(card)
    data = {"tableau": tableau, "face_down": hidden, "foundations": foundations, **others}
    return dw.Position.from_dict(rules, data)


@pytest.mark.slow
def test_endgames_full_of_runs_get_the_verdict_of_a_plain_search():
    verdicts = Counter()

    @settings(max_examples=120)
    @given(rules_with_runs(), st.integers(0, 2**32))
    def check(rules, seed):
        chooser = random.Random(seed)
        for _ in range(4):
            position = endgame_with_runs(rules, chooser)
            assert SPLITS_TO_GO_HOME in shortcuts_for(position)
            verdicts[checked_verdict(position)] += 1

    check()
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 60


@pytest.mark.slow
def test_on_whole_deals_such_steps_save_work_and_change_no_verdict(monkeypatch):
    canfield = dw.GAMES["canfield"].replace(groups="run", build_on_base=False)
    deals = [dw.deal(rules, n) for rules in (canfield, "klondike") for n in range(1, 21)]
    with_them = [by_stages(deal, 20_000) for deal in deals]
    off = {SPLITS_TO_GO_HOME, TURNS_TO_PLAY}
    monkeypatch.setattr(packing, "shortcuts_for", lambda start: shortcuts_for(start) - off)
    saved = 0
    for deal, short in zip(deals, with_them, strict=True):
        if (plain := by_stages(deal, 20_000)).outcome:
            assert short.verdict == plain.verdict
        saved += plain.nodes - short.nodes
    assert saved > 1000


def test_a_card_in_a_run_is_not_taken_for_another():
    """Q♥ on a king with Q♣ at home must not share a key with the two the other way round."""
    text = "t1: QS KC 8S JC 6S 5S | t2: 7S | t3: [TS] [JS] [9S] KS KH | stock: TC | w: QC QH"
    assert proved(typed(SMALL_GAMES["klondike"], f"{text} | f: rest")) == "winnable"


@pytest.mark.slow
def test_parking_only_when_it_is_of_use_loses_no_win(monkeypatch):
    rules = FORTY.replace(decks=1, piles=6, cards=3)
    deals = [dw.deal(rules, number) for number in range(1, 151)]
    assert PARKS_TO_USE in shortcuts_for(deals[0])
    lost = [each for each in deals if depth_first(each, 10_000).verdict == "unwinnable"]
    monkeypatch.setattr(packing, "shortcuts_for", lambda p: shortcuts_for(p) - {PARKS_TO_USE})
    assert len(lost) > 50
    assert {depth_first(each).verdict for each in lost} == {"unwinnable"}


def test_a_card_is_parked_after_a_draw_to_hold_the_card_that_came_up():
    piles = "t1: 6D 8H 5D TD 7H | t2: KD QD 7D JD | t3: KH 8D TH 9H"
    start = typed(FORTY.replace(decks=1, piles=3), f"{piles} | stock: 9D JH QH 6H 5H | f: rest")
    assert proved(start) == "winnable"
