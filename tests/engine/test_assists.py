"""Runs through the spaces, autoplay and finishing."""

import random

import pytest

import devils_widget as dw
from devils_widget.engine.assists import (
    autoplay_moves,
    best_first,
    finishing_moves,
    runs_through_spaces,
    single_moves,
)
from devils_widget.engine.dead_ends import only_pointless_moves

from ..client import STOCK, Client, move
from ..positions import BLOCKED, demons, forty
from ..solver.endgames import SMALL_GAMES, is_winnable, random_endgame

KINGS = ["KC", "KC", "KD", "KD", "KS", "KS", "KH", "KH"]
AUTOPLAY = {"do": "option", "name": "autoplay", "on": True}


def with_spaces(spaces, run):
    fillers = " | ".join(f"t{n}: {king}" for n, king in enumerate(KINGS[spaces:], 3))
    return forty(f"t1: AS {run} | t2: TH | {fillers}")


@pytest.mark.parametrize("spaces", range(4))
def test_each_space_doubles_the_run_that_can_move(spaces):
    cards = [f"{rank}H" for rank in "98765432A"]
    size = 2**spaces
    position = with_spaces(spaces, " ".join(cards[:size]))
    for step in single_moves(position, dw.Move(f"t1-t2/{size}")):
        position = position.play(step)
    assert position.tableau[1] == ("TH", *cards[:size])
    assert position.tableau.count(()) == spaces

    with pytest.raises(dw.IllegalMoveError, match=f"only {size} can move.*space"):
        single_moves(with_spaces(spaces, " ".join(cards[: size + 1])), dw.Move(f"t1-t2/{size + 1}"))


def test_the_runs_on_offer_are_those_that_can_be_moved():
    position = with_spaces(2, "9H 8H 7H")
    assert set(runs_through_spaces(position)) == {"t1-t2/3", "t1-t9/2", "t1-t10/2"}


def test_a_run_is_undone_and_redone_as_one():
    widget = dw.Solitaire(with_spaces(1, "9H 8H"))
    Client(widget).send(STOCK, move("t1-t2/2", 1))
    assert widget.game.moves == ["draw", "t1-t10", "t1-t2", "t10-t2"]
    widget.game.undo()
    assert widget.game.moves == ["draw"]
    widget.game.redo()
    assert len(widget.game.moves) == 4


def test_autoplay_sends_aces_but_not_a_two_and_leaves_an_undo_alone():
    widget = dw.Solitaire(forty("t1: 2H AH 9C | t2: TC"))
    client = Client(widget)
    client.send(AUTOPLAY, move("t1-t2"))
    assert widget.game.moves == ["t1-t2", "t1-f"]
    client.send({"do": "goto", "game": 0, "node": 1})
    assert widget.game.moves == ["t1-t2"]
    client.send({"do": "redo"}, {"do": "undo"})
    assert widget.game.moves == []


def test_a_base_card_that_may_carry_another_is_not_safe():
    assert autoplay_moves(demons("t1: 5H")) == []


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_autoplay_never_loses_and_no_useful_move_is_never_said_of_a_winnable_game(name):
    chooser, shortened_wins = random.Random(name), 0
    for _ in range(60):
        position = after = random_endgame(SMALL_GAMES[name], chooser, chooser.randint(4, 11))
        for step in autoplay_moves(position):
            after = after.play(step)
        if not is_winnable(after):
            assert not is_winnable(position), str(position)
        else:
            assert not only_pointless_moves(position), str(position)
            shortened_wins += after != position
    assert bool(shortened_wins) == SMALL_GAMES[name].has_safe_cards


def test_a_redeal_that_brings_nothing_is_no_useful_move():
    rules = dw.GAMES["forty_devils"].replace(redeals=None)
    text = BLOCKED.replace("QH KH", "KH") + "w: QH QH"
    assert not only_pointless_moves(dw.Position.parse(rules, text))
    assert only_pointless_moves(dw.Position.parse(rules, BLOCKED.replace("4C 4C", "") + "w: 4C 4C"))


def test_finishing_is_offered_only_when_no_card_is_hidden_or_in_the_way():
    assert finishing_moves(forty("t1: KH QH | w: KS | f: rest")) == ["t1-f", "t1-f", "w-f"]
    assert finishing_moves(forty("t1: QH KH | f: rest")) is None
    assert finishing_moves(forty("stock: KH QH | f: rest")) is None
    assert len(finishing_moves(demons("w: 3H 4H | redeals: 1 | f: rest"))) == 5


def test_a_burst_of_clicks_on_the_stock_stops_short_of_the_redeal():
    widget = dw.Solitaire(demons("stock: 4H | f: rest"))
    Client(widget).send(STOCK, STOCK | {"burst": True})
    assert widget.game.moves == ["draw"]


@pytest.mark.parametrize(
    ("position", "best"),
    [
        (forty("w: 2H | t1: 3H | f: AH"), "w-f"),
        (forty("w: 8H | t4: 9H"), "w-t4"),
        (forty("w: 8H | t1: AC 2C 9H | t2: TH 9H"), "w-t2"),
        (forty("w: 8H | t1: KC"), "w-t2"),
    ],
)
def test_the_best_place_is_home_then_the_pile_that_buries_least_then_a_space(position, best):
    assert next(move for move in best_first(position) if move.source == "w") == best


def test_a_run_goes_where_it_stays_a_run():
    moves = best_first(demons("t9: 2C 9S 8S"))
    assert next(move for move in moves if move.size == 2) == "t9-t5/2"
