"""What the README tells a new user to do."""

import sys
from pathlib import Path

from .lab import Lab, serve

ROOT = Path(__file__).parents[2]


def test_the_play_command_opens_a_notebook_that_deals(shared_lab, tmp_path):
    with serve([sys.executable, ROOT / "run.py", "play"], tmp_path) as (address, token):
        page = shared_lab.page.context.browser.new_page(viewport={"width": 1400, "height": 1000})
        try:
            page.goto(f"{address}/?token={token}")
            lab = Lab(page)
            lab.wait_until_ready()
            assert "play.ipynb" in page.url
            lab.command("notebook:run-all-cells")
            board = lab.board().wait()
            assert lab.value("w.game.moves") == []
            board.pile("stock").click()
            board.expect_at(1)
            assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        finally:
            page.close()
