"""Less clicking, help, and files."""

import re

from playwright.sync_api import expect

import devils_widget as dw

from .board import Board
from .test_analysis import TRAP

ONE_SPACE = "t1: AS 9H 8H 7H | t2: TH | t3: KC | t4: KC | t5: KD | t6: KD | t7: KS | t8: KS"


def test_a_run_goes_through_the_spaces_card_by_card_and_is_undone_as_one(table):
    board = table(ONE_SPACE)
    board.pile("t9").evaluate(
        """pile => new MutationObserver(() => {
            window.parked ||= pile.querySelector("[data-card]")?.dataset.card;
        }).observe(pile, {childList: true})"""
    )
    board.drag("t1", "t2", size=3)
    expect(board.pile("t2").locator("[data-card]")).to_have_count(4)
    assert (board.page.evaluate("window.parked"), len(board.game.moves)) == ("7H", 5)
    board.button("Undo").click()
    board.expect_at(0, of=5)


def test_a_run_with_too_little_room_says_how_many_could_move(table):
    board = table(ONE_SPACE + " | t9: KH")
    board.drag("t1", "t2", size=3)
    expect(board.status).to_contain_text("only 2 can move")


def test_autoplay_and_then_the_finish(table):
    board = table("t1: TH JH 9H | t2: KH | t3: QH KS | f: rest")
    board.play("t1-f")
    board.expect_at(1)
    board.play("t1-t9")
    board.button("Finish").click()
    expect(board.banner).to_contain_text("You won!")
    expect(board.root).to_contain_text("Played 1 · Won 1")
    board.choose("Restart")
    board.choose("Send safe cards home")
    board.play("t3-t9")
    expect(board.pile("t1").locator("[data-card]")).to_have_count(2)
    assert board.widget.autoplay


def test_pointing_marks_the_twin_and_the_places(table):
    board = table("t1: 8H | t2: 9H 2C | t4: 9S | w: 8H 3C 4C 5C 6C")
    board.mouse.move(*board.spot("t1"))
    expect(board.pile("w").locator(".dw-twin")).to_have_count(1)
    expect(board.root.locator(".dw-support")).to_have_attribute("data-card", "9H")
    expect(board.root.locator(".dw-waste-tile")).to_have_text(["5♣", "4♣", "3♣", "8♥"])
    expect(board.root.locator(".dw-waste-tile.dw-twin")).to_have_text("8♥")


def test_a_hint_the_light_and_the_turning_point(bare):
    board = bare.show(dw.Solitaire(TRAP, light=True))
    light = board.root.locator(".dw-light")
    expect(light).to_have_text("Winnable", timeout=180_000)
    board.button("Hint").click()
    expect(board.status).to_contain_text("10♥ to foundation")
    board.button("Play it").click()
    board.expect_at(1)
    board.play("w-t2")
    expect(light).to_have_text("Lost")
    board.button("Review").click()
    board.button("Every card known").click()
    marks = board.root.locator(".dw-mark")
    expect(marks).to_contain_text(["This move lost the game", "This move wins"])
    board.button("Go there").click()
    expect(light).to_have_text("Winnable")
    expect(
        board.root.locator(".dw-arrow [data-tone=bad], .dw-arrow [data-tone=good]")
    ).to_have_count(2)
    board.button("Dismiss").click()
    expect(marks).to_have_count(0)
    board.keyboard.press("End")
    expect(board.banner).to_contain_text("You won!")


def test_a_game_is_downloaded_and_opened_again(table, tmp_path):
    board = table("t1: 8H | t2: 9H")
    board.play("t1-t2")
    with board.page.expect_download() as download:
        board.choose("Download this game")
    download.value.save_as(tmp_path / "game.json")
    assert dw.Game.load(tmp_path / "game.json").moves == ["t1-t2"]
    board.choose("Random deal")
    board.expect_at(0)
    board.choose("Paste or open…")
    board.root.locator("[type=file]").set_input_files(tmp_path / "game.json")
    board.expect_at(1)

    board.choose("Copy the moves")
    expect(board.status).to_have_text("Copied.")
    assert board.page.evaluate("navigator.clipboard.readText()").endswith("1. t1-t2\n")


def test_a_saved_page_steps_with_no_kernel_and_no_network(browser, tmp_path):
    name = "</script><script>window.hacked = 1</script>"
    game = dw.Game(dw.deal(dw.GAMES["forty_devils"].replace(name=name), 1))
    game.add_line([("t8-t4", "deleted")])
    game.delete(game.tip)
    game.add_line("draw draw")
    game.add_line([("t8-t4", name), "draw"])
    game.save_html(tmp_path / "game.html")
    context = browser.new_context(offline=True)
    page = context.new_page()
    page.goto((tmp_path / "game.html").as_uri())
    board = Board(page.locator(".dw-root")).wait()
    page.keyboard.press("End")  # with no click first
    board.expect_at(2)
    board.expect_shows(game.start.play("t8-t4").play("draw"))
    expect(board.status).to_have_text("No more moves were saved in this line.")
    board.branches.click()
    board.expect_at(1, of=2)
    board.expect_shows(game.start.play("draw"))
    expect(board.root).to_contain_text(re.compile(re.escape(name)))
    assert page.evaluate("window.hacked") is None
    assert '"deleted"' not in game.to_html().split("showOffline(document")[-1]
    context.close()


def test_a_saved_page_ends_on_its_win_and_tells_of_no_live_table(bare, tmp_path):
    dw.Solitaire(dw.solve(TRAP)).game.save_html(tmp_path / "game.html")
    bare.page.goto((tmp_path / "game.html").as_uri())
    board = Board(bare.page.locator(".dw-root")).wait()
    board.keyboard.press("Home")
    expect(board.status).to_contain_text("Next: ")
    board.keyboard.press("End")
    expect(board.status).to_contain_text("Won: every card is home")
    board.keyboard.press("?")
    expect(board.root.get_by_role("dialog")).not_to_contain_text("Pick up")


def test_the_record_lists_the_games_and_retries_one(table):
    board = table("t1: KH | f: rest")
    board.page.emulate_media(reduced_motion="no-preference")
    board.play("t1-f")
    expect(board.root.locator(".dw-flourish")).to_be_attached()
    board.button("Play another").click()
    board.choose("Record")
    expect(board.root.locator(".dw-games [data-result=won]")).to_contain_text("own position")
    board.button("Retry").click()
    expect(board.pile("t1").locator("[data-card=KH]")).to_be_visible()
    board.page.emulate_media(reduced_motion="reduce")
    board.play("t1-f")
    expect(board.root).to_contain_text("Played 2 · Won 2")
    assert board.root.locator(".dw-flourish").count() == 0


def test_two_downloads_asked_for_together_both_come(table, kernel):
    board, names = table("t1: 8H"), []
    with kernel.busy:
        board.choose("Download this game")
        board.choose("Download as a web page")
        second = board.page.expect_download(
            lambda file: names.append(file.suggested_filename) or len(names) == 2
        )
    with second:
        pass
    assert sorted(names) == ["forty-devils.html", "forty-devils.json"]


def test_the_rule_of_a_narrow_zone_is_never_cut_short(bare):
    piles = [dw.PileRule(cards=2, build=each) for each in ["alternate", "suit", "other_suit"] * 3]
    board = bare.show(dw.Solitaire(dw.Rules(tableau=piles), 1))
    rules = board.root.locator(".dw-zone-rule")
    expect(rules.nth(1)).to_contain_text("Same suit")
    assert rules.evaluate_all("all => all.filter(r => r.scrollWidth > r.clientWidth).length") == 0
