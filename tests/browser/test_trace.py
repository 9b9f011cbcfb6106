"""The picture of a search."""

from playwright.sync_api import expect

import devils_widget as dw

from ..positions import forty


def traced():
    """Two moves from the start, and a draw after the second."""
    trace = dw.Trace(start := forty("t1: 8H | t2: 9H"))
    trace.add(start, "t1-t2", score=3, note="<i>tidy</i>")
    trace.add(start, "draw", score=-1)
    trace.add(start.play("draw"), "draw")
    return trace


def test_a_node_is_clicked_and_the_slider_takes_the_search_back(bare):
    board = bare.show(dw.Solitaire(traced()))
    expect(board.root.locator(".dw-arrow b")).to_have_text(["-1", "3"])
    expect(board.root.locator(".dw-scale")).to_have_text("-13")
    picture = board.root.get_by_role("img", name="The tree of the search")
    box = picture.bounding_box()
    first = {"x": box["width"] / 2, "y": box["height"] / 4 + 4}
    last = {"x": box["width"] - 8, "y": box["height"] / 2}
    picture.click(position=last)
    expect(board.status).to_have_text("Node 3: open.")
    board.keyboard.press("ArrowLeft")
    expect(board.status).to_have_text("Node 2: expanded, score -1, 1 move tried.")

    board.root.get_by_label("Nodes searched").fill("2")
    picture.click(position=last)  # it has yet to be made
    picture.click(position=first)
    expect(board.status).to_have_text("Node 1: open, score 3. <i>tidy</i>")
    board.keyboard.press("ArrowLeft")
    board.expect_at(0, of=1)
    assert len(board.game.nodes) == 4

    board.choose("Random deal")
    expect(picture).to_be_hidden()
    board.button("Go back to it").click()
    expect(picture).to_be_visible()
