"""Analysis, review and Paste."""

from playwright.sync_api import expect

import devils_widget as dw

from ..positions import typed

TRAP = typed(dw.Rules(tableau=[dw.PileRule(cards=3)] * 2), "t1: JH KH | w: QH TH | f: rest")


def test_the_analysis_ranks_moves_and_one_is_played_from_its_list(bare):
    board = bare.show(dw.Solitaire("forty_devils", 10))
    panel = board.root.locator(".dw-analysis")
    expect(panel).to_be_hidden()
    board.button("Hint").click(button="right")
    board.root.get_by_label("Analysis").check()
    expect(board.root.locator(".dw-arrow b").first).to_contain_text("%", timeout=180_000)
    expect(panel).to_contain_text("reshuffles")
    panel.get_by_role("button").first.click()
    board.expect_at(1)
    board.keyboard.press("a")
    expect(panel).to_be_hidden()


def test_a_lost_game_is_reviewed_and_its_mistake_retried(bare):
    board = bare.show(dw.Solitaire(TRAP))
    for move in ("w-f", "w-t2"):
        board.play(move)
    board.button("Review").click()
    expect(board.root.locator(".dw-mark")).to_contain_text("Cost 100 points", timeout=180_000)
    expect(board.root.locator(".dw-review-heading")).to_contain_text("Accuracy")
    board.button("Learn from your mistakes").click()
    board.button("Show the answer").click()
    expect(board.root.locator(".dw-summary")).to_contain_text("You left K♥ on top of J♥")
    board.button("Your line").click()
    board.expect_at(2, of=2)
    board.button("Done").click()
    board.button("Move 2, a mistake").click()
    expect(board.root.locator(".dw-review-heading")).to_have_text("Move 2 was a mistake")
    board.root.locator(".dw-graph").click(position={"x": 2, "y": 20})
    board.expect_at(0, of=2)
    board.button("Every card known").click()
    expect(board.root.locator(".dw-mark").first).to_contain_text("This move lost the game")
    board.button("Retry").click()
    expect(board.status).to_contain_text("Find a better move")
    expect(board.root.locator(".dw-branch")).to_be_hidden()  # it is the solver's win
    board.play("t1-t2")
    expect(board.status).to_contain_text("Yes, that is")
    expect(board.pile("t2").locator("[data-card=KH]")).to_be_visible()
    board.button("Close the review").click()
    expect(board.root.locator(".dw-findings")).to_be_hidden()


def test_pasted_text_that_is_refused_stays_to_be_mended(table):
    board = table("t1: 8H | t2: 9H")
    board.page.evaluate("navigator.clipboard.writeText('8H to 9S')")
    board.click("t1")
    board.keyboard.press("Control+v")
    sheet = board.root.get_by_role("dialog")
    expect(sheet.get_by_role("alert")).to_contain_text("Step 1")
    expect(sheet.get_by_role("textbox")).to_have_value("8H to 9S")
    sheet.get_by_role("textbox").fill("8H to 9H")
    board.button("Put it on the table").click()
    expect(sheet).to_be_hidden()
    board.keyboard.press("ArrowRight")
    board.expect_at(1)
    board.choose("Paste or open…")
    expect(sheet.get_by_role("textbox")).to_have_value("8H to 9H")
    board.keyboard.insert_text(dw.deal("canfield", 1).code)
    board.keyboard.press("Control+Enter")
    expect(board.pile("r")).to_be_visible()


def test_long_words_fit_the_bar_and_no_banner_covers_the_cards_that_block(bare):
    board = bare.show(dw.Solitaire(TRAP))
    words = "This sentence makes a very long remark. " * 6
    board.game.remark_on(board.game.root, words)
    expect(board.status).to_contain_text("long remark")
    assert board.status.evaluate("bar => bar.scrollHeight <= bar.clientHeight + 1")
    for move in ("w-f", "w-t2"):
        board.play(move)
    expect(board.banner).to_be_visible()
    board.button("Solve").click()
    expect(board.status).to_contain_text("Unwinnable", timeout=180_000)
    expect(board.banner).to_be_hidden()


def test_a_drill_is_played_on_its_board(bare):
    game = dw.Game(TRAP)
    game.add_line("w-f w-t2")
    board = bare.show(*dw.drills(game))
    board.play("w-t1")
    expect(board.status).to_contain_text("That loses too")
    board.button("Undo").click()
    board.play("t1-t2")
    expect(board.status).to_contain_text("In the game: You")
