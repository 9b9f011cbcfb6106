"""What a student does on a lesson's boards is there when the lesson is run again."""

import pytest

import devils_widget as dw
from devils_widget.lessons.rate_meter import RateMeter

from ..client import STOCK, Client

ANSWER = ["t10-t6", "t10-t6", "t10-f", "t10-t1"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lesson.json"


@pytest.fixture
def no_rates(monkeypatch):
    monkeypatch.setattr(RateMeter, "measure", lambda *_: None)


def exercise(path, goal="empty any", **options):
    start = dw.deal("forty_devils", 10)
    return dw.Exercise(start, goal, within=4, answer=ANSWER, autosave=path, **options)


def play(board, moves):
    for each in moves:
        board.game.play(each)


def test_an_exercise_comes_back_solved_though_its_prompt_was_reworded(path):
    play(exercise(path), ANSWER)
    again = exercise(path, prompt="No need to draw.")
    assert (again.game.moves, again.view["lesson"]["feedback"]) == (ANSWER, "Solved in 4 moves.")
    again.game.goto(0)
    assert exercise(path).check().moves == ANSWER


def test_an_answer_that_was_shown_earns_no_pass_in_the_next_run(path):
    exercise(path).show_answer()
    again = exercise(path)
    again.game.goto(4)
    assert (again.answer_shown, again.check().passed) == (True, False)


def test_a_pass_from_before_the_answer_was_shown_stands_in_the_next_run(path):
    play(first := exercise(path), ANSWER)
    first.show_answer()
    assert exercise(path).check().passed


def test_a_lesson_that_is_only_run_writes_nothing(path):
    exercise(path), dw.Compare("forty_devils", "streets", 1, autosave=path)
    assert list(path.parent.iterdir()) == []


def test_all_of_a_lesson_s_boards_share_one_file(path, no_rates):
    def run_all():
        pair = dw.Compare("forty_devils", "josephine", 10, autosave=path)
        puzzle = dw.puzzles("josephine", within=2, count=1, autosave=path)[0]
        lab = dw.RuleLab("klondike", 1, autosave=path)
        return lab, [exercise(path), exercise(path, "empty t10"), pair.left, pair.right, puzzle]

    lab, boards = run_all()
    lab.rules = lab.rules.replace(draw=1)
    lab.board.four_colours = True
    moves = [["draw"], ANSWER[:1], ["draw"] * 2, [], boards[4].answer]
    for board, each in zip(boards, moves, strict=True):
        play(board, each)
    moves[3] = moves[2]
    lab, boards = run_all()
    assert [board.game.moves for board in boards] == moves
    assert (lab.rules.draw, lab.board.four_colours, boards[0].four_colours) == (1, True, False)
    assert {board.view["trouble"] for board in boards} == {None}


def test_a_lab_comes_back_with_its_rules_its_controls_and_its_game(path, no_rates):
    first = dw.RuleLab("klondike", 1, autosave=path)
    first._controls.tiles["decks"].control.value = "2"
    Client(first.board).send(STOCK)
    lab = dw.RuleLab("klondike", 1, autosave=path)
    assert (lab.code, lab.board.game.moves) == ('dw.GAMES["klondike"].replace(decks=2)', ["draw"])
    assert lab._controls.tiles["decks"].control.value == "2"
    lab._reset()
    assert dw.RuleLab("klondike", 1, autosave=path).rules == dw.GAMES["klondike"]


def test_two_boards_that_had_parted_come_back_linked_and_can_rejoin(path):
    def pair():
        return dw.Compare("forty_devils", "forty_devils_strict", 1, autosave=path)

    play(pair().left, ["t8-t4"])
    pair().right.game.undo()
    assert pair().left.game.moves == []
    play(pair().left, ["draw", "t8-t4"])
    again = pair()
    assert (again.left.game.moves, again.right.game.moves) == (["draw", "t8-t4"], ["t8-t4"])
    Client(again.left).send({"do": "offer"})
    assert again.left.game.moves == again.right.game.moves == []


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_random_deal_comes_back_on_both_boards_though_only_one_was_played(path, side):
    first = dw.Compare("forty_devils", "canfield", autosave=path)
    getattr(first, side).game.play("draw")
    again = dw.Compare("forty_devils", "canfield", autosave=path)
    assert (again.left.position, again.right.position) == (
        first.left.position,
        first.right.position,
    )


def test_of_two_tabs_the_later_game_comes_back_with_the_pass_that_either_earned(path):
    play(first := exercise(path), ANSWER[:1])
    second = exercise(path)
    play(first, ANSWER[1:])
    play(second, ["draw"])
    assert "now two games" in second.view["message"]
    again = exercise(path)
    assert (again.game.moves, again.check().moves) == (["t10-t6", "draw"], ANSWER)
