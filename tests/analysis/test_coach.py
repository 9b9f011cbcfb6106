"""Why, doubts, accuracy and another try."""

import random
import re
from itertools import pairwise, takewhile

import pytest

import devils_widget as dw
from devils_widget.analysis.fair_play import Plan, Trial
from devils_widget.analysis.fair_review import FairReview
from devils_widget.analysis.harm import why_by_games, why_by_proof
from devils_widget.analysis.mistakes import Turn, small_losses
from devils_widget.analysis.retry import Retry
from devils_widget.analysis.review import Mistake
from devils_widget.base.steps import run
from devils_widget.engine.cards import read_card
from devils_widget.engine.piles import named_piles
from devils_widget.solver.player import Ending, Start

from ..positions import forty, typed
from ..solver.endgames import SMALL_GAMES
from .games import ending, played_by_hints

WON, LOST = Ending(0, 0), Ending(1, 0)
BOARD = typed(SMALL_GAMES["limited"], "t1: JH KH | w: TH QH | stock: KS QS | f: rest")


def trial_of(position, endings, log_odds=0):
    trial = Trial(Start(position.seen(), dw.Move("draw")), None, log_odds)
    trial.endings, trial.wins = endings, [each.is_won for each in endings]
    return trial


def lost_with(waste, hearts):
    piles = {"w": waste, "f": hearts, "t1": "", "t2": "", "stock": ""}
    return Ending(5, 0, {name: tuple(map(read_card, t.split())) for name, t in piles.items()})


def test_why_counts_only_the_games_that_the_better_turn_alone_won():
    stuck, freed = lost_with("TH QH KS", "9H"), lost_with("KS", "TH")
    best = trial_of(BOARD.play("w-t1"), [WON] * 11 + [stuck] * 5)
    made = trial_of(BOARD, [stuck] * 7 + [freed] * 3 + [WON] + [stuck] * 5)
    assert why_by_games(BOARD, best, made, best).words == (
        "You left Q♥ in the waste. In 7 of 10 games lost this way, 10♥ stayed buried in the waste, "
        "while a foundation waited for it."
    )
    assert why_by_games(BOARD, best, made, best).buried == ("w", 0)


@pytest.mark.parametrize(
    ("games", "rest"),
    [(2, ""), (6, " No one card held up most of the 6 games lost this way.")],
)
def test_why_blames_no_card_that_the_counts_do_not(games, rest):
    best = trial_of(BOARD.play("w-t1"), [WON] * games)
    made = trial_of(BOARD, [lost_with("KS", "TH")] * games)
    assert why_by_games(BOARD, best, made, best).words == f"You left Q♥ in the waste.{rest}"


def test_why_names_the_card_that_the_move_covered_and_not_one_that_it_brought_nearer():
    board = forty("t1: 9S 8S | t2: 2S 9S | w: 2D KH 8S | f: AS AD")
    after = board.play("w-t2")
    piles = dict(named_piles(after)) | {"f": (read_card("AS"), read_card("AD"))}
    best, made = trial_of(board, [WON] * 5), trial_of(after, [Ending(9, 0, piles)] * 5)
    assert why_by_games(board, best, made, best).words.startswith(
        "You put 8♠ on 9♠, over 2♠. In 5 of 5 games lost this way, 2♠ stayed buried under 9♠"
    )


def test_why_names_the_last_space():
    why = why_by_proof(BOARD, dw.Move("w-t1"), dw.Move("w-t2"), None)
    assert why.startswith("You used the last space.")


@pytest.mark.parametrize(("lost", "total"), [(4, pytest.approx(0.4)), (0, None)])
def test_small_losses_are_added_up_only_if_the_games_show_them(lost, total):
    def turn():
        made = trial_of(BOARD, [LOST] * (50 + lost) + [WON] * (50 - lost), log_odds=-0.1)
        return Turn(0, 0, Plan((), trial_of(BOARD, [LOST] * 50 + [WON] * 50)), made)

    assert small_losses([turn() for _ in range(10)]) == (10, total)


