import random
import re
from itertools import islice

import pytest

import devils_widget as dw
from devils_widget.analysis.estimates import Chance
from devils_widget.analysis.fair_play import plan_in_words
from devils_widget.analysis.fair_review import FairReview
from devils_widget.analysis.review import reviewing

from ..positions import typed
from ..solver.endgames import SMALL_GAMES
from .games import ending, played_by_hints

NO_LIMIT = float("inf")


def test_it_finds_the_move_that_threw_the_game_away(lost_game):
    review = dw.review(ending(lost_game, 101), seconds=NO_LIMIT)
    (mistake,) = review.mistakes
    assert (mistake.depth, mistake.move) == (5, "w-t6")
    assert mistake.cost > 0.9
    assert review.points[6].cause == "player"
    assert review.to_frame().cost.idxmax() == 6


def test_no_draft_blames_the_cards_for_a_mistake_that_it_has_yet_to_find(lost_game):
    reviewer = FairReview(ending(lost_game, 104).line, seed=0)
    summaries = {reviewer.so_far(is_complete=False).summary for _ in islice(reviewer.work(), 400)}
    assert any("was a mistake" in each for each in summaries)
    assert not any("worst luck" in each for each in summaries)


def test_it_does_not_depend_on_cards_that_were_never_seen(lost_game):
    game = ending(lost_game, 104)
    reviews = []
    for seed in 1, 2:
        other = dw.Game(game.seen().sample(random.Random(seed)))
        other.add_line("t6-f t6-f w-t6")
        reviews.append((other.start, dw.review(other, seconds=NO_LIMIT)))
    (one, first), (another, second) = reviews
    assert one != another
    assert first == second
    assert first.mistakes


def test_a_game_of_the_hints_has_no_mistake():
    game = played_by_hints(dw.deal("forty_devils_strict", 1))
    review = dw.review(ending(game, len(game.moves) - 40), seconds=NO_LIMIT)
    assert review.mistakes == ()
    assert review.summary.endswith("No move of yours was shown to be a mistake.")
    assert all(point.chance.is_known for point in review.points)
    draws = [point.cause for point in review.points if point.move == "draw"]
    assert set(draws[:-2]) == {"cards"}  # the last cards can be worked out


def test_with_nothing_hidden_the_solver_judges():
    game = dw.Game(typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH TH | f: rest"))
    game.add_line("w-f w-t2")
    (mistake,) = dw.review(game).mistakes
    assert (mistake.depth, mistake.better, mistake.cost) == (1, "t1-t2", 1)


def test_a_review_that_ends_at_the_cursor_says_so(lost_game):
    game = ending(lost_game, 105)
    game.goto(1)
    summary = dw.review(game, peek=True).summary
    assert summary.startswith(f"This covers the first 1 of {game.tip.depth} moves. Nothing is lost")


def test_a_game_with_redeals_is_compared_with_the_solver_s():
    start = dw.deal("demons_and_thieves", 1)
    game = dw.Game(start)
    while game.position.stock:
        game.play("draw")
    game.play("redeal")
    review = next(
        news.draft for news in reviewing(game.line, NO_LIMIT) if news and news.draft.solutions
    )
    moves = review.solutions[0].moves
    assert (
        f"You have used {len(start.stock) + 1} moves and 2 passes; the solver, seeing every card, "
        f"won in {len(moves)} moves and {1 + moves.count('redeal')} pass"
    ) in review.summary


def test_what_there_was_no_time_for_is_unknown(lost_game):
    review = dw.review(lost_game, seconds=1e-9)
    assert review.summary == "The time ran out before every turn was judged."
    assert review.points[50].chance == Chance(None, 0, 1)
    assert review.to_frame().chance.isna()[50]
    assert ">unknown<" in review.plot().svg


def test_a_game_without_moves_has_only_its_chance():
    review = dw.review(dw.Game(dw.deal("canfield", 1)), seconds=NO_LIMIT)
    assert re.fullmatch(r"The chance is about \d+ %, and no move has been made.", review.summary)
    assert "<img" in review._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "t1-f"}, "takes a Game"),
        ({"seconds": 0}, "seconds"),
        ({"seed": -1}, "seed"),
        ({"peek": "no"}, "True or False"),
    ],
)
def test_a_bad_argument_is_named(lost_game, arguments, words):
    with pytest.raises(dw.InputError, match=words):
        dw.review(**{"game": lost_game, **arguments})


def test_a_move_and_a_better_one_by_its_twin_do_not_read_alike():
    text = "t1: JH KH QH | t2: JH KH | w: QH TH TH | f: rest"
    position = typed(SMALL_GAMES["limited"], text).play("w-f").play("w-f")
    words = plan_in_words(position, [dw.Move("w-t2")], [dw.Move("t1-t2")])
    assert (words, plan_in_words(position, [dw.Move("w-t2")])) == (
        "Q♥ onto K♥ (w-t2)",
        "Q♥ onto K♥",
    )
