from playwright.sync_api import expect

CELLS = [
    "dw.Solitaire('forty_devils', autosave='table.json')",
    "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='No need to draw.')",
    "dw.Compare('forty_devils', 'streets', 12)",
    "import ipywidgets\nipywidgets.VBox([dw.Solitaire(), ipywidgets.Label('x')])",
]


def test_with_its_kernel_gone_a_board_says_so_then_is_a_picture_and_its_advice_works(lab):
    board = lab.show(*CELLS, boards=5)
    stills = lab.page.locator(".dw-still:visible")
    expect(lab.page.locator(".dw-still")).to_have_count(4)
    expect(stills).to_have_count(0)
    board.wait().click("stock")
    board.expect_at(1)
    waste = board.cards("w")

    lab.restart_kernel()
    board.click("stock")
    expect(board.banner).to_contain_text("run all the cells")
    expect(board.banner).to_be_visible()

    lab.reload()
    expect(lab.page.get_by_text("model not found")).to_have_count(4)
    expect(lab.page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    expect(stills).to_have_count(4)
    expect(stills.nth(1)).to_contain_text("No need to draw.")
    expect(stills.nth(1).get_by_role("img")).to_be_visible()

    expect(stills.first).to_contain_text("Run ▸ Run All Cells")
    lab.page.get_by_role("menuitem", name="Run", exact=True).click()
    lab.page.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
    lab.board(4).wait()
    expect(stills).to_have_count(0)
    assert board.cards("w") == waste
