"""The board and Python stay in step, whatever the kernel is doing."""

import threading

import pytest
from playwright.sync_api import expect

import devils_widget as dw

from ..positions import forty

START = dw.deal("forty_devils", 1)


@pytest.fixture
def board(bare):
    return bare.show(dw.Solitaire(START)).unpainted()


def test_moves_made_before_the_board_has_loaded_are_all_listed(bare):
    widget = dw.Solitaire(START)
    for _ in range(40):
        widget.game.play("draw")
    board = bare.show(widget)
    expect(board.rows).to_have_count(40)


def test_fifty_quick_clicks_draw_fifty_cards(board):
    spot = board.spot("stock")
    for _ in range(50):
        board.mouse.click(*spot)
    board.expect_at(50)
    assert len(board.cards("w")) == len(board.widget.position.waste) == 50


def test_fifty_clicks_in_one_instant_on_two_views_draw_fifty_cards(bare):
    board = bare.show(*[dw.Solitaire(START)] * 2)
    board.page.evaluate(
        """() => {
            const stocks = document.querySelectorAll("[data-pile=stock]");
            for (let click = 0; click < 50; click++) stocks[click % 2].click();
        }"""
    )
    bare.board(0).expect_at(50)
    bare.board(1).expect_at(50)
    assert len(board.widget.position.waste) == 50


def test_clicks_made_while_a_cell_runs_count_once_it_ends(board, kernel):
    with kernel.busy:
        board.mouse.click(*board.spot("stock"), click_count=50)
        expect(board.banner).to_contain_text("Waiting for the kernel")
        assert board.cards("w") == []
    board.expect_at(50)
    expect(board.banner).to_be_hidden()
    assert len(board.widget.position.waste) == 50


def test_a_legal_move_shows_before_python_answers(board, kernel):
    with kernel.busy:
        board.play("t8-t4", by_dragging=True)
        assert board.cards("t4")[-1] == "TH"
    board.expect_at(1)


def test_a_move_on_a_board_that_a_queued_draw_outdates_is_refused(board, kernel):
    with kernel.busy:
        board.click("stock")
        board.play("t8-t4")
    expect(board.status).to_contain_text("The board changed")
    board.expect_shows(START.play("draw"))


def test_two_views_agree_and_two_widgets_do_not_interfere(bare):
    widget = dw.Solitaire(START)
    bare.page.set_viewport_size({"width": 600, "height": 2400})
    bare.show(widget, widget, dw.Solitaire(START))
    first, second, other = map(bare.board, range(3))
    first.play("t8-t4")
    other.play("draw")
    second.expect_at(1)
    other.expect_at(1)
    second.expect_shows(START.play("t8-t4"))
    other.expect_shows(START.play("draw"))


def test_a_draw_starts_before_python_answers(board, kernel):
    with kernel.busy:
        board.click("stock")
        assert (board.pile("w").locator(".dw-card").count(), board.cards("w")) == (1, [])
    expect(board.pile("w").locator("[data-card]")).to_have_count(1)


def test_an_answer_arrives_where_threads_cannot_send(bare):
    class Colab(dw.Solitaire):
        def send_state(self, key=None):
            if "devils-widget" not in threading.current_thread().name:
                super().send_state(key)

    board = bare.show(Colab(forty("t1: KH QH | f: rest"), light=True))
    expect(board.root.locator(".dw-light")).to_have_text("Winnable", timeout=180_000)
    board.button("Hint").click()
    expect(board.button("Play it")).to_be_visible()


@pytest.mark.parametrize("lost", ["commands", "view"])
def test_a_lost_message_is_made_good_and_no_move_is_made_twice(board, lost, kernel):
    assert board.game.moves == []
    kernel.to_lose[lost] = 1
    board.click("stock")
    board.click("stock")
    board.expect_at(2)
    assert (board.game.moves, kernel.to_lose[lost]) == (["draw", "draw"], 0)
    expect(board.banner).to_be_hidden()
