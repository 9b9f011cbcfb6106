"""A smoke test in a second browser. The others are in Chromium."""

import os
import sys

import nbformat
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from .firefox import launch
from .lab import KERNEL, serve

CELL = "import devils_widget as dw\nw = dw.Solitaire('forty_devils', 1)\nw"
IS_READY = """
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected"
        && !document.querySelector("#jupyterlab-splash");"""
MOVES_IN_PYTHON = f"""
    const request = {{code: "", user_expressions: {{moves: "' '.join(w.game.moves)"}}}};
    return {KERNEL}.requestExecute(request).done
        .then(reply => reply.content.user_expressions.moves.data["text/plain"]);"""
IS_STILL = "return !document.querySelector('.dw-root').getAnimations({subtree: true}).length"


@pytest.fixture
def firefox():
    try:
        browser = launch()
    except FileNotFoundError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{error} See docs/contributing.md.")
    with browser:
        yield browser


@pytest.mark.slow
def test_a_drag_a_click_and_a_key_play_in_jupyterlab(firefox, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    wait = WebDriverWait(firefox, 120, poll_frequency=0.1)

    def cards(pile):
        return firefox.find_elements(By.CSS_SELECTOR, f"[data-pile='{pile}'] [data-card]")

    def expect(moves, in_waste):
        wait.until(lambda _: firefox.execute_script(MOVES_IN_PYTHON) == repr(moves))
        wait.until(lambda _: len(cards("w")) == in_waste and firefox.execute_script(IS_STILL))

    command = [sys.executable, "-m", "jupyterlab", "--allow-root", f"--notebook-dir={tmp_path}"]
    with serve(command, tmp_path) as (address, token):
        firefox.get(f"{address}/lab/tree/a.ipynb?token={token}")
        wait.until(lambda _: firefox.execute_script(IS_READY))
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        wait.until(lambda _: cards("t8"))
        expect("", in_waste=0)

        ActionChains(firefox).drag_and_drop(cards("t8")[-1], cards("t4")[-1]).perform()
        expect("t8-t4", in_waste=0)
        assert (len(cards("t8")), len(cards("t4"))) == (3, 5)

        stock = firefox.find_element(By.CSS_SELECTOR, "[data-pile='stock']")
        ActionChains(firefox).click(stock).perform()
        expect("t8-t4 draw", in_waste=1)

        ActionChains(firefox).send_keys(Keys.ARROW_LEFT).perform()
        expect("t8-t4", in_waste=0)
