from playwright.sync_api import expect

CELLS = [
    "dw.Exercise(dw.deal('forty_devils', 10), 'empty any', prompt='No need to draw.')",
    "dw.Compare('forty_devils', 'streets', 12)",
    "import ipywidgets\nipywidgets.VBox([dw.Solitaire(), ipywidgets.Label('x')])",
]


def test_a_saved_notebook_shows_pictures_until_it_is_run_again(lab):
    lab.show(*CELLS, boards=4)
    stills = lab.page.locator(".dw-still:visible")
    expect(lab.page.locator(".dw-still")).to_have_count(3)
    expect(stills).to_have_count(0)

    lab.restart_kernel()
    lab.reload()
    expect(lab.page.get_by_text("model not found")).to_have_count(3)
    expect(lab.page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    expect(stills).to_have_count(3)
    expect(stills.first).to_contain_text("No need to draw.")
    expect(stills.first.get_by_role("img")).to_be_visible()

    lab.command("notebook:run-all-cells")
    lab.board(3).wait()
    expect(stills).to_have_count(0)
