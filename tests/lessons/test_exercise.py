import random
from itertools import product

import pytest

import devils_widget as dw
from devils_widget.lessons.goals import read_goal
from devils_widget.lessons.ways import shortest_way

from ..client import Client
from ..positions import BLOCKED, forty, typed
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
    assert feedback(exercise) == ("plain", "Goal: Bring A♠ home. 2 moves left.")  # it has a twin
    exercise.game.play("t2-t4")
    assert feedback(exercise)[1].startswith("The goal cannot be reached from here in 1 move")
    exercise.game.undo()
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
        (START, {"budget": 0}, "budget"),
        (START, {"goal": "home AS", "answer": "draw"}, "does not solve"),
    ],
)
def test_the_teacher_is_told_of_a_bad_exercise(position, options, words):
    with pytest.raises(dw.InputError, match=words):
        dw.Exercise(position, **options)


def test_a_search_that_cannot_tell_warns_and_claims_nothing():
    with pytest.warns(UserWarning, match="No answer"):
        exercise = dw.Exercise(dw.deal("demons_and_thieves", 1), lambda position: False, budget=50)
    assert exercise.answer is None


def test_the_budget_limits_the_search():
    with pytest.warns(UserWarning, match="budget="):
        assert dw.Exercise(START, "home AS", within=3, budget=1).answer is None


@pytest.mark.parametrize("coming", ["AS KD", "KD AS", "KD QD"])
def test_feedback_is_the_same_whatever_is_about_to_be_drawn(coming):
    start = forty(f"t1: AS 9H 8H | t2: TH | stock: rest {coming}")
    exercise = dw.Exercise(start, "home AS", within=3)
    exercise.game.play("t2-t4")
    assert feedback(exercise)[0] == "plain"
    exercise.game.undo()
    for move in ANSWER:
        exercise.game.play(move)
    assert feedback(exercise) == ("good", "Solved in 3 moves.")


def test_a_shorter_way_that_is_in_sight_is_pointed_out():
    exercise = dw.Exercise(START, "home AS")
    for move in ["t2-t4", "t1-t3", "t1-t2", "t1-f"]:
        exercise.game.play(move)
    assert feedback(exercise)[1] == "Solved in 4 moves. It can be done in fewer."


@pytest.mark.parametrize("name", ["forty_devils", "rank_and_file", "double_canfield"])
def test_what_a_fair_search_says_holds_whatever_the_hidden_cards_are(name):
    chooser, verdicts = random.Random(name), set()
    for number, within in product(range(1, 9), (1, 2, 3)):
        start = dw.deal(name, number)
        tops = [pile[-1] for pile in (*start.tableau, start.reserve) if pile]
        lowest = min(tops, key=lambda card: (card.rank - start.base) % 13)
        for words in ("empty any", "empty t2", f"home {lowest}", f"home {start.stock[-1]}"):
            goal = read_goal(words, start)
            fair = shortest_way(start.seen(), goal, within, 10_000)
            if fair.moves or fair.is_ruled_out:
                verdicts.add(fair.is_ruled_out)
                for position in (start, start.seen().sample(chooser)):
                    level = [position]
                    for _ in range(within):
                        level += [p.play(move) for p in level for move in p.legal_moves()]
                    assert any(map(goal.is_met, level)) != fair.is_ruled_out
    assert verdicts == {True, False}


def test_a_redeal_does_not_empty_the_waste():
    start = typed("storehouse", "t1: KH | t2: AH | w: JH QH | f: rest")
    exercise = dw.Exercise(start, "empty waste")
    assert [move.source for move in exercise.answer] == ["w", "w"]
    assert not exercise.check("redeal")
    assert not exercise.check("redeal draw w-f")
    assert exercise.check("redeal draw w-f draw w-f")
    exercise.game.play("redeal")
    assert feedback(exercise)[0] == "plain"
    assert not exercise.check()


@pytest.mark.slow
def test_a_whole_deal_gets_the_solver_s_answer():
    exercise = dw.Exercise(dw.deal("demons_and_thieves", 1), "empty reserve")
    assert exercise.check(exercise.answer)


@pytest.mark.slow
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
            "empty any": lambda p: () in p.tableau,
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
