"""The widget's Python side, with the browser's part played by hand."""

import gc
import json
import threading
import time
import weakref

import pytest

import devils_widget as dw
from benchmarks.long_game import shuttle, shuttling_game
from devils_widget.base.turns import afterwards

from ..client import STOCK, Client, move, settle
from ..positions import forty, typed


@pytest.fixture
def widget():
    return dw.Solitaire(forty("t1: 8H | t2: 9H | t3: 9H"))


def test_a_widget_starts_from_a_name_rules_a_position_or_a_game():
    position = dw.deal("forty_devils", 7)
    game = dw.Game(position)
    for given in [("Forty Devils", 7), (position.rules, 7), (position,), (game,)]:
        assert dw.Solitaire(*given).position == position
    assert dw.Solitaire(game).game is game


@pytest.mark.parametrize("given", [("bridge",), ("forty_devils", 0), (forty("f: rest"), 7), (7,)])
def test_a_widget_refuses_what_it_cannot_deal(given):
    with pytest.raises(dw.InputError):
        dw.Solitaire(*given)


def test_each_command_is_obeyed_once_however_often_it_is_sent(widget):
    commands = [{"client": "tab", "seq": seq} | STOCK for seq in (1, 2, 3)]
    widget.receive(commands[:2])
    widget.receive(commands)
    Client(widget, "reloaded tab").send(STOCK)
    assert widget.game.moves == ["draw"] * 4


@pytest.mark.parametrize(
    "stale", [move("t1-t2"), move("t1-t2", 1, game=1), move("t1-t2", via=["t1-t3"])]
)
def test_a_move_made_on_a_stale_board_is_refused(widget, stale):
    widget.game.play("draw")
    assert "board changed" in Client(widget).send(stale)
    assert widget.game.moves == ["draw"]


def test_moves_made_ahead_of_the_answer_follow_each_other(widget):
    assert Client(widget).send(move("t1-t2"), move("t2-t3", via=["t1-t2"])) is None
    assert widget.game.moves == ["t1-t2", "t2-t3"]


def test_a_move_that_followed_a_refused_one_is_refused_and_the_first_reason_shows(widget):
    message = Client(widget).send(move("t2-t1"), move("t3-t4", via=["t2-t1"]))
    assert "9♥ cannot go on 8♥" in message
    assert widget.game.moves == []


@pytest.mark.parametrize(
    "command",
    [
        {"do": "explode"},
        {"do": "move", "move": 5, "on": {}},
        {"do": "move", "move": "t1-t2", "on": None},
        {"do": "goto", "game": 0, "node": -1},
        {"do": "resume", "game": 9},
        {"do": "deal", "number": "1,5"},
        {"do": "deal", "number": "0"},
        {"do": "choose", "name": "bridge"},
        move("t1-t2") | {"do": "send", "source": "t99", "size": 1},
        move("t1-t2") | {"do": "send", "source": "t1", "size": 0},
    ],
)
def test_a_bad_command_gets_a_message_and_changes_nothing(widget, command):
    game = widget.game
    assert not Client(widget).send(command).startswith("Python raised")
    assert (widget.game, game.branches) == (game, [])


def test_an_observer_hears_every_move_of_a_batch(widget):
    heard = []
    widget.observe(lambda change: heard.append(len(change.new.waste)), "position")
    Client(widget).send(STOCK, STOCK, {"do": "undo"})
    assert heard == [1, 2, 1]


def test_an_observer_may_answer_a_click_with_a_move(widget):
    def reply(change):
        if widget.game.moves == ["draw"]:
            widget.game.play("t1-t2")

    widget.observe(reply, "position")
    Client(widget).send(STOCK)
    assert widget.view["board"]["piles"]["t2"]["faces"] == "9H 8H"
    assert widget.position == widget.game.position


