"""What shows while a game is played, and how the rest is reached."""

import pytest
from playwright.sync_api import expect

import devils_widget as dw

from .test_analysis import TRAP

PHONE = {"width": 390, "height": 664}
CUT_SHORT = """root => [...root.querySelectorAll(".dw-game, .dw-title, .dw-message, .dw-button")]
    .filter(el => el.scrollWidth > el.clientWidth + 1 || el.scrollHeight > el.clientHeight + 1)
    .map(el => el.textContent)"""


def controls(board):
    shown = board.root.locator(":is(button, select, input):visible")
    return shown.evaluate_all("all => all.map(each => each.ariaLabel ?? each.textContent)")


def drawn(count):
    widget = dw.Solitaire("forty_devils", 1)
    for _ in range(count):
        widget.game.play("draw")
    return widget


@pytest.mark.parametrize("size", [{"width": 950, "height": 657}, PHONE], ids=["laptop", "phone"])
def test_eight_controls_show_until_there_is_something_to_study(bare, size):
    bare.page.set_viewport_size(size)
    board = bare.show(drawn(2))
    playing = ["Game", "More", "New deal", "Hint", "Solve", "Review", "Undo", "Redo"]
    assert controls(board) == playing
    board.game.add_line("draw")
    expect(board.button("Play")).to_be_visible()
    assert {"Share", "Go to the start", "Edit this move"} < {*controls(board)}


def test_a_kind_of_help_shows_its_choices_until_the_next_move(bare):
    board = bare.show(dw.Solitaire(TRAP))
    peek, light = board.button("Hint that sees hidden cards"), board.root.get_by_label("light")
    board.button("Hint").click()
    peek.click()
    board.button("Play it").click()
    expect(peek).to_be_hidden()
    board.button("Solve").click(button="right")
    light.check()
    board.keyboard.press("ArrowLeft")
    board.expect_at(0, of=1)
    expect(board.root.locator(".dw-light")).to_have_text("Winnable")
    board.keyboard.press("l")
    expect(light).to_be_hidden()


def test_a_menu_is_worked_by_keys(bare):
    board = bare.show(drawn(1))
    board.button("New deal").press("Enter")
    board.keyboard.press("ArrowUp")
    expect(board.button("Restart")).to_be_focused()
    board.keyboard.press("Enter")
    board.expect_at(0, of=1)
    expect(board.root).to_be_focused()


def test_the_game_menu_leads_with_four_games_and_has_all_the_rest(bare):
    games = bare.show(drawn(0)).root.get_by_label("Game", exact=True)
    leading = ["Forty Devils", "Demons and Thieves", "Klondike", "FreeCell"]
    expect(games.locator("> option")).to_have_text(leading)
    expect(games.locator("[label=Other] option")).to_have_count(len(dw.GAMES) - len(leading))


def test_the_waste_shows_as_far_as_it_fits_and_whole_when_asked(bare):
    bare.page.set_viewport_size({"width": 950, "height": 657})
    board = bare.show(drawn(64))
    tiles, covered = board.root.locator(".dw-waste-tile"), board.game.position.waste[-2::-1]
    shown = tiles.all_text_contents()
    assert len(shown) >= 30
    assert shown == [card.label for card in covered[: len(shown)]]
    board.root.get_by_text(f"+{63 - len(shown)}").click()
    expect(tiles).to_have_text([card.label for card in covered])
    board.keyboard.press("v")
    expect(tiles).to_have_count(len(shown))


def test_on_a_phone_no_title_or_notice_is_cut_and_the_cards_stay_put(bare):
    bare.page.set_viewport_size(PHONE)
    rules = dw.GAMES["demons_and_thieves"].replace(name="Demons and Thieves, as Gran played it")
    board = bare.show(dw.Solitaire(rules, 1))
    before = board.spot("t1")
    board.game.remark_on(board.game.root, "This sentence makes a very long remark. " * 6)
    expect(board.status).to_contain_text("long remark")
    assert (board.root.evaluate(CUT_SHORT), board.spot("t1")) == ([], before)


def test_full_screen_makes_the_cards_larger(bare):
    board = bare.show(drawn(0))
    bare.page.evaluate("document.querySelector('main').style.width = '750px'")
    board.choose("Full screen")
    bare.page.wait_for_function("document.querySelector(':fullscreen .dw-pile')?.offsetWidth > 75")
    board.play("t8-t4", by_dragging=True)
    board.expect_at(1)
    board.choose("full screen")
    bare.page.wait_for_function("document.querySelector('.dw-pile').offsetWidth < 50")
