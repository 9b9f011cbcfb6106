"""The waste test: against exhaustive search, and along winning lines."""

import random
from collections import Counter
from functools import cache
from itertools import chain, combinations_with_replacement, islice, product

import pytest

import devils_widget as dw
from devils_widget.solver import packing
from devils_widget.solver.search import PileCounter
from devils_widget.solver.shortcuts import WASTE_TEST, shortcuts_for

from ..positions import typed
from .endgames import FORTY, RANKS, is_winnable, narrowed, random_endgame
from .runs import by_stages, proved

SMALL = {
    "two piles": narrowed(FORTY, [0, 1]),
    "three piles": narrowed(FORTY, [0, 1, 2]),
    "runs": narrowed(FORTY, [0, 1], groups="run"),
    "strict, draw three": narrowed(FORTY, [0, 1, 2], draw=3, strict_draw=True),
    "three decks": narrowed(FORTY, [0, 1], decks=3),
    "wrapping": narrowed(FORTY, [0, 1], wrap=True),
    "a dealt base": narrowed(FORTY, [0, 1, 2], base=None),
    "a bare base that wraps": narrowed(FORTY, [0, 1], base=None, wrap=True, build_on_base=False),
    "a reserve": narrowed(FORTY, [0, 1], reserve=4),
    "a reserve that fills": narrowed(FORTY, [0, 1], reserve=4, reserve_fills_spaces=True),
    "face down": FORTY.replace(tableau=[dw.PileRule(cards=4, face_down=2, groups="whole")] * 2),
}


def fires(position, counter=None):
    """Whether the test, set up here or at an earlier position, calls this one dead."""
    assert WASTE_TEST in shortcuts_for(position)
    counter, stock = counter or PileCounter(position), 0
    for height in range(1, len(position.waste) + 1):
        while counter.at_least(position.waste[:height], stock):
            if (stock := stock + 1) > len(position.stock):
                return True
    return False


def with_a_deep_waste(rules, chooser):
    data = random_endgame(rules, chooser, chooser.randint(10, 20)).to_dict()
    for pile in data["tableau"]:
        while len(pile) > 3 and chooser.random() < 0.7:
            data["waste"].insert(0, pile.pop())
    return dw.Position.from_dict(rules, data)


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_it_fires_only_on_lost_endgames_and_changes_no_verdict(name):
    chooser, fired, won = random.Random(name), 0, 0
    for _ in range(120):
        position = with_a_deep_waste(SMALL[name], chooser)
        winnable = is_winnable(position)
        assert proved(position) == ("winnable" if winnable else "unwinnable"), str(position)
        if fires(position):
            assert not winnable, str(position)
            fired += 1
        won += winnable
    assert min(fired, won) >= 5


@pytest.mark.slow
@pytest.mark.parametrize(("piles", "is_dead"), [("two piles", True), ("three piles", False)])
def test_the_played_card_cannot_slip_under_a_run(piles, is_dead):
    position = typed(SMALL[piles].replace(decks=1), "t1: QS | t2: KH | waste: JS QH KS | f: rest")
    assert fires(position) == is_dead
    assert is_winnable(position) != is_dead


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        *("forty_devils", "forty_devils_strict", "josephine", "limited", "sixty_thieves"),
        *(FORTY.replace(**change) for change in ({"wrap": True}, {"base": None}, {"reserve": 13})),
    ],
)
def test_it_never_fires_along_a_winning_line(rules):
    solutions = (dw.solve(dw.deal(rules, number), nodes=20_000) for number in range(1, 400))
    wins = list(islice((each for each in solutions if each.moves), 3))
    assert len(wins) == 3
    for solution in wins:
        line = [solution.position]
        for move in solution.moves:
            line.append(line[-1].play(move))
        counter = PileCounter(line[0])
        for depth, move in enumerate(solution.moves, 1):
            if move == "draw":  # which is where a proof asks
                assert not fires(line[depth], counter)
                assert not fires(line[depth], PileCounter(line[depth // 2]))


@pytest.mark.parametrize("wrap", [True, False])
def test_a_king_can_be_dug_out_onto_an_ace_only_where_ranks_wrap(wrap):
    hearts = " ".join(rank + "H" for rank in reversed(RANKS[1:12]))
    rules = SMALL["two piles"].replace(decks=1, wrap=wrap)
    position = typed(rules, f"t1: JS AH | t2: KS | waste: TS QS {hearts} KH | f: rest")
    assert bool(PileCounter(position).at_least(position.waste, 0)) != wrap


@pytest.mark.parametrize(
    "change",
    [
        {"build": "any"},
        {"redeals": 1},
        {"cells": 1},
        {"decks": 4},
        {"foundation_build": "alternate"},
    ],
)
def test_it_is_off_where_its_argument_does_not_hold(change):
    assert WASTE_TEST in shortcuts_for(dw.deal(FORTY, 1))
    assert WASTE_TEST not in shortcuts_for(dw.deal(FORTY.replace(**change), 1))


@pytest.mark.slow
def test_it_proves_whole_deals_lost_that_the_same_work_leaves_open_without_it(monkeypatch):
    deals = [dw.deal(FORTY, number) for number in range(1, 41)]
    lost = [each for each in deals if by_stages(each, 30_000).verdict == "unwinnable"]
    monkeypatch.setattr(packing, "shortcuts_for", lambda start: shortcuts_for(start) - {WASTE_TEST})
    assert sum(by_stages(each, 30_000).verdict == "unknown" for each in lost) >= 3


@cache
def fewest_runs(free, feet, landing):
    """Of one suit, by trying every height of its foundations. ``free`` counts each rank."""

    def runs(heights):
        out = [count - sum(height > rank for height in heights) for rank, count in enumerate(free)]
        holders = [count + feet.count(rank) for rank, count in enumerate([*out[1:], 0], 1)]
        if min(out) < 0:
            return 99
        if landing is not None and landing not in heights:
            out[landing] += 1
        return sum(max(count - held, 0) for count, held in zip(out, holders, strict=True))

    return min(map(runs, combinations_with_replacement(range(14), 2)))


def fewest_piles(start, waste, stock):
    """By trying every way in which the piles can keep their cards."""

    def piles(kept):
        gone = Counter(chain(waste, start.stock[:stock], *kept))
        return sum(map(bool, kept)) + sum(
            fewest_runs(
                tuple(2 - gone[rank + suit] for rank in RANKS),
                tuple(sorted(pile[-1].rank - 1 for pile in kept if pile and pile[-1].suit == suit)),
                waste[-1].rank - 1 if waste[-1].suit == suit else None,
            )
            for suit in "CDHS"
        )

    supports = start.supports[0]
    ways = [
        [(), *(pile[: n + 1] for n in range(1, len(pile)) if pile[n - 1] not in supports[pile[n]])]
        for pile in start.tableau
    ]
    return min(map(piles, product(*ways)))


@pytest.mark.slow
def test_its_count_of_piles_is_exact():
    chooser, counts = random.Random(1), Counter()
    for number in range(1, 21):
        start = dw.deal(narrowed(FORTY, range(4)), number)
        counter = PileCounter(start)
        for _ in range(4):
            stock = chooser.randint(0, 4)
            waste = tuple(chooser.sample(start.stock[stock:], chooser.randint(1, 14)))
            needed = fewest_piles(start, waste, stock)
            assert counter.at_least(waste, stock) == (needed if needed > 4 else 0)
            counts[needed] += 1
    assert min(counts[4], counts[5], counts[8]) >= 2
