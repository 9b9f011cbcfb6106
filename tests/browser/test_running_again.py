"""What a cell that is run again keeps. tests/table/test_keeper.py has the finer points."""

from playwright.sync_api import expect

from .lab import PANEL


def test_the_table_of_an_edited_cell_offers_the_game_that_it_replaced(lab):
    board = lab.show("dw.Solitaire('forty_devils', 1)")
    board.play("draw")
    board.expect_at(1)
    cell = f"{PANEL}.content.model.sharedModel.cells[0]"
    lab.page.evaluate(f"code => {cell}.setSource(code)", "dw.Solitaire('canfield', 2)")
    lab.command("notebook:run-all-cells")
    expect(board.status).to_contain_text("Your last game is kept: Forty Devils, deal 1, move 1.")
    board.button("Go back to it").click()
    board.expect_at(1)
