"""Keyboard, screen readers, touch and small screens."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

import devils_widget as dw

from ..wins import WINS

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


def keys_for(move):
    def key(pile):
        return pile[-1] if pile[0] == "t" else pile

    if move.source == "stock" or move.target == "stock":
        return ["s"]
    return [key(move.source), *["ArrowUp"] * (move.size - 1), key(move.target)]


def test_a_whole_game_is_played_by_keyboard(lab):
    number, moves = WINS["demons_and_thieves"]
    board = lab.show(f"w = dw.Solitaire('demons_and_thieves', {number})\nw")
    board.root.focus()
    lab.page.keyboard.press("?")
    expect(board.root.get_by_role("dialog")).to_contain_text("Pick up")
    lab.page.keyboard.press("Escape")
    for depth, move in enumerate(map(dw.Move, moves.split()), 1):
        for key in keys_for(move):
            lab.page.keyboard.press(key)
        board.expect_at(depth)
    expect(board.banner).to_contain_text("You won!")


def test_each_pile_can_be_reached_and_read_and_each_move_is_told(lab, table):
    board = table("t12: 2C 8H | t11: 9H", "limited")
    board.pile("stock").focus()
    lab.page.keyboard.press("ArrowLeft")
    expect(board.pile("t12")).to_be_focused()
    expect(board.pile("t12")).to_have_accessible_name("t12: 8 of hearts, 2 of clubs")
    for key in ("Enter", "ArrowLeft", "Enter"):
        lab.page.keyboard.press(key)
    expect(board.root.get_by_role("log")).to_have_text("8 of hearts onto 9 of hearts, t11")
    lab.page.keyboard.press("Control+z")
    expect(board.root.get_by_role("log")).to_contain_text("Took back")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing(lab, theme):
    lab.set_theme(theme)
    board = lab.show(
        "w = dw.Solitaire('demons_and_thieves', 7, four_colours=True)\n"
        "w.game.add_line('t2-t4 {a note} [1] draw draw'); w.game.goto(3)\nw",
        "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='Go on')",
        boards=2,
    )
    lab.page.evaluate(AXE.read_text(encoding="utf-8"))
    for opener in ("Spread the waste", "More", "Rules"):
        board.button(opener).click()
        violations = lab.page.evaluate("axe.run('.dw-root').then(result => result.violations)")
        assert [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in violations
        ] == []


def test_a_finger_moves_cards_and_still_scrolls_the_page_at_360_px(lab):
    board = lab.show(
        "w = dw.Solitaire('forty_devils', 1, layout={'width': '360px'})\nw", *["1"] * 60
    )
    cdp = lab.page.context.new_cdp_session(lab.page)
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
        expect(board.root.locator(".dw-moves")).to_be_hidden()
        swipe(board.spot("t8"), board.spot("t4"))
        board.expect_at(1)
        swipe(board.spot("stock"), board.spot("stock"), steps=0)
        board.expect_at(2)
        x, y = board.spot("t1")
        swipe((x, y), (x, y - 150))
        lab.page.wait_for_function(
            "([pile, y]) => pile.getBoundingClientRect().bottom < y",
            arg=[board.pile("t1").element_handle(), y - 50],
        )
        board.button("Move list").click()
        expect(board.rows).to_have_count(2)
    finally:
        cdp.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
