"""The Analysis switch, the review and the reason for a loss, on the table."""

import random
import re

import pytest

import devils_widget as dw
from devils_widget.analysis import chances
from devils_widget.analysis.fair_review import FairReview
from devils_widget.base.steps import Progress
from devils_widget.table import analysing, reviewing

from ..analysis.games import LOST_GAME
from ..client import STOCK, Client, settle
from ..positions import forty, typed
from ..solver.endgames import SMALL_GAMES
from .test_help import TRAP, lose

HIDDEN = typed(SMALL_GAMES["limited"], "t1: JH KH | w: QH | stock: KS TH QS | f: rest")


def test_the_analysis_is_the_same_however_the_hidden_cards_lie():
    views = []
    for position in (HIDDEN, HIDDEN.seen().sample(random.Random(1))):
        widget = dw.Solitaire(position, analysis=True)
        settle()
        views.append((widget.view["analysis"], position.stock))
    assert (views[0][0], views[0][1] != views[1][1]) == (views[1][0], True)
    assert "Draw" in [each["words"] for each in views[0][0]["moves"]]
    assert "fair play" in views[0][0]["caption"].lower()


def test_the_analysis_follows_the_cursor_and_remembers(monkeypatch):
    widget = dw.Solitaire(TRAP, analysis=True)
    settle()
    first = widget.view["analysis"]
    lose(widget)
    settle()
    assert (first["chance"], widget.view["analysis"]["chance"]) == ((1, 1, 1), (0, 0, 0))
    monkeypatch.setattr(analysing, "analysing", None)
    widget.game.goto(0)
    assert widget.view["analysis"]["chance"] == first["chance"]
    widget.analysis = False
    assert widget.view["analysis"] is None


@pytest.mark.parametrize("space", ["t8", "t9"])
def test_the_analysis_lists_the_very_move_that_was_played_of_those_that_are_alike(space):
    piles = "t1: KH | t2: TS JH QS | t3: KS | t4: QH | t5: 9S | t6: JS | t7: 9H TH"
    widget = dw.Solitaire(forty(f"{piles} | f: rest"), analysis=True)
    widget.game.play(f"t2-{space}")
    widget.game.undo()
    settle()
    moves = widget.view["analysis"]["moves"]
    (played,) = [each for each in moves if each["words"].startswith("Played")]
    assert (played["words"], played["move"]) == ("Played: Q♠ to a space", ("t2", 1, space))
    assert len(moves) == 3


def test_at_a_mistake_the_played_move_is_listed_below_the_best(monkeypatch):
    monkeypatch.setattr(chances, "_LIVE_SAMPLES", 40)
    game = dw.Game(dw.deal("forty_devils", 2))
    game.add_line(LOST_GAME)
    game.goto(106)
    widget = dw.Solitaire(game, analysis=True)
    settle()
    *best, played = widget.view["analysis"]["moves"]
    assert (played["words"], played["chance"][0]) == ("Played: J♣ to a space", 0)
    assert [each["rank"] for each in best] == [1, 1]
    assert played["rank"] > 1


def test_a_mistake_is_marked_with_its_cost_and_shows_the_better_move():
    widget = dw.Solitaire(TRAP)
    lose(widget)
    client = Client(widget)
    client.send({"do": "review"})
    settle()
    words = "Cost 100 points"
    assert widget.view["findings"]["marks"] == [
        {"node": 2, "tone": "bad", "words": words, "retry": True}
    ]
    assert [point.get("cost") for point in widget.view["findings"]["points"]] == [None, None, 1]
    client.send({"do": "answer"})
    assert [arrow["tone"] for arrow in widget.view["findings"]["arrows"]] == ["bad", "good"]


@pytest.mark.parametrize(("command", "stays"), [("cancel", True), ("dismiss", False)])
def test_a_review_that_is_cancelled_keeps_what_it_has(monkeypatch, command, stays):
    widget = dw.Solitaire(TRAP)
    lose(widget)
    review, client = dw.review(widget.game), Client(widget)

    def interrupted(line, seconds, **options):
        yield Progress(draft=review)
        client.send({"do": command})
        yield None

    monkeypatch.setattr(reviewing, "reviewing", interrupted)
    Client(widget, "first").send({"do": "review"})
    settle()
    assert (bool(widget.view["findings"]), widget.view["solver"]["running"]) == (stays, False)


def reviewed(widget):
    Client(widget, "reviewer").send({"do": "review"})
    settle()
    return widget.view["findings"]


def test_a_review_covers_the_whole_game_after_a_step_back():
    widget = dw.Solitaire(TRAP)
    lose(widget)
    widget.game.undo()
    findings = reviewed(widget)
    assert (len(findings["points"]), len(findings["marks"])) == (3, 1)
    assert "This covers" not in findings["summary"]


@pytest.mark.parametrize(("depth", "is_whole"), [(1, False), (2, True)])
def test_the_solver_s_line_ahead_is_not_taken_for_the_player_s(depth, is_whole):
    widget = dw.Solitaire(TRAP)
    widget.game.play("w-f")
    Client(widget).send({"do": "solve"})
    settle()
    widget.game.goto(depth)
    findings, length = reviewed(widget), widget.game.tip.depth
    assert len(findings["points"]) - 1 == (length if is_whole else 1)
    assert findings["summary"].startswith(f"This covers the first 1 of {length} moves.") != is_whole


def test_deleting_the_line_under_review_ends_the_review():
    widget = dw.Solitaire(HIDDEN)
    Client(widget).send(STOCK, STOCK, {"do": "review"})
    widget.game.delete()
    settle()
    assert (widget.view["findings"], widget.view["message"]) == (None, None)


def test_a_lost_deal_gets_its_furthest_line_with_the_blocking_cards_at_the_end():
    deals = (dw.solve(dw.deal("forty_devils", number), nodes=20_000) for number in range(1, 99))
    solution = next(each for each in deals if each.why and each.why.cards)
    widget = dw.Solitaire(solution)
    assert solution.why.summary in widget.game.root.remark
    assert widget.view["blockage"] is None
    widget.game.visit(widget.game.tip)
    assert widget.position == solution.why.position
    assert solution.why.blocks[0] in widget.game.node.remark
    assert sum(map(len, widget.view["blockage"].values())) == len(solution.why.cards)


def test_a_review_that_was_stopped_says_so_and_claims_nothing_of_the_luck(monkeypatch):
    widget = dw.Solitaire("forty_devils", 1)
    client = Client(widget)
    client.send(*[{"do": "stock"}] * 10)

    def interrupted(line, seconds, **options):
        reviewer = FairReview(line, 0)
        drafts = (reviewer.so_far(is_complete=False) for _ in reviewer.work())
        yield Progress(draft=next(each for each in drafts if "began" in each.summary))
        client.send({"do": "cancel"})

    monkeypatch.setattr(reviewing, "reviewing", interrupted)
    Client(widget, "first").send({"do": "review"})
    settle()
    summary = widget.view["findings"]["summary"]
    assert re.match(r"The review was stopped early. The chance began at about \d+ %.", summary)
    assert not re.search("decided|luck|card|No move", summary)
