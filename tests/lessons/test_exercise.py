import random

import pytest

import devils_widget as dw
from devils_widget.lessons import exercise as exercises

from ..client import Client
from ..positions import BLOCKED, forty
from ..solver.endgames import SMALL_GAMES, random_endgame

START = forty("t1: AS 9H 8H | t2: TH")
ANSWER = ["t1-t3", "t1-t2", "t1-f"]


@pytest.fixture
def exercise():
    return dw.Exercise(START, "home AS", within=3)


def feedback(exercise):
    return exercise.view["lesson"]["tone"], exercise.view["lesson"]["feedback"]


def test_a_solved_exercise_stays_solved(exercise):
    assert not exercise.check()
    for move in ANSWER:
        exercise.game.play(move)
    assert feedback(exercise) == ("good", "Solved in 3 moves.")
    exercise.game.goto(0)
    exercise.show_answer()
    assert exercise.check().moves == ANSWER


def test_a_wasted_move_is_pointed_out(exercise):
    exercise.game.play("draw")
    assert feedback(exercise)[1].startswith("The goal cannot be reached from here in 2 moves")
    for move in ANSWER:
        exercise.game.play(move)
    assert exercise.check().feedback == "Reached in 4 moves; the limit is 3."
    assert not exercise.check()


def test_stepping_through_the_answer_earns_no_pass(exercise):
    Client(exercise).send({"do": "offer"}, {"do": "last"})
    assert exercise.game.moves == exercise.answer
    assert not exercise.check()


def test_moves_that_are_handed_in_are_graded(exercise):
    assert exercise.check("1. T1-T9 2. t1-t2 3. t1-f")
    assert exercise.check("t1-t2").feedback.startswith("Step 1, t1-t2: 8♥ cannot")


@pytest.mark.parametrize("command", ["solve", "new"])
def test_an_exercise_keeps_its_cards_and_its_secret(exercise, command):
    assert "lesson" in Client(exercise).send({"do": command})
    assert (exercise.position, exercise.game.branches) == (START, [])


@pytest.mark.parametrize(
    ("position", "options", "words"),
    [
        (forty(BLOCKED), {}, "cannot be reached"),
        (START, {"goal": "empty t1", "within": 2}, "cannot be reached within 2"),
        (START, {"goal": "empty t5"}, "met before"),
        (START, {"goal": "empty t11"}, "no pile t11"),
        (START, {"goal": "lose"}, "not a goal"),
        (START, {"within": 0}, "within"),
        (START, {"goal": "home AS", "answer": "draw"}, "does not solve"),
    ],
)
def test_the_teacher_is_told_of_a_bad_exercise(position, options, words):
    with pytest.raises(dw.InputError, match=words):
        dw.Exercise(position, **options)


def test_a_search_that_cannot_tell_warns_and_claims_nothing(monkeypatch):
    monkeypatch.setattr(exercises, "_BUILDING_BUDGET", 50)
    with pytest.warns(UserWarning, match="No answer"):
        exercise = dw.Exercise(dw.deal("demons_and_thieves", 1), lambda position: False)
    assert exercise.answer is None


def test_a_whole_deal_gets_the_solver_s_answer():
    exercise = dw.Exercise(dw.deal("demons_and_thieves", 1), "empty reserve")
    assert exercise.check(exercise.answer)


@pytest.mark.parametrize(
    "name", ["forty_devils", "demons_and_thieves", "red_and_black", "canfield"]
)
def test_answers_are_as_short_as_a_plain_search_finds(name):
    chooser, compared = random.Random(name), 0
    for _ in range(40):
        start = random_endgame(SMALL_GAMES[name], chooser, 7)
        card = chooser.choice([*start.stock, *start.waste, *sum(start.tableau, ())])
        out = sum(pile.count(card) for pile in start.foundations)
        goals = {
            "win": lambda p: p.is_won,
            "empty t1": lambda p: not p.tableau[0],
            f"home {card}": lambda p, c=card, n=out: sum(f.count(c) for f in p.foundations) > n,
        }
        for goal, is_met in goals.items():
            seen, level, depth = {start}, {start}, 0
            while level and not any(map(is_met, level)):
                level = {p.play(move) for p in level for move in p.legal_moves()} - seen
                seen, depth = seen | level, depth + 1
            if level and depth:
                assert len(dw.Exercise(start, goal).answer) == depth
                compared += 1
            else:
                with pytest.raises(dw.InputError):
                    dw.Exercise(start, goal)
    assert compared > 30
