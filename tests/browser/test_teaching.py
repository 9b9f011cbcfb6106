from playwright.sync_api import expect

import devils_widget as dw

POSITION = "p = dw.Position.parse('forty_devils', 't1: AS 8H\\nt2: 9H\\nt3: 9S\\nstock: rest')\n"
HOSTILE = "<script>alert(1)</script> & <b>b</b>"


def test_a_move_on_one_board_is_tried_on_both(lab):
    left = lab.show(POSITION + "dw.Compare('forty_devils', 'streets', p)", boards=2)
    right = lab.board(1)
    assert left.root.bounding_box()["y"] == right.root.bounding_box()["y"]
    expect(left.root.locator(".dw-shaft")).to_have_count(1)
    right.play("draw")
    left.expect_at(1)
    left.play("t1-t3", by_dragging=True)
    expect(left.status).to_contain_text("this pile builds in suit")
    expect(right.status).to_contain_text("Allowed here")
    assert (left.cards("t3"), right.cards("t3")) == (["9S"], ["9S", "8H"])
    left.button("Rejoin").click()
    right.expect_at(1, of=2)


def test_a_refusal_shows_though_the_second_card_can_move_and_restart_undoes_it(lab):
    left = lab.show("dw.Compare('forty_devils', 'streets', 12)", boards=2)
    right = lab.board(1)
    right.play("t9-t8")
    expect(right.status).to_contain_text("Refused here. 8♠ cannot go on 9♠")
    left.expect_at(1)
    right.button("Restart").click()
    left.expect_at(0, of=1)
    expect(right.status).not_to_contain_text("Refused")


def test_linked_boards_announce_a_win(lab):
    position = "dw.Position.parse('forty_devils', 't1: KH\\nf: rest')"
    left = lab.show(f"dw.Compare('forty_devils', 'streets', {position})", boards=2)
    left.play("t1-f")
    for board in (left, lab.board(1)):
        expect(board.status).to_have_text("Won! Every card is home, in 1 move.")


def test_the_two_boards_stack_when_narrow(lab):
    left = lab.show(
        "dw.Compare('forty_devils', 'canfield', 1, layout={'width': '600px'})", boards=2
    )
    box = left.root.bounding_box()
    assert lab.board(1).root.bounding_box()["y"] >= box["y"] + box["height"]


def test_an_exercise_is_solved_on_the_board_and_graded_in_python(lab):
    board = lab.show(POSITION + f"e = dw.Exercise(p, 'home AS', within=2, prompt={HOSTILE!r})\ne")
    expect(board.root.locator(".dw-prompt")).to_have_text(HOSTILE)
    board.play("draw")
    expect(board.status).to_contain_text("cannot be reached")
    board.button("Undo").click()
    board.expect_at(0, of=1)
    board.play("t1-t2")
    board.expect_at(1)
    board.play("t1-f")
    expect(board.status).to_have_text("Solved in 2 moves.")
    assert lab.value("e.check().passed")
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


def test_the_rules_button_tells_the_rules_of_the_game_on_the_table(lab):
    board = lab.show("w = dw.Solitaire('forty_devils', 1)\nw")
    board.root.get_by_label("Game", exact=True).select_option("canfield")
    expect(board.pile("r")).to_be_visible()
    board.button("Rules").click()
    sheet = board.root.get_by_role("dialog")
    expect(sheet).to_contain_text("3 cards at a time")
    assert sheet.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    lab.page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()


def test_every_game_plays_with_the_mouse(lab):
    board = lab.show("w = dw.Solitaire()\nw")
    for name in dw.GAMES:
        lab.run(f"w.game = dw.Game(dw.deal({name!r}, 2))")
        position = dw.deal(name, 2)
        expect(board.root.get_by_label("Game", exact=True)).to_have_value(name)
        for depth in range(1, 4):
            move = position.legal_moves()[0]
            board.play(move, by_dragging=True)
            position = position.play(move)
            board.expect_at(depth)
        board.expect_shows(position)
