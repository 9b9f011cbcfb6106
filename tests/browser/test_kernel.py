"""The board and Python stay in step, whatever the kernel is doing."""

from contextlib import contextmanager

from playwright.sync_api import expect

import devils_widget as dw

DEAL = "w = dw.Solitaire('forty_devils', 1)\nw"


@contextmanager
def busy_kernel(lab, tmp_path):
    """A cell that runs until the block ends. It holds the turn, so that JupyterLab 4.6,
    which may deliver clicks on another thread, gets no answer either."""
    started, finish = tmp_path / "started", tmp_path / "finish"
    lab.start(
        "import os, time\nfrom devils_widget.base.turns import turn\nwith turn():\n"
        f"    open({str(started)!r}, 'w').close()\n"
        f"    while not os.path.exists({str(finish)!r}): time.sleep(0.02)"
    )
    try:
        for _ in range(1000):
            if started.exists():
                break
            lab.page.wait_for_timeout(20)
        yield
    finally:
        finish.touch()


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


def test_moves_made_before_the_board_has_loaded_are_all_listed(lab):
    board = lab.show(f"{DEAL}.game\ndisplay(w)\nfor _ in range(40): w.game.play('draw')")
    expect(board.rows).to_have_count(40)


def test_fifty_quick_clicks_draw_fifty_cards(lab):
    board = lab.show(DEAL)
    spot = board.spot("stock")
    for _ in range(50):
        board.mouse.click(*spot)
    board.expect_at(50)
    assert len(board.cards("w")) == lab.value("len(w.position.waste)") == 50


def test_fifty_clicks_in_one_instant_on_two_views_draw_fifty_cards(lab):
    lab.show(DEAL, "w", boards=2)
    lab.page.evaluate(
        """() => {
            const stocks = document.querySelectorAll("[data-pile=stock]");
            for (let click = 0; click < 50; click++) stocks[click % 2].click();
        }"""
    )
    lab.board(0).expect_at(50)
    lab.board(1).expect_at(50)
    assert lab.value("len(w.position.waste)") == 50


def test_clicks_made_while_a_cell_runs_count_once_it_ends(lab, tmp_path):
    board = lab.show(DEAL)
    with busy_kernel(lab, tmp_path):
        board.mouse.click(*board.spot("stock"), click_count=50)
        expect(board.banner).to_contain_text("Waiting for the kernel")
        assert board.cards("w") == []
    board.expect_at(50)
    expect(board.banner).to_be_hidden()
    assert lab.value("len(w.position.waste)") == 50


def test_a_legal_move_shows_before_python_answers(lab, tmp_path):
    board = lab.show(DEAL)
    with busy_kernel(lab, tmp_path):
        board.play("t8-t4", by_dragging=True)
        assert board.cards("t4")[-1] == "TH"
    board.expect_at(1)


def test_a_move_on_a_board_that_a_queued_draw_outdates_is_refused(lab, tmp_path):
    board = lab.show(DEAL)
    with busy_kernel(lab, tmp_path):
        board.click("stock")
        board.play("t8-t4")
    expect(board.status).to_contain_text("The board changed")
    board.expect_shows(dw.deal("forty_devils", 1).play("draw"))


def test_two_views_agree_and_two_widgets_do_not_interfere(lab):
    lab.show(
        "import ipywidgets as ui\nw, other = (dw.Solitaire('forty_devils', 1) for _ in 'ab')\n"
        "ui.HBox([w, w, other])",
        boards=3,
    )
    first, second, other = map(lab.board, range(3))
    start = dw.deal("forty_devils", 1)
    first.play("t8-t4")
    other.play("draw")
    second.expect_at(1)
    other.expect_at(1)
    second.expect_shows(start.play("t8-t4"))
    other.expect_shows(start.play("draw"))


def test_a_reload_brings_back_the_game_and_repeats_nothing(lab):
    board = lab.show(DEAL)
    board.play("t8-t4")
    board.button("Undo").click()
    board.expect_at(0, of=1)
    board.mouse.click(*board.spot("stock"), click_count=30)
    board.expect_at(30)
    lab.reload()
    board.wait().expect_at(30)
    assert (board.rows.count(), board.branches.count()) == (30, 1)
    board.click("stock")
    board.expect_at(31)
    assert lab.value("w.game.moves") == ["draw"] * 31


def test_a_board_whose_kernel_is_gone_says_so(lab):
    board = lab.show(DEAL)
    lab.restart_kernel()
    board.click("stock")
    expect(board.banner).to_contain_text("run this cell again")
    expect(board.banner).to_be_visible()


def test_a_draw_starts_before_python_answers(lab, tmp_path):
    board = lab.show(DEAL)
    with busy_kernel(lab, tmp_path):
        board.click("stock")
        assert (board.pile("w").locator(".dw-card").count(), board.cards("w")) == (1, [])
    expect(board.pile("w").locator("[data-card]")).to_have_count(1)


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


def test_an_answer_arrives_where_threads_cannot_send(lab):
    board = lab.show(
        "import threading\nclass Colab(dw.Solitaire):\n"
        "    def send_state(self, key=None):\n"
        "        if 'devils-widget' not in threading.current_thread().name:\n"
        "            super().send_state(key)\n"
        "Colab(dw.Position.parse('forty_devils', 't1: KH QH\\nf: rest'), light=True)"
    )
    expect(board.root.locator(".dw-light")).to_have_text("Winnable", timeout=180_000)
    board.button("Hint").click()
    expect(board.button("Play it")).to_be_visible()
