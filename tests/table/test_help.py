"""Hints on the board, the light, winnable deals, and "Where did I go wrong?"."""

import asyncio
import json
from itertools import repeat

import pytest

import devils_widget as dw
from devils_widget.base import steps
from devils_widget.table import analysing, reviewing, searches
from devils_widget.table.verdicts import Verdicts

from ..client import Client, move, settle
from ..positions import BLOCKED, SHUTTLING, forty, typed
from ..solver.endgames import SMALL_GAMES
from ..wins import WINS
from .gates import gated

# Moving the king to the space leaves the queen's pile stuck for good.
TRAP = typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest")


def test_a_hint_is_shown_only_for_the_position_that_it_was_asked_for():
    widget = dw.Solitaire(forty("t1: 5C AH"))
    Client(widget).send({"do": "hint"})
    settle()
    assert widget.view["hint"]["move"] == ("t1", 1, "f1")
    widget.game.play("draw")
    assert widget.view["hint"] is None


def lose(widget):
    widget.game.play("w-f")
    widget.game.play("w-t2")


def test_the_light_follows_the_game():
    widget = dw.Solitaire(TRAP, light=True)
    settle()
    assert widget.light_view["state"] == "winnable"
    lose(widget)
    settle()
    assert (widget.light_view["state"], widget.light_view["node"]) == ("unwinnable", 2)
    assert widget.game.branches == []


def test_the_light_s_first_answer_is_sent_after_the_comm_has_opened(monkeypatch):
    started_with, real = [], dw.Solitaire.open

    def slow_to_open(self):
        settle()  # a search that had started would end now, and its answer be lost
        started_with.append(self.light_view["state"])
        real(self)

    monkeypatch.setattr(dw.Solitaire, "open", slow_to_open)
    widget = dw.Solitaire(TRAP, light=True)
    settle()
    assert (started_with, widget.light_view["state"]) == (["searching"], "winnable")


def test_an_observer_may_wait_for_the_light_s_thread(monkeypatch):
    gate = gated(monkeypatch, "solving")
    widget = dw.Solitaire(TRAP, light=True)
    widget.observe(lambda change: (gate.set(), settle()), "position")
    widget.game.play("w-f")
    assert widget.light_view["state"] == "winnable"


def test_ten_boards_on_one_position_start_one_search(monkeypatch):
    gate = gated(monkeypatch, "solving")
    boards = [dw.Solitaire(TRAP, light=True) for _ in range(10)]
    boards.pop(0).close()
    gate.set()
    settle()
    assert (gate.begun, {board.light_view["state"] for board in boards}) == ([TRAP], {"winnable"})


def test_the_light_needs_no_search_anywhere_on_a_line_that_wins(monkeypatch):
    monkeypatch.setattr(searches, "solving", None)
    number, moves = WINS["forty_devils"]
    game = dw.Game(dw.deal("forty_devils", number))
    game.add_line(moves)
    widget = dw.Solitaire(game, light=True)
    for depth in (100, 3, 0):
        game.goto(depth)
        assert widget.light_view["state"] == "winnable"


def test_a_win_marks_all_that_led_to_it_and_a_loss_all_that_follows():
    game, verdicts = dw.Game(TRAP), Verdicts()
    game.add_line("w-f w-t2")
    start, winnable, lost = game.line[:3]
    verdicts.learn(winnable, dw.solve(winnable.position))
    assert verdicts.of(lost.position) is None
    replay = dw.Game(TRAP)
    replay.add_line(verdicts.winning_moves(start.position))
    assert replay.tip.position.is_won
    assert {verdicts.of(node.position) for node in replay.line} == {"winnable"}

    game = dw.Game(forty(SHUTTLING))
    game.add_line("t2-t1")
    verdicts.learn(game.root, dw.solve(game.start))
    assert verdicts.of(game.tip.position) == "unwinnable"


