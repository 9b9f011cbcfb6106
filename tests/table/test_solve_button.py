"""The Solve button's Python side. The search is real, but waits until the test lets it run."""

import pytest

import devils_widget as dw
from devils_widget.table import searches

from ..client import STOCK, Client, settle
from ..positions import BLOCKED, forty
from .gates import gated

SOLVE = {"do": "solve"}


@pytest.fixture
def finish(monkeypatch):
    gate = gated(monkeypatch, "solving")
    yield gate.let_it_finish
    gate.let_it_finish()


@pytest.fixture
def widget():
    return dw.Solitaire(forty("t1: QH KH | stock: KS QS | f: rest"))


def wins_by_redo(game):
    while game.redo():
        pass
    return game.position.is_won


def test_the_answer_becomes_the_line_ahead(widget, finish):
    Client(widget).send(SOLVE)
    assert widget.view["solver"]["running"]
    finish()
    assert widget.view["solver"] == {"running": False, "elsewhere": None}
    assert widget.game.moves == []
    assert wins_by_redo(widget.game)


def test_an_answer_for_a_position_that_was_left_is_attached_there(widget, finish):
    client = Client(widget)
    client.send(SOLVE)
    widget.game.play("t1-t9")
    finish()
    assert (widget.game.moves, widget.game.branches) == (["t1-t9"], [])
    assert widget.view["solver"]["elsewhere"].startswith("About move 0. Winnable")
    client.send({"do": "answer"})
    assert widget.game.moves == []
    assert wins_by_redo(widget.game)


def test_an_answer_for_a_game_that_was_left_goes_to_that_game(widget, finish):
    client, game = Client(widget), widget.game
    client.send(STOCK, SOLVE, {"do": "new"})
    finish()
    assert widget.game.branches == []
    client.send({"do": "answer"})
    assert widget.game is game
    assert wins_by_redo(game)


def test_a_cancelled_search_leaves_no_trace(widget, finish):
    Client(widget).send(SOLVE, {"do": "cancel"})
    finish()
    assert (widget.view["solver"]["running"], widget.game.branches) == (False, [])


def test_a_failing_search_is_reported(widget, monkeypatch):
    monkeypatch.setattr(searches, "solving", lambda *given, **limits: (1 / n for n in [0]))
    Client(widget).send(SOLVE)
    settle()
    assert widget.view["message"] == "The solver failed with ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("position", "words"), [(forty(BLOCKED), "Unwinnable"), (dw.deal("forty_devils", 1), "Unknown")]
)
def test_a_solution_with_no_line_shows_its_verdict(position, words):
    widget = dw.Solitaire(dw.solve(position, nodes=10))
    assert widget.view["history"]["rows"][0]["remark"].startswith(words)


def test_solving_a_game_that_is_won_says_so():
    widget = dw.Solitaire(forty("f: rest"))
    Client(widget).send(SOLVE)
    settle()
    assert widget.game.node.remark == "This game is already won: every card is home."


def test_a_hint_runs_beside_a_search(widget, finish):
    Client(widget).send(SOLVE, {"do": "hint"})
    finish()
    assert widget.view["hint"]["move"]
    assert wins_by_redo(widget.game)


def test_a_search_that_takes_the_place_of_another_says_so(widget, finish):
    assert "was stopped" in Client(widget).send(SOLVE, {"do": "hindsight"})
    finish()


def test_solving_leaves_a_partial_line_s_message(widget, finish):
    fault = widget.game.add_line("t1-t1", partial=True)
    Client(widget).send(SOLVE)
    finish()
    assert widget.game.root.fault.reason == fault
    assert wins_by_redo(widget.game)


DETOUR = ["t1-t2", "t2-t3", "t1-f", "t3-f", "draw", "w-f", "draw", "w-f"]


@pytest.fixture
def client(widget):
    return Client(widget)


def wins_with_a_detour(position, **limits):
    yield None
    return dw.Solution(position, "winnable", list(map(dw.Move, DETOUR)), 0, 0)


@pytest.fixture
def shorten(widget, client, monkeypatch):
    """Solve has shown a win with a detour. The search for a shorter one waits for this."""
    monkeypatch.setattr(searches, "solving", wins_with_a_detour)
    gate = gated(monkeypatch, "shortening")
    client.send(SOLVE)
    assert gate.has_begun.wait(60)
    yield gate.let_it_finish
    gate.let_it_finish()


def line_of(game):
    return [node.move for node in game.line[1:]]


@pytest.mark.parametrize("steps", [0, 3])
def test_a_shorter_win_is_offered_and_disturbs_nobody(widget, client, shorten, steps):
    game = widget.game
    assert line_of(game) == DETOUR
    for _ in range(steps):
        game.redo()
    assert widget.view["solver"] == {"running": False, "elsewhere": None}
    shorten()
    assert (game.moves, line_of(game)) == (DETOUR[:steps], DETOUR)
    offer = "A shorter win from the start: 7 moves, where this line takes 8."
    assert widget.view["solver"] == {"running": False, "elsewhere": offer}

    client.send({"do": "answer"})
    assert (game.moves, len(line_of(game))) == ([], 7)
    assert widget.view["solver"]["elsewhere"] is None
    assert wins_by_redo(game)


@pytest.mark.parametrize("command", [{"do": "redo"}, {"do": "last"}, STOCK], ids=str)
def test_the_offer_of_a_shorter_win_goes_when_the_player_passes_it_up(
    widget, client, shorten, command
):
    widget.game.goto(2)
    shorten()
    client.send({"do": "first"})
    assert widget.view["solver"]["elsewhere"]
    client.send(*[command] * 3)
    assert widget.view["solver"]["elsewhere"] is None


@pytest.mark.parametrize("command", [{"do": "last"}, STOCK], ids=str)
def test_no_shorter_win_is_offered_once_the_line_is_finished_or_left(
    widget, client, shorten, command
):
    client.send(command)
    shorten()
    assert widget.view["solver"]["elsewhere"] is None
    assert "Shorter" in {node.line_name for node in widget.game.nodes}


def test_a_win_that_is_on_offer_elsewhere_stays_so_when_it_is_shortened(
    widget, client, monkeypatch
):
    monkeypatch.setattr(searches, "solving", wins_with_a_detour)
    gate = gated(monkeypatch, "solving")
    client.send(SOLVE, STOCK)
    gate.let_it_finish()
    assert widget.view["solver"]["elsewhere"].startswith("About move 0. Winnable")
    assert "Shorter" in {node.line_name for node in widget.game.nodes}


@pytest.mark.parametrize("command", ["new", "cancel"])
def test_the_search_for_a_shorter_win_ends_with_the_player_s_interest(
    widget, client, shorten, command
):
    game = widget.game
    client.send({"do": command})
    shorten()
    assert len(game.nodes) == len(DETOUR) + 1
    assert widget.view["solver"]["elsewhere"] is None
