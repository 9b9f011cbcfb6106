"""Stepping through a line, and the Solve button."""

import re

import pytest
from playwright.sync_api import expect

import devils_widget as dw

from ..client import settle
from ..table.gates import gated
from ..wins import WINS

NUMBER, TEXT = WINS["demons_and_thieves"]
MOVES = TEXT.split()
END = len(MOVES)


def position_at(depth):
    position = dw.deal("demons_and_thieves", NUMBER)
    for move in MOVES[:depth]:
        position = position.play(move)
    return position


@pytest.fixture
def board(bare):
    widget = dw.Solitaire("demons_and_thieves", NUMBER)
    widget.game.add_line(TEXT)
    return bare.show(widget)


def test_stepping_and_scrubbing_need_no_kernel_and_python_follows(board, kernel):
    slider = board.root.get_by_role("slider")
    with kernel.busy:
        board.button("Go to the last move").click()
        expect(board.banner).to_contain_text("You won!")
        for depth in (250, MOVES.index("redeal") + 1, 3, 120):
            slider.fill(str(depth))
            board.expect_shows(position_at(depth))
            expect(board.root).to_contain_text(f"{position_at(depth).redeals_left} redeal")
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
            board.keyboard.press(key)
        board.expect_at(121, of=END)
        expect(board.status).to_contain_text("Stepping works without it")
        expect(board.banner).to_be_hidden()
        expect(board.root.locator("[aria-current]")).to_be_in_viewport()
    assert board.game.node.depth == 121


def test_the_next_move_is_shown_before_it_is_made(board):
    depth = next(index for index, move in enumerate(MOVES) if "/" in move)
    board.game.goto(depth)
    board.expect_at(depth, of=END)
    move = dw.Move(MOVES[depth])
    expect(board.pile(move.source).locator(".dw-next")).to_have_count(move.size)
    expect(board.root.locator(".dw-arrow")).to_be_visible()
    expect(board.status).to_contain_text("Next: ")


def test_play_runs_until_paused(board):
    board.root.get_by_label("Speed").select_option("16")
    board.button("Play").click()
    slider = board.root.get_by_role("slider")
    board.page.wait_for_function("slider => slider.valueAsNumber >= 8", arg=slider.element_handle())
    board.button("Pause").click()
    depth = int(slider.input_value())
    board.page.wait_for_timeout(300)
    board.expect_at(depth, of=END)
    assert board.game.node.depth == depth


def test_the_chart_seeks_and_a_button_jumps_to_the_next_card_home(board):
    chart = board.root.locator(".dw-chart")
    assert chart.locator(".dw-chart-redeals").get_attribute("d").count("M") == MOVES.count("redeal")
    assert chart.locator(".dw-chart-draws").get_attribute("d").count("M") == MOVES.count("draw")
    chart.click()
    depth = int(board.root.get_by_role("slider").input_value())
    assert abs(depth - END / 2) <= 2
    board.button("Next home").click()
    home = next(index for index in range(depth, END) if MOVES[index].endswith("-f"))
    board.expect_at(home + 1, of=END)


def test_runs_of_draws_fold(table):
    board = table("t1: 8H | t2: 9H")
    board.game.add_line("draw draw draw draw t1-t2")
    shown = board.rows.locator("visible=true")
    expect(shown).to_contain_text(["4 draws", "8♥ onto 9♥"])
    expect(shown).to_have_count(2)
    board.button("Fold").click()
    expect(shown).to_have_count(5)


def test_a_run_through_the_spaces_folds_into_one_row(table):
    board = table("t1: KD 8H 7H | t2: 9H")
    board.game.add_line("t1-t3 t1-t2 t3-t2 draw")
    shown = board.rows.locator("visible=true")
    expect(shown).to_have_count(2)
    expect(shown.first).to_contain_text(re.compile(r"8♥\s*…\s*7♥\s*onto\s*9♥\s*3 moves"))
    board.game.goto(2)
    board.game.play("draw")
    expect(shown).to_have_count(3)


def test_a_long_line_has_chapters_to_jump_to(board):
    expect(board.root.locator(".dw-chapter")).to_contain_text(["First space", "Last draw"])
    is_cut = "all => all.some(each => each.scrollWidth > each.clientWidth)"
    assert not board.root.locator(".dw-chapters button").evaluate_all(is_cut)
    board.button("Redeal 1").click()
    board.expect_at(MOVES.index("redeal") + 1, of=END)


def test_notes_scores_names_and_partings_show_as_typed(table):
    board = table("t1: 8H | t2: 9H | t3: 9H")
    board.game.add_line("draw t1-t2", name="<i>A</i>")
    line = "draw [1] t1-t3 [2.5] {<script>x</script> & y} t1-t2"
    board.game.add_line(line, name="B", partial=True)
    expect(board.root.locator(".dw-parting")).to_have_text(
        ["“<i>A</i>” starts here", "Lines part here; this is “B”"]
    )
    expect(board.branches).to_contain_text("<i>A</i>, 1 move")
    expect(board.rows.last).to_contain_text("2.5")
    expect(board.root.locator(".dw-note")).to_contain_text(
        ["<script>x</script> & y", "Step 3, t1-t2: Pile t1 is empty."]
    )
    assert board.root.locator(".dw-chart-scores, .dw-chart-partings, .dw-chart-others").count() == 3


def test_a_move_of_one_s_own_keeps_the_solver_s_line_and_solve_wins_from_there(bare):
    solution = dw.solve(dw.deal("demons_and_thieves", 7))
    board, line = bare.show(dw.Solitaire(solution)), solution.moves
    board.button("Redo").click()
    after = dw.deal("demons_and_thieves", 7).play(line[0])
    own = next(move for move in after.legal_moves() if move != line[1])
    board.play(own)
    board.expect_at(2)
    expect(board.branches).to_contain_text(f"Solver, {len(line) - 1} moves")
    board.button("Solve").click()
    expect(board.status).to_contain_text("Winnable", timeout=120_000)
    board.button("Go to the last move").click()
    expect(board.banner).to_contain_text("You won!")


def test_the_board_plays_on_during_a_search_which_can_be_cancelled(bare, monkeypatch):
    gate = gated(monkeypatch, "solving")
    board = bare.show(dw.Solitaire("forty_devils", 1))
    board.button("Solve").click()
    assert gate.has_begun.wait(15)
    expect(board.status).to_contain_text(board.widget.solver_progress)
    board.click("stock")
    board.expect_at(1)
    board.button("Cancel").click()
    expect(board.button("Solve")).to_be_visible()
    settle()  # it returns only once the search's thread has ended
