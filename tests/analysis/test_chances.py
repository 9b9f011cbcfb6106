import random
from itertools import islice

import pytest

import devils_widget as dw
from devils_widget.analysis import chances

from ..positions import BLOCKED, forty, typed
from ..solver.endgames import SMALL_GAMES


def figures(analysis):
    return analysis.chance, analysis.moves


FACE_DOWN = dw.Rules(decks=1, tableau=[dw.PileRule(cards=3, face_down=2)] * 8)


@pytest.mark.parametrize(
    "rules", ["forty_devils", "canfield", FACE_DOWN], ids=["stock", "reserve", "piles"]
)
def test_the_answer_does_not_depend_on_the_hidden_order(rules):
    position = dw.deal(rules, 3)
    other = position.seen().sample(random.Random(5))
    assert other != position
    answers = [dw.analyse(each, samples=4) for each in (position, other, position.seen())]
    assert figures(answers[0]) == figures(answers[1]) == figures(answers[2])


def test_a_move_that_throws_the_game_away_is_ranked_below_those_that_win(lost_game):
    analysis = dw.analyse(lost_game.line[106].position, samples=60)
    rated = {each.move: each for each in analysis.moves}
    assert analysis.chance.low > 0.9
    assert rated["t7-t5"].rank == 1 < rated["w-t6"].rank
    assert rated["w-t6"].chance.value == 0
    assert "reshuffles of the unseen cards" in analysis._repr_html_()


@pytest.mark.parametrize("stock", ["stock: 7H 7S 8H 8S", "w: 8S 8H 7S 7H"])
def test_a_move_that_can_be_taken_straight_back_is_not_worth_showing(stock):
    piles = "t1: KH QH | t2: KS QS | t3: JH TH | t4: 9H JS | t5: 9S TS"
    analysis = dw.analyse(forty(f"{piles} | {stock} | f: rest"), samples=4)
    idle = {each.move.source for each in analysis.moves if each.is_idle}
    assert {"t1", "t2", "t3"} <= idle
    assert not analysis.rating_of(dw.Move("t4-t2")).is_idle
    assert not any(each.is_idle for each in chances.worth_showing(analysis, 99)[1:])


def test_where_nothing_is_hidden_it_gives_verdicts():
    analysis = dw.analyse(typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest"))
    bounds = {each.move: (each.chance.low, each.chance.high) for each in analysis.moves}
    assert (analysis.chance.low, analysis.samples) == (1, 0)
    assert bounds["t1-t2"] == (1, 1)
    assert dw.analyse(forty(BLOCKED)).chance.high == 0


def test_a_draft_can_be_had_after_any_step(monkeypatch):
    monkeypatch.setattr(chances, "_FIRST_SHOWN_AFTER", 0)
    monkeypatch.setattr(chances, "_SHOWN_EVERY", 0)
    steps = chances.analysing(dw.deal("forty_devils", 1).seen())
    drafts = [news.draft for news in islice(steps, 20)]
    assert (drafts[0].chance.is_known, drafts[-1].chance.is_known) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"position": 7}, "a Position or a Seen"),
        ({"samples": 0}, "samples"),
        ({"seed": "a"}, "seed"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(dw.InputError, match=words):
        dw.analyse(**{"position": dw.deal("forty_devils", 1), **arguments})


@pytest.mark.slow
def test_among_equals_the_hints_move_leads_whatever_the_noise():
    for number in range(1, 100):
        analysis = dw.analyse(dw.deal("forty_devils", number), samples=2)
        leader, *others = analysis.moves
        assert leader.move == dw.hint(analysis.seen).move
        if any(leader.chance.value < other.chance.value for other in others):
            return
    pytest.fail("Noise never favoured another move.")
