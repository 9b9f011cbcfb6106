from playwright.sync_api import expect

import devils_widget as dw

TWINS = "t1: 8H | t2: 9H | t3: 9H | stock: rest 5C"


def test_rows_tell_the_moves_and_a_click_goes_there(table):
    board = table(TWINS)
    for move in ["t1-t2", "draw", "w-t1"]:
        board.game.play(move)
    expect(board.rows).to_contain_text(["8♥ onto 9♥", "Draw 5♣", "5♣ to a space"])
    board.root.locator("[data-move='t1-t2']").click()
    board.expect_at(1, of=3)
    assert (board.cards("t2"), board.cards("w")) == (["9H", "8H"], [])
    board.button("Redo").click()
    board.expect_at(2, of=3)


def test_a_line_that_was_left_is_a_click_away(table):
    board = table(TWINS)
    board.game.add_line("t1-t2 draw draw")
    board.expect_at(0, of=3)
    board.play("t1-t3")
    expect(board.branches).to_contain_text("3 moves")
    board.branches.click()
    board.expect_at(1, of=3)
    expect(board.branches).to_have_attribute("data-move", "t1-t3")
    assert board.game.moves == ["t1-t2"]


def test_the_list_keeps_the_current_row_in_sight(table):
    board = table(TWINS)
    board.game.add_line(["t1-t2"] + ["t2-t3", "t3-t2"] * 500)
    for depth in (1001, 0, 420):
        board.game.goto(depth)
        board.expect_at(depth, of=1001)
        expect(board.root.locator("[aria-current]")).to_be_in_viewport(ratio=0.9)


def test_restart_keeps_the_moves(table):
    board = table(TWINS)
    board.play("t1-t2")
    board.choose("Restart")
    board.expect_at(0, of=1)


def test_a_stray_new_deal_is_taken_back(table):
    board = table(TWINS)
    board.play("t1-t2")
    board.choose("Random deal")
    board.expect_at(0)
    board.button("Go back to it").click()
    board.expect_at(1)
    assert board.cards("t2") == ["9H", "8H"]


def test_a_double_stray_new_deal_still_offers_the_game_that_was_played(table):
    board = table(TWINS)
    board.play("t1-t2")
    for _ in range(2):
        number = board.root.locator(".dw-deal").text_content()
        board.choose("Random deal")
        expect(board.root.locator(".dw-deal")).not_to_have_text(number)
    board.button("Go back to it").click()
    board.expect_at(1)


def test_the_game_and_the_deal_are_chosen_on_the_widget(table):
    board = table(TWINS)
    board.play("t1-t2")
    games = board.root.get_by_label("Game", exact=True)
    games.select_option(label="Demons and Thieves")
    board.pile("r").wait_for()
    board.type_number("12345678901234567890")
    board.keyboard.press("Enter")
    expect(board.root).to_contain_text("Deal 12345678901234567890")
    board.click("stock")
    board.expect_at(1)
    board.expect_shows(dw.deal("demons_and_thieves", 12345678901234567890).play("draw"))
    games.select_option(label="Forty Devils, own position, move 1")
    expect(board.rows).to_have_attribute("data-move", "t1-t2")


def test_a_high_freecell_number_says_whose_it_is(table):
    board = table("t1: KH | f: rest", "freecell")
    for typed, whose in [("ms186216", "Microsoft's"), ("186216", "PySolFC's")]:
        board.type_number(typed)
        board.keyboard.press("Enter")
        expect(board.root.locator(".dw-deal")).to_contain_text(whose)
        assert str(board.game.start.number) == typed


def test_a_bad_deal_number_is_refused_on_the_board(table):
    board = table(TWINS)
    board.type_number("seven")
    board.button("Go").click()
    expect(board.status).to_contain_text("not 'seven'")
    assert board.cards("t1") == ["8H"]


def test_the_focus_stays_when_the_button_that_had_it_vanishes(table):
    board = table("t1: KH | f: rest")
    board.play("t1-f")
    board.button("Play another").focus()
    board.game.undo()
    expect(board.banner).to_be_hidden()
    board.page.wait_for_timeout(100)
    board.keyboard.press("ArrowRight")
    board.expect_at(1)


def test_after_any_control_the_next_key_is_a_move(bare):
    board = bare.show(dw.Solitaire("forty_devils", 1))
    games = board.root.get_by_label("Game", exact=True)
    for use, key in [
        (lambda: board.choose("Random deal"), "Space"),
        (lambda: board.choose("Restart"), "Space"),
        (lambda: (games.focus(), games.select_option("lucas")), "s"),
        (lambda: (board.button("Undo").click(), games.focus()), "s"),
    ]:
        use()
        board.expect_at(0, of=board.game.tip.depth)
        game = board.game
        board.keyboard.press(key)
        board.expect_at(1)
        assert board.game is game


def test_branches_of_twins_read_apart_and_are_taken_by_keys(table):
    board = table("t1: 8H | t2: 9H | t3: 8H | t4: 9H")
    for move in ["t1-t2", "t3-t2", "t3-t4"]:
        board.game.goto(0)
        board.game.play(move)
    expect(board.branches).to_contain_text(["t1-t2", "t3-t2"])
    board.branches.last.press("Enter")
    expect(board.rows).to_have_attribute("data-move", "t3-t2")
    board.keyboard.press("b")
    expect(board.rows).to_have_attribute("data-move", "t3-t4")


def test_the_arrow_keys_walk_the_game_menu_and_enter_chooses(table):
    board = table(TWINS)
    games, first = board.root.get_by_label("Game", exact=True), board.game
    games.focus()
    for key in ("ArrowDown", "ArrowDown", "Escape"):
        assert board.game is first
        expect(games).to_be_focused()
        board.keyboard.press(key)
    expect(games).to_have_value("forty_devils")
    expect(board.root).to_be_focused()
    games.press("ArrowDown")
    walked_to = games.input_value()
    board.keyboard.press("Enter")
    assert board.game.start.rules == dw.GAMES[walked_to] != first.start.rules
    expect(board.root).to_be_focused()


def test_the_deal_box_goes_back_to_the_real_number(bare):
    board = bare.show(dw.Solitaire("forty_devils", 7))
    for key in ("Enter", "Escape"):
        board.type_number("abc")
        board.keyboard.press(key)
        board.button("New deal").click()
        expect(board.root.get_by_label("Deal number")).to_have_value("7")
        board.click("stock")
    board.expect_at(2)