def test_a_failing_observer_is_reported_and_holds_nothing_up(widget):
    other = dw.Solitaire(widget.game)
    widget.observe(lambda change: 1 / 0, "position")
    assert "ZeroDivisionError" in Client(widget).send(STOCK, STOCK)
    assert len(other.view["board"]["piles"]["w"]["ids"]) == 2


def test_a_failing_observer_of_everything_is_reported_too(widget):
    widget.observe(lambda change: 1 / 0)
    Client(widget).send(STOCK, {"do": "new"}, STOCK)
    assert "ZeroDivisionError" in widget.view["message"]
    assert widget.view["game"]["id"] == 1
    assert widget.game.moves == ["draw"]


@pytest.mark.parametrize(
    "stray",
    [{"do": "new"}, {"do": "deal", "number": "3"}, {"do": "choose", "name": "forty_devils"}],
)
def test_a_game_that_is_replaced_can_be_brought_back(widget, stray):
    game, client = widget.game, Client(widget)
    client.send(STOCK, stray, stray, stray)
    assert widget.view["aside"][0] == (0, "Forty Devils, own position, move 1")
    client.send({"do": "resume", "game": 0})
    assert widget.game is game


def test_the_board_follows_an_assigned_game_and_not_the_old_one(widget):
    old, widget.game = widget.game, dw.Game(dw.deal("demons_and_thieves", 10**19 + 1))
    view = widget.view
    old.play("draw")
    assert widget.view is view
    assert view["game"]["number"] == "10000000000000000001"
    with pytest.raises(dw.InputError):
        widget.game = "forty_devils"


def test_changed_rules_are_not_passed_off_as_the_standard_game():
    widget = dw.Solitaire(dw.GAMES["forty_devils"].replace(redeals=1))
    assert widget.view["game"]["title"] == "Forty Devils (redeals=1)"


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("demons_and_thieves", "base: 5 | r: {} 9C | stock: rest {}"),
        (dw.GAMES["indian"], "t1: [{}] 9C | stock: rest {}"),
    ],
)
def test_the_view_is_the_same_whatever_the_hidden_cards_are(rules, text):
    one, other = (typed(rules, text.format(*cards)) for cards in [("9C", "2H"), ("KD", "9C")])
    assert dw.Solitaire(one).view == dw.Solitaire(other).view


def test_a_card_keeps_its_id_and_its_twin_has_another(widget):
    before = widget.view["board"]["piles"]
    widget.game.play("t3-t4")
    after = widget.view["board"]["piles"]
    assert after["t4"]["ids"] == before["t3"]["ids"] != after["t2"]["ids"]


@pytest.mark.slow
def test_what_a_move_sends_does_not_grow_with_the_history():
    sizes = []
    for length in (50, 5000):
        widget = dw.Solitaire(shuttling_game(length))
        Client(widget).send({"do": "poll"})
        widget.game.play(shuttle(length))
        sizes.append(len(json.dumps(widget.view)))
    assert sizes[1] < 1.1 * sizes[0]
    Client(widget, "reloaded tab").send({"do": "history"})
    assert len(widget.view["history"]["rows"]) == 5002


def test_a_comment_sends_its_own_row_alone():
    widget = dw.Solitaire(shuttling_game(200))
    Client(widget).send({"do": "goto", "game": 0, "node": 5})
    widget.game.comment = "here"
    history = widget.view["history"]
    assert (history["edited"], len(history["rows"])) == ([(5, {"note": "here"})], 6)


def test_a_board_that_no_browser_has_answered_carries_its_whole_line():
    widget = dw.Solitaire(shuttling_game(300))
    for depth in (0, 7):
        widget.game.goto(depth)
        assert (widget.view["history"]["first"], len(widget.view["history"]["rows"])) == (0, 301)


def test_a_burst_of_moves_gives_few_views_and_the_last_one_goes():
    widget, views = dw.Solitaire(shuttling_game(0)), []
    widget.observe(views.append, "view")
    began = time.monotonic()
    for depth in range(3000):
        widget.game.play(shuttle(depth))
    settle()
    assert widget.view["history"]["cursor"] == 3000
    assert len(views) <= 13 + 20 * (time.monotonic() - began)


