from playwright.sync_api import expect

import devils_widget as dw

from ..positions import forty

POSITION = forty("t1: AS 8H | t2: 9H | t3: 9S")
HOSTILE = "<script>alert(1)</script> & <b>b</b>"


def compared(bare, start):
    pair = dw.Compare("forty_devils", "streets", start)
    bare.page.set_viewport_size({"width": 600, "height": 1600})
    return bare.show(pair.left, pair.right), bare.board(1)


def test_a_move_on_one_board_is_tried_on_both(bare):
    left, right = compared(bare, POSITION)
    expect(left.root.locator(".dw-shaft")).to_have_count(1)
    right.play("draw")
    left.expect_at(1)
    left.play("t1-t3", by_dragging=True)
    expect(left.status).to_contain_text("this pile builds in suit")
    expect(right.status).to_contain_text("Allowed here")
    assert (left.cards("t3"), right.cards("t3")) == (["9S"], ["9S", "8H"])
    left.button("Rejoin").click()
    right.expect_at(1, of=2)


def test_a_refusal_shows_though_the_second_card_can_move_and_restart_undoes_it(bare):
    left, right = compared(bare, 12)
    right.play("t9-t8")
    expect(right.status).to_contain_text("Refused here. 8♠ cannot go on 9♠")
    left.expect_at(1)
    right.button("Restart").click()
    left.expect_at(0, of=1)
    expect(right.status).not_to_contain_text("Refused")


def test_linked_boards_announce_a_win(bare):
    left, right = compared(bare, forty("t1: KH | f: rest"))
    left.play("t1-f")
    for board in (left, right):
        expect(board.status).to_have_text("Won! Every card is home, in 1 move.")


def test_the_two_boards_stand_side_by_side_and_stack_when_narrow(lab):
    left = lab.show("pair = dw.Compare('forty_devils', 'canfield', 1)\npair", boards=2)
    right = lab.board(1)
    assert left.root.bounding_box()["y"] == right.root.bounding_box()["y"]
    lab.run("pair.layout.width = '600px'")
    lab.page.wait_for_function(
        "([a, b]) => b.getBoundingClientRect().top >= a.getBoundingClientRect().bottom",
        arg=[left.root.element_handle(), right.root.element_handle()],
    )


def test_an_exercise_is_solved_on_the_board_and_graded_in_python(bare):
    board = bare.show(dw.Exercise(POSITION, "home AS", within=2, prompt=HOSTILE))
    expect(board.root.locator(".dw-prompt")).to_have_text(HOSTILE)
    board.play("draw")
    expect(board.status).to_contain_text("cannot be reached")
    board.button("Undo").click()
    board.expect_at(0, of=1)
    board.play("t1-t2")
    board.expect_at(1)
    board.play("t1-f")
    expect(board.status).to_have_text("Solved in 2 moves.")
    assert board.widget.check().passed
    board.button("Show an answer").click()
    expect(board.status).to_contain_text("Next:")


def test_a_worksheet_shows_beside_a_puzzle_and_prints_six_to_a_page(lab, tmp_path):
    path = tmp_path / "sheet.html"
    lab.show(
        "ps = dw.puzzles('forty_devils', within=3, count=6)\nps[0]",
        "sheet = dw.Worksheet(ps)\nsheet",
    )
    expect(lab.page.get_by_alt_text("The cards of exercise 1")).to_be_visible()
    lab.run(f"sheet.save_html({str(path)!r})")
    page = lab.page.context.browser.new_page()
    page.goto(path.as_uri())
    pages = page.pdf(format="A4").count(b"/Type /Page\n")
    page.close()
    assert pages == 1


def test_the_rules_button_tells_the_rules_of_the_game_on_the_table(bare):
    board = bare.show(dw.Solitaire("forty_devils", 1))
    board.root.get_by_label("Game", exact=True).select_option("canfield")
    expect(board.pile("r")).to_be_visible()
    board.choose("Rules")
    sheet = board.root.get_by_role("dialog")
    expect(sheet).to_contain_text("3 cards at a time")
    assert sheet.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    board.keyboard.press("Escape")
    expect(sheet).to_be_hidden()


def test_every_game_plays_with_the_mouse(bare):
    board = bare.show(dw.Solitaire()).unpainted()
    for name in dw.GAMES:
        position = dw.deal(name, 2)
        board.widget.game = dw.Game(position)
        expect(board.root.get_by_label("Game", exact=True)).to_have_value(name)
        for _ in range(3):
            move = position.legal_moves()[0]
            board.play(move, by_dragging=True)
            position = position.play(move)
            assert board.game.position == position
        board.expect_shows(position)
