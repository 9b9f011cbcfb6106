"""Retry, the two lines, accuracy in the record, and the daily deal."""

import json
import re

import pytest

import devils_widget as dw

from ..client import Client, settle
from ..positions import typed
from ..solver.endgames import SMALL_GAMES

TRAP = typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest")


class Player:
    def __init__(self, **options):
        self.widget = dw.Solitaire(TRAP, **options)
        self.client = Client(self.widget)
        self.play("w-f", "w-t2")
        self.send(do="review")

    def send(self, **command):
        refusal = self.client.send(command)
        settle()
        return refusal

    def take(self, step, node=None):
        return self.send(do="coach", step=step, node=node)

    def play(self, *moves):
        for move in moves:
            on = {"game": self.widget.table.game_id, "node": self.widget.game.node.index, "via": []}
            assert self.send(do="move", move=move, on=on) is None

    def __getitem__(self, key):
        return self.widget.view["findings"][key]

    @property
    def labels(self):
        return [label for _, label in self["steps"]]


def test_retry_hides_the_answer_until_a_try_is_good():
    player = Player(analysis=True)
    assert player.labels == ["Learn from your mistakes"]
    player.take("learn")
    view = player.widget.view
    assert player["text"] == "Move 2, Q♥ to a space, was a mistake. Find a better move."
    assert "K♥" not in json.dumps(
        [view["findings"], view["analysis"], view["solver"]], ensure_ascii=False
    )
    assert [arrow["tone"] for arrow in player["arrows"]] == ["bad"]
    player.play("w-t1")
    assert (player["tone"], "K♥" in player["why"]) == ("bad", False)
    player.take("again")
    player.play("t1-t2")
    assert (player["tone"], player.labels) == ("good", ["Your line", "Better line", "Done"])
    assert "K♥ to a space" in player["why"]
    player.take("stop")
    assert player.widget.game.tip.moves == ["w-f", "w-t2"]


def test_a_try_does_not_change_the_game_in_the_record():
    player = Player()
    entry = player.widget.record[-1]
    before = entry.result, entry.date, entry.own_line()
    player.take("retry", 2)
    player.play("t1-t2")
    assert (entry.result, entry.date, entry.own_line()) == before


def test_the_two_lines_are_shown_in_turn():
    player = Player()
    game = player.widget.game
    player.take("learn")
    player.take("answer")
    assert player.labels == ["Your line", "Better line", "Done"]
    player.take("better")
    assert (game.node.depth, game.tip.index, game.tip.position.is_won) == (
        1,
        player["playTo"],
        True,
    )
    game.visit(game.tip)
    settle()
    assert player["heading"] == "The better line at move 2"
    player.take("played")
    assert (game.node.depth, game.tip.index, player["playTo"]) == (1, 2, 2)


@pytest.mark.parametrize(("step", "node"), [("next", None), ("retry", 1), ("dance", None)])
def test_a_step_that_is_not_on_offer_is_refused(step, node):
    assert "The review has" in Player().take(step, node)


def test_the_record_keeps_the_accuracy_of_the_player_s_own_line(tmp_path):
    player = Player(autosave=tmp_path / "table.json")
    accuracy = player["accuracy"]
    player.widget.game.goto(1)
    player.widget.game.add_line("t1-t2")
    player.send(do="review")
    assert player["accuracy"] != accuracy
    player.widget.close()
    record = dw.Solitaire(TRAP, autosave=tmp_path / "table.json").record
    assert record.to_frame().accuracy.tolist() == [accuracy]
    assert record.plot().svg.count("<circle") == 1


def test_the_daily_deal_is_resumed_and_its_result_names_no_card():
    widget = dw.Solitaire("klondike", 1)
    client = Client(widget)
    client.send({"do": "daily"}, {"do": "stock"}, {"do": "new"}, {"do": "daily"})
    assert widget.game.moves == ["draw"]
    client.send({"do": "fetch", "kind": "result"})
    (parcel,) = widget.view["parcels"]
    assert re.fullmatch(r"Klondike, daily deal of [\d-]{10}: 0 of 52 cards home", parcel["text"])
