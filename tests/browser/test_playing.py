"""The board, worked with the mouse."""

import pytest
from playwright.sync_api import expect

import devils_widget as dw

from ..positions import BLOCKED, SHUTTLING
from ..wins import WINS


@pytest.mark.parametrize("name", WINS)
def test_a_deal_is_played_to_the_win_banner(bare, name):
    number, moves = WINS[name]
    board = bare.show(dw.Solitaire(name, number)).unpainted()
    position = dw.deal(name, number)
    for depth, move in enumerate(moves.split(), 1):
        board.play(move, by_dragging=depth % 3 == 0)
        position = position.play(move)
        assert board.game.position == position
        if depth % 25 == 0:
            board.expect_shows(position)
            expect(board.banner).to_be_hidden()
    expect(board.banner).to_contain_text("You won!")
    expect(board.banner).to_be_visible()
    assert board.game.moves == moves.split()


def test_a_selected_card_shows_where_it_may_go_and_a_second_click_puts_it_down(table):
    board = table("t1: 2H | t2: 3H | t3: 3S | t4: KC | t5: KC | t6: KD | t7: KD | t8: KH | f: AH")
    board.click("t1")
    assert board.targets() == ["f1", "t2", "t9", "t10"]
    board.click("t1")
    assert (board.targets(), board.selected.count()) == ([], 0)


@pytest.mark.parametrize("by_dragging", [False, True])
def test_a_refused_move_says_why(table, by_dragging):
    board = table("t1: 8H | t2: 9S")
    board.play("t1-t2", by_dragging)
    expect(board.status).to_have_text("8♥ cannot go on 9♠: this pile builds in suit.")
    assert (board.cards("t1"), board.cards("t2")) == (["8H"], ["9S"])


def test_a_covered_card_says_why_it_cannot_move(table):
    board = table("t1: 8H 7C | t2: 9H")
    board.click("t1", size=2, count=2)
    expect(board.status).to_have_text("8♥ is covered: only one card moves at a time.")


def test_a_card_dragged_off_a_foundation_is_told_the_rule(table):
    board = table("t1: 3H | t2: QD | f: 2H")
    for target in ("t1", "t2"):
        board.drag("f1", target)
        expect(board.status).to_have_text("A card on a foundation stays there.")
    assert (board.game.moves, board.selected.count()) == ([], 0)


def test_a_drag_from_the_stock_or_the_felt_clicks_nothing(table):
    board = table("t1: 3H")
    board.drag("stock", "t1")
    board.drag("t2", "stock")
    assert (board.game.moves, board.selected.count()) == ([], 0)


def test_a_double_click_sends_a_card_home_or_else_to_its_best_place(table):
    board = table("t1: 8H AS | t3: 2S | t5: 9H")
    for depth in (1, 2):
        board.click("t1", count=2)
        board.expect_at(depth)
    assert board.game.moves == ["t1-f", "t1-t5"]


def test_a_burst_of_clicks_makes_one_move_though_cards_are_in_flight(bare, table):
    bare.page.emulate_media(reduced_motion="no-preference")
    board = table("w: AC AD AH | t1: 2S | t2: 3S | f: AS")
    board.click("w", count=4)
    board.expect_at(1)
    board.click("t1")
    board.click("t2", count=2)
    board.click("stock")
    board.expect_at(3)
    assert board.game.moves == ["w-f", "t1-t2", "draw"]


def test_an_unsteady_click_still_selects(table):
    board = table("t1: 8H | t2: 9H")
    x, y = board.spot("t1")
    board.pick_up("t1")
    board.mouse.move(x + 7, y + 3, steps=2)
    board.mouse.up()
    board.click("t2")
    board.expect_at(1)


def test_a_card_dropped_off_the_board_goes_back(table):
    board = table("t1: 8H")
    board.pick_up("t1")
    board.mouse.move(2, 700, steps=4)
    board.mouse.up()
    expect(board.root.locator(".dw-dragged")).to_have_count(0)
    assert (board.cards("t1"), board.game.moves) == (["8H"], [])


def test_a_drag_ends_when_python_takes_the_card_away(table):
    board = table("t1: 8H 8H | t2: 9H")
    board.pick_up("t1")
    board.mouse.move(*board.spot("t2"), steps=3)
    board.game.play("t1-t5")
    board.expect_at(1)
    board.mouse.up()
    board.click("stock")
    board.expect_at(2)
    assert board.game.moves == ["t1-t5", "draw"]


def test_the_board_shows_its_rules_and_counts_and_undo_crosses_a_redeal(table):
    board = table("base: Q | stock: JH | w: TH | f: rest", "demons_and_thieves")
    for words in ["Stock 1", "2 redeals left", "from Q", "in alternate colours", "Down in suit"]:
        expect(board.root).to_contain_text(words)
    board.click("stock")
    board.click("stock")
    expect(board.root).to_contain_text("1 redeal left")
    expect(board.root).to_contain_text("Stock 2")
    board.button("Undo").click()
    expect(board.root).to_contain_text("2 redeals left")
    assert board.cards("w") == ["TH", "JH"]


@pytest.mark.parametrize(
    ("text", "words"), [(BLOCKED, "No legal move is left"), (SHUTTLING, "No useful move is left")]
)
def test_a_lost_game_is_announced(table, text, words):
    banner = table(text).banner
    expect(banner).to_be_visible()
    expect(banner).to_contain_text(words)


def test_a_long_pile_tightens_and_the_board_keeps_its_height(table):
    height = table("t1: KH").root.bounding_box()["height"]
    board = table(BLOCKED)
    frame, last = board.root.bounding_box(), board.pile("t1").locator("[data-card]").last
    assert frame["height"] == height
    assert last.bounding_box()["y"] + last.bounding_box()["height"] <= frame["y"] + height


def test_a_narrow_board_fits_and_plays(bare):
    bare.page.set_viewport_size({"width": 380, "height": 700})
    board = bare.show(dw.Solitaire("forty_devils", 1))
    frame, last = board.root.bounding_box(), board.pile("t10").bounding_box()
    assert last["x"] + last["width"] <= frame["x"] + frame["width"] <= frame["x"] + 380
    board.play("t8-t4")
    board.expect_at(1)


def test_a_game_s_name_stays_text(bare):
    name = "<img src=x onerror=alert(1)> & co"
    board = bare.show(dw.Solitaire(dw.GAMES["forty_devils"].replace(name=name), 1))
    board.choose("Random deal")
    expect(board.status).to_contain_text(name)
    assert board.root.locator("img").count() == 0
