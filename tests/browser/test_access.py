"""Keyboard, screen readers, touch and small screens."""

import time

from playwright.sync_api import expect

import devils_widget as dw

from ..wins import WINS


def keys_for(move):
    def key(pile):
        return pile[-1] if pile[0] == "t" else pile

    if move.source == "stock" or move.target == "stock":
        return ["s"]
    return [key(move.source), *["ArrowUp"] * (move.size - 1), key(move.target)]


def test_a_whole_game_is_played_by_keyboard(bare):
    number, moves = WINS["demons_and_thieves"]
    board = bare.show(dw.Solitaire("demons_and_thieves", number)).unpainted()
    board.root.focus()
    board.keyboard.press("?")
    expect(board.root.get_by_role("dialog")).to_contain_text("Pick up")
    board.keyboard.press("Escape")
    for depth, move in enumerate(map(dw.Move, moves.split()), 1):
        for key in keys_for(move):
            board.keyboard.press(key)
        assert board.game.node.depth == depth
    expect(board.banner).to_contain_text("You won!")


def test_each_pile_can_be_reached_and_read_and_each_move_is_told(table):
    board = table("t12: 2C 8H | t11: 9H", "limited")
    board.pile("stock").focus()
    board.keyboard.press("ArrowLeft")
    expect(board.pile("t12")).to_be_focused()
    expect(board.pile("t12")).to_have_accessible_name("t12: 8 of hearts, 2 of clubs")
    for key in ("Enter", "ArrowLeft", "Enter"):
        board.keyboard.press(key)
    expect(board.root.get_by_role("log")).to_have_text("8 of hearts onto 9 of hearts, t11")
    board.keyboard.press("Control+z")
    expect(board.root.get_by_role("log")).to_contain_text("Took back")


def test_a_finger_moves_cards_and_still_scrolls_the_page_at_360_px(bare):
    bare.page.set_viewport_size({"width": 360, "height": 700})
    board = bare.show(dw.Solitaire("forty_devils", 1))
    cdp = board.page.context.new_cdp_session(board.page)
    cdp.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def swipe(start, end, steps=8):
        # Stamped as a flick, however slow the machine. A browser may take that for a fling.
        began = time.time()
        for step in range(steps + 1):
            stamp = {"timestamp": began + step / 200}
            x, y = (a + (b - a) * step / (steps or 1) for a, b in zip(start, end, strict=True))
            touch = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            cdp.send("Input.dispatchTouchEvent", touch | stamp)
        cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []} | stamp)

    try:
        board.root.scroll_into_view_if_needed()
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        swipe(board.spot("t8"), board.spot("t4"))
        board.expect_at(1)
        swipe(board.spot("stock"), board.spot("stock"), steps=0)
        board.expect_at(2)
        x, y = board.spot("t1")
        swipe((x, y), (x, y - 150))
        board.page.wait_for_function(
            "([pile, y]) => pile.getBoundingClientRect().bottom < y",
            arg=[board.pile("t1").element_handle(), y - 50],
        )
        expect(board.rows).to_have_count(2)
    finally:
        cdp.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