def test_a_board_that_is_asked_after_a_burst_is_settled():
    widget = dw.Solitaire(shuttling_game(0))
    for depth in range(100):
        widget.game.play(shuttle(depth))
    settle()
    Client(widget).send({"do": "poll"})
    assert not widget.view["unsettled"]


def test_two_downloads_in_one_batch_both_arrive():
    widget, parcels = dw.Solitaire("forty_devils", 1), []
    widget.observe(lambda change: parcels.extend(change.new["parcels"]), "view")
    Client(widget).send(*({"do": "fetch", "kind": kind} for kind in ("game", "page")), STOCK)
    assert [parcel["name"] for parcel in parcels] == ["forty-devils-1.json", "forty-devils-1.html"]


def test_a_move_on_another_thread_waits_for_the_one_under_way(widget, monkeypatch):
    real, cell = dw.Position.play, threading.Thread(target=widget.game.play, args=["t1-t2"])

    def interrupted(position, move):
        if move == "draw":
            cell.start()
            cell.join(0.3)  # left free, it would end well within this
        return real(position, move)

    monkeypatch.setattr(dw.Position, "play", interrupted)
    Client(widget).send(STOCK)
    cell.join()
    assert widget.game.moves == ["draw", "t1-t2"]
    assert widget.view["history"]["cursor"] == 2


@pytest.mark.parametrize("trait", ["position", "view", "game", "autoplay"])
def test_no_lock_is_held_while_an_observer_runs(widget, trait):
    other, finished = dw.Game(widget.position), []

    def wait_for_another_thread(change):
        thread = threading.Thread(target=other.play, args=["draw"], daemon=True)
        thread.start()
        thread.join(5)
        finished.append(not thread.is_alive())

    widget.observe(wait_for_another_thread, trait)
    Client(widget).send(STOCK, {"do": "option", "name": "autoplay", "on": True}, {"do": "new"})
    assert set(finished) == {True}


@pytest.mark.parametrize("make", [dw.Solitaire, lambda: dw.Compare("forty_devils", "streets")])
def test_closed_boards_are_freed(make):
    board = make()
    boards = [board.left, board.right] if isinstance(board, dw.Compare) else [board]
    watched = [weakref.ref(each) for each in (board, *boards, boards[0].layout)]
    board.close()
    del board, boards
    gc.collect()
    assert [each() for each in watched] == [None] * len(watched)


def test_a_closed_widget_lets_go_of_its_game(widget):
    view = widget.view
    widget.close()
    widget.game.play("draw")
    assert widget.view is view


def test_a_click_is_answered_on_its_own_thread_though_a_search_got_there_first(widget, monkeypatch):
    senders, real = [], widget.table._on_change

    def overtaken():
        afterwards(settle)
        real()

    monkeypatch.setattr(widget.table, "_on_change", lambda: (overtaken if is_main() else real)())
    monkeypatch.setattr(widget, "send_state", lambda key: senders.append((key, is_main())))
    Client(widget).send({"do": "hint"})
    assert [main for key, main in senders if key == "view"][-2:] == [False, True]


def is_main():
    return threading.current_thread() is threading.main_thread()


def test_a_missing_trace_is_explained():
    with pytest.raises(dw.InputError, match="trace=True"):
        dw.Solitaire(None)


def test_a_misspelt_option_is_refused():
    with pytest.raises(dw.InputError, match="Did you mean 'four_colours'"):
        dw.Solitaire(four_colors=True)


def test_half_an_emoji_in_a_note_does_not_stop_the_views():
    widget = dw.Solitaire("forty_devils", 1)
    widget.game.comment = "good \ud83d"
    sent = json.dumps(widget.get_state("view"), ensure_ascii=False).encode()
    assert b"good ?" in sent
