"""Klondike, FreeCell and the rule lab."""

from playwright.sync_api import expect


def test_cells_take_cards_by_mouse_and_key_and_a_run_goes_through_them(lab, table):
    board = table("t1: KD QH JS | t2: KC | t3: QS KS KH | f: rest", "freecell")
    expect(board.pile("stock")).to_have_count(0)
    board.play("t1-c3", by_dragging=True)
    for key in "1c":
        lab.page.keyboard.press(key)
    board.expect_at(2)
    assert (board.cards("c1"), board.cards("c3")) == (["QH"], ["JS"])
    lab.run("w.game = dw.Game(dw.deal('freecell', 1).play('t1-c1')); first = w.record[0].open()")
    board.expect_at(0)
    board.click("c1", count=2)
    expect(board.status).to_contain_text("has nowhere to go")
    lab.run("w.game = first")
    board.expect_at(2)
    for key in "cc4":
        lab.page.keyboard.press(key)
    board.expect_at(3)
    assert board.cards("t4") == ["JS"]
    lab.page.keyboard.press("Home")
    board.expect_at(0, of=3)
    board.play("t1-t2/2")
    expect(board.pile("t2").locator("[data-card]")).to_have_count(3)
    assert lab.value("w.position.tableau[1]") == ("KC", "QH", "JS")


def test_a_space_in_klondike_shows_and_says_that_it_takes_a_king(table):
    board = table("t1: 8H", "klondike")
    expect(board.pile("t2")).to_have_text("K")
    board.play("t1-t2")
    expect(board.status).to_contain_text("king")


def test_the_lab_changes_its_board_and_says_what_makes_no_sense(lab):
    board = lab.show("rule_lab = dw.RuleLab('klondike', 7)\nrule_lab")
    bench = lab.page.locator(".dw-lab")
    bench.get_by_label("Free cells", exact=True).select_option("2")
    expect(board.pile("c2")).to_be_visible()
    expect(bench.locator("pre")).to_have_text('rules = dw.GAMES["klondike"].replace(cells=2)')
    bench.get_by_label("Piles", exact=True).select_option("12")
    expect(bench.locator(".dw-lab-objection")).to_contain_text("the pack has 52")
    bench.get_by_role("button", name="Reset").click()
    expect(board.pile("c2")).to_have_count(0)
    expect(bench.locator(".dw-lab-objection")).to_have_text("")
    lab.run("rule_lab.close()")
