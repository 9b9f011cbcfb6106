"""A player at the table."""

from playwright.sync_api import expect

import devils_widget as dw

from ..surveys.inline import as_in_a_notebook

PLAYER = """
import devils_widget as dw
def f(seen):
    if len(seen.waste) == 30:
        raise KeyError("<b>")
    print("waste", len(seen.waste))
    return dw.Choice("draw", {move: len(move) for move in seen.legal_moves()}, "on")
"""


def test_a_player_is_stepped_played_and_hurried_to_its_fault(bare):
    board = bare.show(dw.watch(as_in_a_notebook(PLAYER), "forty_devils", 1))
    expect(board.root.locator(".dw-arrow b")).to_have_text(["4", "5"])
    board.button("Redo").click()
    expect(board.status).to_contain_text("waste 1")
    board.button("Play").click()
    expect(board.rows.nth(3)).to_be_attached()
    board.keyboard.press("End")
    expect(board.status).to_contain_text("KeyError in f, line 5: '<b>'")
    assert board.game.moves == ["draw"] * 30
    board.click("stock")
    expect(board.status).to_contain_text("waste 31")
