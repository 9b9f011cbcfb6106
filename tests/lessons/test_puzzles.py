import re

import pytest

import devils_widget as dw
from devils_widget.engine.narration import describe
from devils_widget.engine.transplant import under
from devils_widget.lessons.goals import read_goal
from devils_widget.lessons.puzzles.proof import shortest_lines

from ..positions import forty

FORTY, KLONDIKE = dw.GAMES["forty_devils"], dw.GAMES["klondike"]
GOALS = {
    "empty any": lambda p: () in p.tableau,
    "empty t2": lambda p: not p.tableau[1],
    "empty reserve": lambda p: not p.reserve,
    "empty cells": lambda p: not any(p.cells),
    "home 9H": lambda p: sum(pile.count("9H") for pile in p.foundations) == p.rules.decks,
    "win": lambda p: p.is_won,
}


def every_solution(position, is_met, within):
    """By trying every series of moves. A solution is told by its cards, without its draws."""
    if is_met(position):
        return {()}
    found = set()
    for move in position.legal_moves() if within else ():
        if rests := every_solution(position.play_unchecked(move), is_met, within - 1):
            words = re.sub("to a .*", "to an empty place", describe(position, move))
            found |= {rest if move in ("draw", "redeal") else (words, *rest) for rest in rests}
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "goal", "within", "unlike"),
    [
        (FORTY, "empty any", 5, None),
        (FORTY, "win", 3, None),
        (FORTY.replace(piles=3), "win", 6, None),
        ("demons_and_thieves", "empty t2", 4, None),
        ("red_and_black", "home 9H", 3, None),
        ("canfield", "empty reserve", 5, None),
        (KLONDIKE, "home 9H", 4, None),
        ("freecell", "empty cells", 3, None),
        ("josephine", "empty any", 4, FORTY),
        (FORTY, "empty any", 3, "forty_devils_strict"),
        ("freecell", "empty any", 3, "bakers_game"),
        (KLONDIKE.replace(spaces="any"), "home 9H", 3, KLONDIKE),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_puzzles_are_what_they_claim(rules, goal, within, unlike):
    exercises = dw.puzzles(rules, goal, within=within, count=2, unlike=unlike)
    assert len({exercise.position for exercise in exercises}) == 2
    for exercise in exercises:
        start = exercise.position
        assert dw.Position.parse(rules, str(start)) == start
        assert len(exercise.answer) == within
        assert not every_solution(start, GOALS[goal], within - 1)
        solutions = every_solution(start, GOALS[goal], within)
        assert len({frozenset(each) if goal == "win" else each for each in solutions}) == 1
        assert all(card.label in exercise.prompt for card in start.seen().unseen)
        if unlike:
            assert dw.diff(rules, unlike).rows[0][2] in exercise.prompt
            other = under(dw.deal(unlike, 1).rules, start)
            assert not every_solution(other, GOALS[goal], within)
        else:
            assert not start.seen().unseen


@pytest.mark.parametrize(
    ("text", "solutions"),
    [
        ("t1: QH KH | f: rest", 1),  # whichever space takes the king
        ("t1: KH | t2: KS | f: rest", 1),  # the order of a win's moves makes no difference
        ("t1: JH QH | t2: KH | f: rest", 2),  # the queen waits on the king, or in a space
    ],
)
def test_what_counts_as_another_solution(text, solutions):
    start = forty(text)
    assert len(shortest_lines(start, read_goal("win", start), 4, 10_000).lines) == solutions


@pytest.mark.parametrize(
    ("game", "within"), [("forty_devils", 5), ("demons_and_thieves", 6), ("freecell", 8)]
)
def test_a_puzzle_to_win_has_a_tempting_move_that_fails(game, within):
    for puzzle in dw.puzzles(game, "win", within=within, count=2):
        start, goal = puzzle.position, read_goal("win", puzzle.position)
        assert not any(move.target == "f" for move in start.legal_moves())
        after = map(start.play, start.legal_moves(distinct=True))
        tempting = [each for each in after if any(m.target == "f" for m in each.legal_moves())]
        assert any(shortest_lines(p, goal, within - 1, 10**5).lines == set() for p in tempting)


def test_a_sheet_has_a_line_for_a_puzzle_s_question_and_its_key_has_the_reply(tmp_path):
    (puzzle,) = dw.puzzles("josephine", within=3, count=1, unlike=FORTY)
    run = next(move for move in puzzle.answer if move.size > 1)
    assert f"move {puzzle.answer.index(run) + 1} ({run}) is refused" in puzzle.reply
    sheet = dw.Worksheet([puzzle, dw.Exercise(forty("t1: KH | f: rest"))])
    sheet.save_key(tmp_path / "key.html")
    assert puzzle.reply in (tmp_path / "key.html").read_text(encoding="utf-8")
    assert sheet._repr_html_().count('class="reply"') == 1
    assert "refused" not in sheet._repr_html_()


def test_a_seed_gives_the_same_puzzles_again():
    def positions(seed):
        return [each.position for each in dw.puzzles("canfield", within=3, count=3, seed=seed)]

    assert positions(1) == positions(1) != positions(2)


def test_a_goal_may_be_a_function():
    (exercise,) = dw.puzzles("canfield", lambda p: not p.reserve, within=2, count=1)
    assert len(exercise.answer) == 2


def test_too_few_puzzles_are_warned_of():
    with pytest.warns(UserWarning, match=r"only \d+ of 500"):
        assert 0 < len(dw.puzzles("canfield", within=3, count=500, budget=3000)) < 500


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"unlike": "josephine", "budget": 2000}, "no puzzle.*other way round"),
        ({"unlike": "forty thieves"}, "same rules"),
        ({"unlike": "canfield"}, "lay their cards out differently"),
        ({"unlike": FORTY.replace(base=5)}, "foundations differently"),
        ({"goal": "empty cells"}, "no .*cell"),
        ({"goal": "lose"}, "not a goal"),
        ({"within": 0}, "within"),
        ({"count": "8"}, "count"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, words):
    with pytest.raises(dw.InputError, match=words):
        dw.puzzles(FORTY, **options)