def test_the_table_of_verdicts_keeps_to_its_size():
    number, moves = WINS["forty_devils"]
    game, verdicts = dw.Game(dw.deal("forty_devils", number)), Verdicts(most_positions=50)
    verdicts.learn(game.root, dw.Solution(game.start, "winnable", moves.split(), 0, 0))
    assert (len(verdicts), verdicts.winning_moves(game.start)) == (50, moves.split())


@pytest.mark.parametrize(
    "request_", ["solve", "hint", "peek", "review", "hindsight", "winnable", "hard"]
)
def test_cancel_stops_every_search(request_, monkeypatch):
    def endless(*given, **options):
        yield from repeat(None)

    for name in ("solving", "hinting", "finding_a_deal"):
        monkeypatch.setattr(searches, name, endless)
    monkeypatch.setattr(reviewing, "reviewing", endless)
    monkeypatch.setattr(analysing, "analysing", endless)
    widget = dw.Solitaire(TRAP, light=True, analysis=True)
    Client(widget).send({"do": request_}, {"do": "cancel"})
    settle()
    assert (widget.view["solver"]["running"], widget.light_view["state"]) == (False, "unknown")


def reviewed(widget, client):
    client.send({"do": "hindsight"})
    settle()
    return widget.view


def test_the_move_that_lost_and_the_better_one_are_named_and_marked():
    widget = dw.Solitaire(TRAP)
    lose(widget)
    client, loser = Client(widget), widget.game.node
    words = reviewed(widget, client)["solver"]["elsewhere"]
    client.send({"do": "answer"})
    better, findings = widget.game.line[2], widget.view["findings"]
    assert words == findings["text"]
    assert words.startswith("Move 2 lost the game: Q♥ to a space. With every card known, K♥ to")
    assert [(mark["node"], mark["tone"]) for mark in findings["marks"]] == [
        (loser.index, "bad"),
        (better.index, "good"),
    ]
    assert findings["arrows"] == [
        {"move": ("w", 1, "t2"), "tone": "bad"},
        {"move": ("t1", 1, "t2"), "tone": "good"},
    ]
    client.send({"do": "last"})
    assert widget.position.is_won


@pytest.mark.parametrize("next_step", ["review", "hindsight", "dismiss", "new"])
def test_a_review_leaves_no_words_behind(next_step):
    widget = dw.Solitaire(TRAP)
    lose(widget)
    client = Client(widget)
    reviewed(widget, client)
    client.send({"do": "goto", "game": 0, "node": 1}, move("t1-t2", node=1), {"do": next_step})
    settle()
    assert "lost the game" not in json.dumps(widget.view)


def test_a_winnable_deal_comes_from_python_and_from_the_board():
    assert dw.solve(dw.winnable_deal("canfield"), nodes=10**6).verdict == "winnable"
    widget = dw.Solitaire(forty(BLOCKED))
    Client(widget).send({"do": "winnable"})
    settle()
    assert dw.solve(widget.position, nodes=10**6).verdict == "winnable"
    with pytest.raises(TimeoutError, match="no winnable deal"):
        dw.winnable_deal(dw.Rules(tableau=[dw.PileRule(cards=90)]), seconds=0.05)


def test_without_threads_a_board_plays_on_during_a_search_and_cancel_ends_it(monkeypatch):
    monkeypatch.setattr(steps, "HAS_THREADS", False)
    log = []

    def endless(*given, **options):
        try:
            while True:
                yield log.append("step")
        finally:
            log.append("closed")

    async def until(has_happened):
        while not has_happened():
            await asyncio.sleep(0)

    async def play():
        widget = dw.Solitaire(TRAP)
        client = Client(widget)
        client.send({"do": "solve"})
        await until(lambda: log)
        client.send(move("w-f"), {"do": "hint"})
        await until(lambda: widget.view["hint"])
        assert (widget.game.moves, widget.view["solver"]["running"]) == (["w-f"], True)
        client.send({"do": "cancel"})
        log.clear()
        await until(lambda: log)

    monkeypatch.setattr(searches, "solving", endless)
    asyncio.run(play())
    assert log == ["closed"]
