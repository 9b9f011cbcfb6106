"""Notes, names and deletions."""

import pytest
from playwright.sync_api import expect

TWINS = "t1: 8H | t2: 9H | t3: 9H"


def test_a_line_is_annotated_named_made_main_deleted_and_brought_back(table):
    board = table(TWINS)
    keyboard = board.keyboard
    board.game.play("t1-t2")
    board.game.undo()
    board.game.play("t1-t3")
    board.click("stock")
    board.expect_at(2)
    keyboard.press("ArrowLeft")
    keyboard.press("n")
    keyboard.type("so <b> wins")
    keyboard.press("Tab")
    keyboard.type("Mine\n")
    expect(board.root.locator(".dw-note")).to_have_text("so <b> wins")
    board.button("Make main").click()
    expect(board.root.locator(".dw-parting")).to_contain_text("“Mine”, the main line")
    board.button("Delete").click()
    expect(board.status).to_have_text("Deleted 2 moves.")
    expect(board.branches).to_have_count(0)
    board.button("Bring back").click()
    board.expect_at(1, of=2)
    assert (board.game.main_line[-1].moves, board.game.comment) == (
        ["t1-t3", "draw"],
        "so <b> wins",
    )


@pytest.fixture
def board(table):
    """Three draws have been made, and the study's tools are open."""
    board = table(TWINS)
    board.click("stock", count=3)
    board.expect_at(3)
    board.keyboard.press("n")
    return board


def test_a_double_click_deletes_once_and_each_deletion_can_be_taken_back(board):
    board.button("Delete").click(click_count=2, delay=80)
    assert board.game.tip.depth == 2
    board.button("Delete").click()
    board.root.get_by_label("Note on this move").fill("why")
    assert board.game.tip.depth == 1
    board.button("Bring back").click()
    board.expect_at(2)
    board.button("Undo").click()
    expect(board.button("Bring back")).to_be_hidden()
    board.button("Restore 1 move").click()
    board.expect_at(3)
    expect(board.button("Restore 1 move")).to_be_hidden()


def test_a_hint_takes_the_place_of_the_offer_to_bring_moves_back(board):
    board.button("Delete").click()
    board.button("Hint").click()
    expect(board.button("Play it")).to_be_visible()
    board.keyboard.press("Enter")
    assert board.game.node.depth == 3
    assert board.game.last_deleted


def test_the_name_of_the_only_line_shows(board):
    board.root.get_by_label("Name of this line").fill("My <b>way")
    board.keyboard.press("Enter")
    expect(board.root.locator(".dw-moves").get_by_text("“My <b>way” starts here")).to_be_visible()


def test_what_is_typed_without_enter_outlives_its_tab(bare, board, kernel):
    widget = board.widget
    with kernel.busy:
        board.keyboard.type("a note")
        board.keyboard.press("Tab")
        board.keyboard.type("a name")
        bare.page.goto("about:blank")
    bare.show(widget)
    expect(board.root.locator(".dw-note")).to_have_text("a note")
    expect(board.root.locator(".dw-parting")).to_contain_text("a name")
