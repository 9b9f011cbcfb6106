"""A page is reloaded, and its kernel lives on."""

from playwright.sync_api import expect

from .lab import open_notebook

CELLS = [
    "import devils_widget as dw\nw = dw.Solitaire('forty_devils', 1)\nw",
    "dw.Compare('forty_devils', 'streets', 12)",
]
# The page is too busy for its short timers, from an output's first look for its widget until the
# widgets are restored and two seconds have passed. Slowing the CPU does that in one try of two.
BUSY_PAGE = """
    const [real, held] = [setTimeout, []];
    window.setTimeout = (task, ms, ...rest) => {
        const isLook = ms === 100 && (held.length || new Error().stack.includes("get_model"));
        return isLook ? held.push(task) : real(task, ms, ...rest);
    };
    const watch = setInterval(() => {
        if (!document.querySelector("style[id$=Carrier]")) return;
        clearInterval(watch);
        real(() => {
            window.setTimeout = real;
            for (const task of held) real(task);
        }, 2000);
    }, 50);
"""


def test_a_reload_on_a_busy_page_brings_back_every_board_and_repeats_nothing(browser, server):
    server.add_notebook("reload.ipynb", *CELLS)
    with browser.new_page(viewport={"width": 1300, "height": 1600}) as page:
        lab = open_notebook(page, server, "lab/workspaces/reload/tree/reload.ipynb")
        lab.command("notebook:run-all-cells")
        lab.board(2).wait()
        board = lab.board().wait()
        board.play("t8-t4")
        board.button("Undo").click()
        board.expect_at(0, of=1)
        board.mouse.click(*board.spot("stock"), click_count=30)
        board.expect_at(30)

        page.add_init_script(BUSY_PAGE)
        lab.reload()
        expect(page.locator(".dw-root")).to_have_count(3, timeout=60_000)
        expect(page.locator(".dw-still:visible")).to_have_count(0)
        board.wait().expect_at(30)
        assert (board.rows.count(), board.branches.count()) == (30, 1)
        board.click("stock")
        board.expect_at(31)
        assert lab.value("w.game.moves") == ["draw"] * 31
