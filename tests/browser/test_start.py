"""What the README tells a new user to do."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from .lab import Lab, serve

ROOT = Path(__file__).parents[2]
LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 390, "height": 664}


def test_the_play_command_opens_a_table_that_is_all_in_view(browser, tmp_path):
    command = [sys.executable, ROOT / "run.py", "play", f"--folder={tmp_path / 'notebooks'}"]
    with serve(command, tmp_path) as (address, token):
        shutil.rmtree(tmp_path / "JUPYTERLAB_SETTINGS_DIR")  # a new user has no settings
        page = browser.new_page(viewport=LAPTOP)
        try:
            page.goto(f"{address}/?token={token}")
            lab = Lab(page)
            lab.wait_until_ready()
            assert "play.ipynb" in page.url
            for _ in range(2):
                page.keyboard.press("Shift+Enter")
            board = lab.board()
            board.pile("stock").wait_for(timeout=60_000)
            expect(board.root).to_be_in_viewport(ratio=0.999)
            assert lab.value("w.game.moves") == []
            board.click("stock")
            board.expect_at(1)
            assert board.pile("f1").bounding_box()["width"] >= 60
            expect(board.rows).to_be_in_viewport(ratio=0.999)
            assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
            assert page.locator(".Toastify__toast").count() == 0

            page.set_viewport_size(PHONE)
            lab.command("application:toggle-left-area")
            board.button("More").click()
            for part in (board.root.locator(".dw-menu:visible"), board.pile("t10")):
                part.scroll_into_view_if_needed()
                expect(part).to_be_in_viewport(ratio=0.999)
        finally:
            page.close()
