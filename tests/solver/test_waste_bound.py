"""The waste test: against exhaustive search, and along winning lines."""

import random
from itertools import islice

import numba
import pytest

import devils_widget as dw
from devils_widget.solver.compiled.data import WASTE, Cell, Run
from devils_widget.solver.compiled.encode import Problem
from devils_widget.solver.compiled.records import new_record, room_for
from devils_widget.solver.compiled.runs import StagedRun
from devils_widget.solver.compiled.waste_bound import lowest_stock, waste_test_for

from ..positions import typed
from .endgames import FORTY, is_winnable, narrowed, random_endgame

ROUNDS = 24
SMALL = {
    "two piles": narrowed(FORTY, [0, 1]),
    "three piles": narrowed(FORTY, [0, 1, 2]),
    "runs": narrowed(FORTY, [0, 1], groups="run"),
    "strict, draw three": narrowed(FORTY, [0, 1, 2], draw=3, strict_draw=True),
    "three decks": narrowed(FORTY, [0, 1], decks=3),
    "face down": FORTY.replace(tableau=[dw.PileRule(cards=4, face_down=2, groups="whole")] * 2),
}


@numba.njit
def _lowest(test, cells, run, waste, stock):
    return lowest_stock(test, cells, run, waste, stock)


def fires(position, root=None):
    """Whether the test, set up at an earlier position, calls this one dead."""
    problem, cells = Problem(position), room_for(Cell, 1000)
    test = waste_test_for(Problem(root or position), ROUNDS)
    waste, stock = int(problem.start_in(cells)[WASTE]), len(position.stock)
    return _lowest(test, cells, new_record(Run), waste, stock) > stock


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
    for _ in range(300):
        position = with_a_deep_waste(SMALL[name], chooser)
        winnable = is_winnable(position)
        run = StagedRun(Problem(position), 2**24, 10**6, rounds=ROUNDS, is_proof=True)
        run.advance(10**8, 10**8)
        assert (run.has_won, run.proved_a_loss) == (winnable, not winnable), str(position)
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
    "name", ["forty_devils", "forty_devils_strict", "josephine", "limited", "sixty_thieves"]
)
def test_it_never_fires_along_a_winning_line(name):
    solutions = (dw.solve(dw.deal(name, number), nodes=20_000) for number in range(1, 400))
    wins = list(islice((each for each in solutions if each.moves), 5))
    assert len(wins) == 5
    for solution in wins:
        assert waste_test_for(Problem(solution.position), ROUNDS).rounds
        line = [solution.position]
        for move in solution.moves:
            line.append(line[-1].play(move))
        for depth, position in enumerate(line):
            assert not fires(position, root=line[0])
            assert not fires(position, root=line[depth // 2])


@pytest.mark.parametrize(
    "change",
    [
        {"wrap": True},
        {"base": 2},
        {"build": "any"},
        {"redeals": 1},
        {"reserve": 3},
        {"decks": 4},
        {"foundation_build": "alternate"},
    ],
)
def test_it_is_off_where_its_argument_does_not_hold(change):
    assert waste_test_for(Problem(dw.deal(FORTY, 1)), ROUNDS).rounds == ROUNDS
    assert waste_test_for(Problem(dw.deal(FORTY.replace(**change), 1)), ROUNDS).rounds == 0


def test_it_proves_whole_deals_lost_that_the_same_work_leaves_open_without_it():
    def is_proved_lost(position, rounds):
        run = StagedRun(Problem(position), 10**8, 10**6, rounds=rounds, is_proof=True)
        run.advance(10**8, 30_000)
        return run.proved_a_loss

    deals = [dw.deal(FORTY, number) for number in range(1, 41)]
    lost = [each for each in deals if is_proved_lost(each, ROUNDS)]
    assert sum(not is_proved_lost(each, 0) for each in lost) >= 3
