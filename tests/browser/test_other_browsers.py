"""The main gestures in Firefox and WebKit. The other tests are in Chromium."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import devils_widget as dw

from ..positions import forty
from .board import SPOT
from .lab import IS_READY
from .other_browsers import NAMES, started

pytestmark = pytest.mark.slow
POSITION = forty("t1: AS 8H | t2: 9H | t3: 9H | t4: 9S")


@pytest.fixture(scope="module", params=NAMES)
def driver(request):
    with started(request.param) as browser:
        yield browser


class Player:
    def __init__(self, driver, pointer="mouse"):
        self.driver, self.kind = driver, pointer
        self.until(lambda: self.find("[data-pile=t1]"))
        driver.execute_script("document.querySelector('.dw-root').scrollIntoView()")

    def until(self, is_so):
        WebDriverWait(self.driver, 30, poll_frequency=0.03).until(lambda _: is_so())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def button(self, name):
        return self.driver.find_element(By.XPATH, f"//button[.='{name}' or @aria-label='{name}']")

    def expect_text(self, selector, words):
        read = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self.until(lambda: words in self.driver.execute_script(read, selector))

    def expect_at(self, depth, of=None):
        self.expect_text(".dw-side-heading", f"{depth} of {of or depth}")

    def press(self, *piles, times=1):
        """Go down on the first pile, and come up on the last."""
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.kind, self.kind), duration=30)
        first, *others = map(self._spot, piles)
        actions.pointer_action.move_to_location(*first)
        for _ in range(times):
            actions.pointer_action.pointer_down()
            for spot in others:
                actions.pointer_action.move_to_location(*spot)
            actions.pointer_action.pointer_up()
        actions.perform()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def _spot(self, name):
        pile = self.find(f"[data-pile={name}]")
        return [*map(round, self.driver.execute_script(f"return ({SPOT})(arguments, 1)", pile))]


@pytest.fixture
def widget(driver, kernel):
    driver.get(kernel.offer(made := dw.Solitaire(POSITION)))
    return made


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_cards_are_dragged_clicked_refused_and_drawn(driver, widget, pointer):
    player = Player(driver, pointer)
    player.press("t1", "t4")
    player.expect_text(".dw-message", "this pile builds in suit")
    player.press("t1", "t4", "t2")
    player.expect_at(1)
    player.press("t2")
    player.press("t3")
    player.expect_at(2)
    player.press("stock")
    player.expect_at(3)
    player.press("t1", times=2)
    player.expect_at(4)
    assert widget.game.moves == ["t1-t2", "t2-t3", "draw", "t1-f"]


def test_keys_play_and_step_and_walk_the_game_menu(driver, widget):
    player = Player(driver)
    player.press("stock")
    player.expect_at(1)
    player.type("12")
    player.expect_at(2)
    player.type(Keys.ARROW_LEFT)
    player.expect_at(1, of=2)
    driver.execute_script("arguments[0].focus()", player.find("select[aria-label=Game]"))
    player.type(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ENTER)
    player.expect_at(0)
    assert len(widget.record.entries) == 2


def test_the_menu_the_deal_box_and_the_study_work(driver, widget):
    player = Player(driver)
    player.button("More").click()
    player.find(".dw-menu:not([hidden]) label:last-of-type").click()
    player.until(lambda: widget.four_colours)
    player.button("New deal").click()
    player.find(".dw-number").click()
    player.type(Keys.END, "7")
    player.button("Go").click()
    player.until(lambda: widget.position.number == 7)
    player.type("sss")
    player.expect_at(3)
    player.type("n", "why")
    player.expect_text(".dw-note", "why")
    ActionChains(driver).double_click(player.button("Delete")).perform()
    player.expect_at(2)
    player.button("Bring back").click()
    player.expect_at(3)
    assert widget.game.last_deleted is None


def test_a_drag_plays_in_jupyterlab(driver, server):
    name = f"{driver.name}.ipynb"
    server.add_notebook(name, "import devils_widget as dw\ndw.Solitaire('forty_devils', 1)")
    driver.get(server.link(f"lab/workspaces/{driver.name}/tree/{name}"))
    WebDriverWait(driver, 120).until(lambda _: driver.execute_script(f"return ({IS_READY})()"))
    driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    player = Player(driver)
    player.press("t8", "t4")
    player.expect_at(1)
    player.type(Keys.ARROW_LEFT)
    player.expect_at(0, of=1)
