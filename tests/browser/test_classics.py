"""Klondike and FreeCell."""

from playwright.sync_api import expect

import devils_widget as dw


def test_cells_take_cards_by_mouse_and_key_and_a_run_goes_through_them(table):
    board = table("t1: KD QH JS | t2: KC | t3: QS KS KH | f: rest", "freecell")
    expect(board.pile("stock")).to_have_count(0)
    board.play("t1-c3", by_dragging=True)
    for key in "1c":
        board.keyboard.press(key)
    board.expect_at(2)
    assert (board.cards("c1"), board.cards("c3")) == (["QH"], ["JS"])
    first, board.widget.game = board.game, dw.Game(dw.deal("freecell", 1).play("t1-c1"))
    board.expect_at(0)
    board.click("c1", count=2)
    expect(board.status).to_contain_text("has nowhere to go")
    board.widget.game = first
    board.expect_at(2)
    for key in "cc4":
        board.keyboard.press(key)
    board.expect_at(3)
    assert board.cards("t4") == ["JS"]
    board.keyboard.press("Home")
    board.expect_at(0, of=3)
    board.play("t1-t2/2")
    expect(board.pile("t2").locator("[data-card]")).to_have_count(3)
    assert board.widget.position.tableau[1] == ("KC", "QH", "JS")


def test_a_space_in_klondike_shows_and_says_that_it_takes_a_king(table):
    board = table("t1: 8H", "klondike")
    expect(board.pile("t2")).to_have_text("K")
    board.play("t1-t2")
    expect(board.status).to_contain_text("king")


def test_klondike_deals_the_same_cards_with_a_draw_of_one(bare):
    board = bare.show(dw.Solitaire("klondike", 7))
    for draw in (1, 3):
        board.choose("Draw one card at a time")
        assert board.game.start == dw.deal(dw.GAMES["klondike"].replace(draw=draw), 7)


def test_a_card_leaves_a_foundation_by_drag_click_and_key_once_the_rules_allow_it(bare, table):
    board = bare.show(dw.Solitaire("klondike", 7))
    board.choose("Cards may leave a foundation")
    rules = board.game.start.rules
    assert rules == dw.GAMES["klondike"].replace(take_back=True)

    board = table("t1: 3S | t2: 3D | f: 2H 2C", rules)
    hearts = next(name for name in ("f1", "f2", "f3", "f4") if board.cards(name)[-1:] == ["2H"])
    board.click(hearts, count=2)
    assert board.game.moves == []
    board.drag(hearts, "t2")
    expect(board.status).to_contain_text("2♥ cannot go on 3♦")
    for take_back in (
        lambda: board.drag(hearts, "t1"),
        lambda: (board.click(hearts), board.click("t1")),
        lambda: board.keyboard.type("f1" if hearts == "f1" else "ff1"),
    ):
        take_back()
        assert (board.game.moves, board.cards("t1")) == (["f2H-t1"], ["3S", "2H"])
        board.keyboard.press("ArrowLeft")
        assert board.game.moves == []
    board.game.add_line("f2H-t1")
    expect(board.pile(hearts).locator(".dw-next")).to_have_attribute("data-card", "2H")


def test_of_two_foundations_that_show_one_card_either_gives_it(table):
    board = table("t1: 2H | t2: 2H | f: AH AH", dw.GAMES["forty_devils"].replace(take_back=True))
    board.drag("f1", "t1")
    assert board.game.moves == ["fAH-t1"]
    board.expect_shows(board.game.position)