def played(start, player, turns=20):
    game = dw.Game(start)
    while game.moves.count("draw") < turns:
        game.play(player(game.seen()))
    return game


def accuracy_of(game, seed=0):
    reviewer = FairReview(game.line, seed)
    run(reviewer.reading())
    return reviewer.so_far(is_complete=False).accuracy


def test_accuracy_ranks_the_hints_above_greedy_above_random():
    start, chooser = dw.deal("forty_devils", 2), random.Random(1)
    players = (
        lambda seen: chooser.choice(seen.legal_moves()),
        dw.players.greedy,
        lambda seen: dw.hint(seen).move,
    )
    worst, middling, best = (accuracy_of(played(start, player)) for player in players)
    assert 0 < worst < middling < best == 1


def test_accuracy_owes_nothing_to_the_card_that_came_or_to_the_seed(lost_game):
    seen, found = lost_game.line[106].position.seen(), set()
    for seed in range(3):
        game = dw.Game(seen.sample(random.Random(seed)))
        game.play("w-t6")
        game.play("draw")
        found.add((game.position.waste[-1], accuracy_of(game, seed)))
    cards, accuracies = map(set, zip(*found, strict=True))
    assert len(cards) > 1
    assert len(accuracies) == 1
    assert accuracies.pop() < 0.5


def test_a_turn_is_doubtful_until_it_is_shown_to_be_a_mistake(lost_game):
    reviewer = FairReview(ending(lost_game, 106).line, 0)
    drafts = (reviewer.so_far(is_complete=False) for _ in reviewer.work())
    *_, last = takewhile(lambda draft: not draft.mistakes, drafts)
    assert (last.doubts[0].move, last.doubts[0].is_proved) == ("w-t6", False)
    assert "doubtful" in last.summary
    assert 0 not in [doubt.depth for doubt in next(drafts).doubts]


def test_a_game_lost_without_a_mistake_is_told_where_and_by_what_card():
    seen = typed(
        SMALL_GAMES["limited"], "t1: JH KS | t2: QH | stock: KH QS JS TS TH | f: rest"
    ).seen()
    games = (played_by_hints(seen.sample(random.Random(seed))) for seed in range(99))
    review = dw.review(next(game for game in games if not game.position.is_won))
    assert not review.mistakes
    assert re.search(
        r"decided .*move \d+, where it fell .* The worst luck .* at move \d", review.summary
    )


def test_a_try_is_judged_by_what_it_is_worth(lost_game, monkeypatch):
    monkeypatch.setattr("devils_widget.analysis.retry._MOST_GAMES", 8)
    game = ending(lost_game, 106)
    mistake = Mistake(0, dw.Move("w-t6"), (dw.Move("t7-t5"),), 1.0, "")
    retry = Retry(game.root, mistake)
    tries = {"t7-t5": True, "w-t6": False, "draw": True, "t3-t6": False}
    assert {move: run(retry.judging((dw.Move(move),))).is_good for move in tries} == tries


def test_a_move_that_only_puts_the_choice_off_is_not_yet_a_try():
    start = forty("t1: AS | t2: 9H | t3: 8H | w: 2S 5D")
    retry = Retry(dw.Game(start).root, Mistake(0, dw.Move("draw"), (dw.Move("t3-t2"),), 0.2, ""))
    home, onto = dw.Move("t1-f"), dw.Move("w-t1")
    assert retry.try_in([home]) is None
    assert retry.try_in([home, onto, dw.Move("w-f")]) == (home, onto)


def test_a_draw_of_known_cards_is_worth_what_the_hints_make_of_the_next_turn():
    game = dw.Game(dw.deal("klondike", 3))
    game.add_line([*["draw"] * 8, "redeal", *["draw"] * 4])
    reviewer = FairReview(game.line, 0)
    run(reviewer.reading())
    put_off = [
        turn.played is following.hints.trial
        for turn, following in pairwise(reviewer._turns)
        if turn.first >= 8 and turn.played is not turn.hints.trial
    ]
    assert set(put_off) == {True}
