"""The network that helps fair play."""

import random
from functools import reduce

import pytest

import devils_widget as dw
from devils_widget.solver.compiled import hint_plans
from devils_widget.solver.compiled.hint_plans import Planner
from devils_widget.solver.compiled.outlook import NO_NETWORK, network_for
from devils_widget.solver.compiled.playouts import Player, as_dealt

from .endgames import FORTY


@pytest.mark.slow
def test_fair_play_wins_more_with_it_than_without(monkeypatch):
    starts = [as_dealt(dw.deal(FORTY, number)) for number in range(1, 401)]

    def wins():
        player = Player(dw.deal(FORTY, 1), 120, 1500)
        return sum(not player.cards_left_out(*start) for start in starts)

    with_it = wins()
    monkeypatch.setattr(hint_plans, "network_for", lambda position: NO_NETWORK)
    assert with_it >= wins() + 16


def test_the_order_of_the_stock_changes_no_score():
    position, chooser = dw.deal(FORTY, 4), random.Random(1)
    for _ in range(30):
        position = position.play("draw")
        stock = chooser.sample(position.stock, len(position.stock))
        other = dw.Position.from_dict(FORTY, position.to_dict() | {"stock": stock})
        assert Planner(other, 100).plan() == Planner(position, 100).plan()


@pytest.mark.parametrize("drawn", [0, 100])
def test_it_takes_a_whole_pack_in_one_pile(drawn):
    position = reduce(dw.Position.play, ["draw"] * drawn, dw.Position.parse(FORTY, "stock: rest"))
    assert position.why_not(dw.hint(position).move) is None


@pytest.mark.parametrize(
    "change", [{"decks": 3}, {"redeals": 1}, {"face_down": 1}, {"build": "any"}, {"cells": 1}]
)
def test_it_is_off_in_games_that_its_features_do_not_describe(change):
    assert len(network_for(dw.deal(FORTY, 1)))
    assert not len(network_for(dw.deal(FORTY.replace(**change), 1)))
