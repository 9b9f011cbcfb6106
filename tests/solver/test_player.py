"""Whole games in the core, which stand in for the hints."""

import random

import pytest

import devils_widget as dw
from devils_widget.base.steps import run
from devils_widget.engine.piles import cards_home
from devils_widget.solver.player import Player, Start, as_dealt

from .test_hints import followed


def ending(start, **options):
    return run(Player().play_out(*as_dealt(start), **options))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["forty_devils", "klondike", "storehouse", "freecell"])
def test_a_game_that_asks_for_hints_ends_as_the_hints_do_in_the_engine(name):
    game, _ = followed(start := dw.deal(name, 2), remembers=True)
    end = ending(start, asks_for_hints=True)
    assert end.cards_out == 52 * start.rules.decks - cards_home(game.position)
    assert end.is_won or end.moves == len(game.moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "deals", "least"),
    [
        ("forty_devils", 150, 28),
        ("klondike", 200, 45),
        ("demons_and_thieves", 20, 18),
        ("storehouse", 200, 75),
    ],
)
def test_fair_play_keeps_its_strength(name, deals, least):
    assert sum(ending(dw.deal(name, number)).is_won for number in range(1, deals + 1)) >= least


@pytest.mark.parametrize("name", ["forty_devils", "demons_and_thieves", "klondike"])
def test_the_core_is_told_the_same_however_the_hidden_cards_lie(name):
    seen = dw.deal(name, 1).seen()
    one, other = (as_dealt(seen.sample(random.Random(seed)))[0] for seed in (1, 2))
    assert one.problem.words == other.problem.words == Start(seen).problem.words


def test_it_plays_the_largest_game_that_there_can_be():
    rules = dw.Rules(decks=8, tableau=[dw.PileRule(cards=4, face_down=2)] * 32, cells=10)
    position = dw.deal(rules, 1)
    assert position.why_not(dw.hint(position).move) is None
