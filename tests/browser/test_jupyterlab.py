"""What the table owes to JupyterLab, and must not do to it."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

import devils_widget as dw

from .lab import KERNEL

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
DEAL = "w = dw.Solitaire('forty_devils', 1)\nw"


def test_python_redraws_the_board_and_hears_a_click_inside_an_hbox(lab):
    board = lab.show(
        "import ipywidgets as ui\nw = dw.Solitaire('forty_devils', 1)\nlabel = ui.Label('none')\n"
        "w.observe(lambda _: setattr(label, 'value', f'{len(w.game.moves)} heard'), 'position')\n"
        "ui.HBox([w, label])"
    )
    assert board.root.bounding_box()["width"] > 700
    lab.run("w.game.play('draw')")
    board.expect_at(1)
    board.expect_shows(dw.deal("forty_devils", 1).play("draw"))
    board.play("t8-t4")
    expect(lab.page.locator(".widget-label")).to_have_text("2 heard")


def test_a_click_is_answered_while_a_cell_runs_and_the_cell_is_none_the_worse(lab, tmp_path):
    board = lab.show(DEAL)
    finish = tmp_path / "finish"
    lab.start(
        "import os\nflushes = []\nget_ipython().events.register('post_execute', "
        "hook := lambda: flushes.append(1))\nw.game.play('draw')\n"
        f"while not os.path.exists({str(finish)!r}): pass\n"
        "during = len(flushes)\nget_ipython().events.unregister('post_execute', hook)"
    )
    try:
        board.expect_at(1)
        for waste in (2, 3):
            board.click("stock")
            expect(board.pile("w").locator("[data-card]")).to_have_count(waste)
        assert lab.page.evaluate(f"{KERNEL}.status") == "busy"
    finally:
        finish.touch()
    assert lab.value("(len(w.game.moves), during)") == (3, 0)


def test_the_front_end_comes_once_and_a_page_that_lacks_it_asks_for_it(lab):
    lab.show("import json\n" + DEAL)
    assert lab.value("len(json.dumps(w.get_state()))") < 40_000
    assert lab.value("dw.Solitaire().front_end is w.front_end")
    board = lab.show(
        "import comm\nreal, comm.create_comm = comm.create_comm, comm.DummyComm\n"
        "unsent = type(w.front_end)()\ncomm.create_comm = real\n"
        "dw.Solitaire('forty_devils', 1, front_end=unsent)"
    )
    board.play("t8-t4")
    board.expect_at(1)


def test_a_new_board_has_its_whole_line_while_its_cell_still_runs(lab, tmp_path):
    finish = tmp_path / "finish"
    lab.replace_cells(
        f"import os, time\n{DEAL}.game.add_line('draw ' * 60)\ndisplay(w)\nw.game.goto(2)\n"
        "from devils_widget.base.turns import turn\nwith turn():\n"
        f"    while not os.path.exists({str(finish)!r}): time.sleep(0.02)"
    )
    try:
        lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
        board = lab.board().wait()
        board.expect_at(2, of=60)
        board.button("Go to the last move").click()
        board.expect_at(60)
    finally:
        finish.touch()


def test_the_board_shows_the_end_of_a_fast_loop(lab):
    board = lab.show(
        "w = dw.Solitaire(dw.Position.parse('forty_devils', 't1: 8H\\nstock: rest'))\nw"
    )
    lab.run("for n in range(5001): w.game.play('t2-t1' if n % 2 else 't1-t2')")
    board.expect_at(5001)
    assert board.cards("t2") == ["8H"]


def test_keys_stay_in_the_widget_until_escape(lab):
    board = lab.show("dw.Solitaire('forty_devils', 1)", "# a second cell")
    keyboard = lab.page.keyboard
    for focus in (lambda: board.click("stock"), board.rows.click, board.button("Undo").click):
        focus()
        for key in ["d", "d", "a", "b", "x", "m", "Shift+Enter"]:
            keyboard.press(key)
        assert lab.cell_count() == 2
    keyboard.press("ArrowRight")
    board.expect_at(1)
    keyboard.press("Escape")
    keyboard.press("b")
    expect(lab.page.locator(".jp-Cell")).to_have_count(3)


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_charts_follow_the_theme_and_axe_finds_nothing(lab, theme):
    lab.set_theme(theme)
    board = lab.show(
        "w = dw.Solitaire('demons_and_thieves', 7, four_colours=True)\n"
        "w.game.add_line('t2-t4 {a note} [1] draw draw'); w.game.goto(3)\nw",
        "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='Go on')",
        "dw.survey('canfield', [1], nodes=100, progress=False).plot()",
        boards=2,
    )
    chart = Image.open(io.BytesIO(lab.page.locator(".dw-still-chart img").screenshot()))
    assert (ImageStat.Stat(chart.convert("L")).median[0] < 60) == (theme == "Dark")
    lab.page.evaluate(AXE.read_text(encoding="utf-8"))
    board.button("Hint").click()
    # The three menus have the same colours, and a theme changes nothing else.
    for opener in ("New deal", "Share", "More", "Rules")[2 * (theme == "Dark") :]:
        board.button(opener).click()
        violations = lab.page.evaluate("axe.run('.dw-root').then(result => result.violations)")
        assert [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in violations
        ] == []


def test_the_lab_changes_its_board_and_says_what_makes_no_sense(lab):
    board = lab.show("rule_lab = dw.RuleLab('klondike', 7)\nrule_lab")
    bench = lab.page.locator(".dw-lab")
    bench.get_by_role("tab", name="Layout").click()
    bench.get_by_label("Free cells", exact=True).select_option("2")
    expect(board.pile("c2")).to_be_visible()
    expect(bench.locator("pre")).to_have_text('rules = dw.GAMES["klondike"].replace(cells=2)')
    bench.get_by_label("Piles", exact=True).select_option("12")
    expect(bench.locator(".dw-lab-objection")).to_contain_text("the pack has 52")
    bench.get_by_role("button", name="Reset").click()
    expect(board.pile("c2")).to_have_count(0)
    expect(bench.locator(".dw-lab-objection")).to_have_text("")
    lab.run("rule_lab.close()")


def test_ctrl_s_saves_the_notebook_and_ctrl_v_adds_no_cell(lab):
    board = lab.show(DEAL)
    board.click("stock")
    with lab.page.expect_request(lambda sent: sent.method == "PUT" and "play.ipynb" in sent.url):
        board.keyboard.press("Control+s")
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lab.page.evaluate("navigator.clipboard.writeText('t8-t4')")
    board.keyboard.press("Control+v")
    board.expect_at(1, of=2)
    assert lab.cell_count() == 1
