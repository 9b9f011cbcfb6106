"""What a player does next, after Solve or Review."""

from playwright.sync_api import expect

import devils_widget as dw

from ..table.test_help import TRAP, lose

ENDGAME = "t1: QH KH | stock: KS QS | f: rest"


def solved(table):
    board = table(ENDGAME)
    board.button("Solve").click()
    expect(board.status).to_contain_text("Winnable", timeout=120_000)
    return board


def test_the_moves_that_are_copied_are_those_of_the_line_on_show(table):
    board = solved(table)
    board.choose("Copy the moves")
    expect(board.status).to_contain_text("Copied.")
    copy = dw.Game(board.game.start)
    copy.add_line(board.page.evaluate("navigator.clipboard.readText()"))
    assert copy.tip.position.is_won


def test_space_plays_the_solver_s_line_and_draws_once_it_is_left(table):
    board = solved(table)
    board.play("t1-t9")
    board.keyboard.press("Space")
    board.expect_at(2)
    assert board.game.moves == ["t1-t9", "draw"]
    board.keyboard.press("Home")
    board.keyboard.press("Space")
    expect(board.button("Pause")).to_be_visible()


def test_a_review_s_summary_and_slider_stay_beside_the_analysis(bare):
    widget = dw.Solitaire(TRAP)
    lose(widget)
    board = bare.show(widget)
    board.button("Review").click()
    summary = board.root.locator(".dw-summary")
    expect(summary).to_contain_text("Move 2 was a mistake", timeout=120_000)
    board.root.get_by_label("Analysis").check()
    board.root.get_by_role("slider").fill("1")
    expect(board.root.locator(".dw-best-moves")).to_contain_text("Played: Q♥")
    expect(summary).to_be_in_viewport(ratio=1)
