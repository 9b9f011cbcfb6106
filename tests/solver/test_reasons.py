"""The words of hints: what a plan is for, and why a tempting move is passed up."""

import re
from itertools import accumulate

import pytest

import devils_widget as dw
from devils_widget.engine.moves import Move
from devils_widget.engine.narration import describe
from devils_widget.engine.sight import visible_piles
from devils_widget.solver.reasons import reasons_for
from devils_widget.solver.temptations import declined

from ..positions import typed
from .endgames import FORTY, narrowed

FOUR_PILES = narrowed(FORTY, [0, 1, 2, 3], decks=1)


def planned(text, moves):
    moves = [*map(Move, moves.split())]
    return [*accumulate(moves, dw.Position.play, initial=typed(FOUR_PILES, text))], moves


def test_a_run_through_a_space_is_told_as_one_and_makes_no_space():
    line, moves = planned("t1: AH 5C 4C | t2: 6C | t3: KS", "t1-t4 t1-t2 t4-t2 t1-f")
    run = "in moving the run 5♣ 4♣ onto 6♣, which helps to bring A♥ home."
    assert reasons_for(line, moves) == [
        f"4♣ to a space: step 1 of 3 {run} The plan goes on to make a space.",
        f"5♣ onto 6♣: step 2 of 3 {run} The plan goes on to make a space.",
        f"4♣ onto 5♣: step 3 of 3 {run} The plan goes on to make a space.",
        "A♥ to foundation: it makes a space.",
    ]


def test_a_borrowed_space_is_only_won_back():
    line, moves = planned("t1: KD 9S AH 8S | t2: 6C | t3: KS | w: 5C", "t1-t4 t1-f t4-t1 w-t2")
    assert reasons_for(line, moves) == [
        "8♠ to a space: it helps to bring A♥ home. The plan goes on to play 5♣ from the waste.",
        "A♥ to foundation: it uncovers 9♠. The plan goes on to play 5♣ from the waste.",
        "8♠ onto 9♠: it wins back a space. The plan goes on to play 5♣ from the waste.",
        "5♣ onto 6♣: it clears the waste.",
    ]


@pytest.mark.parametrize(
    ("text", "moves", "words"),
    [
        ("t1: 9H 5C | t2: 6C | w: 8H", "t1-t2 w-t1", "uncovers 9♥, to take 8♥ from the waste."),
        ("t1: 9H 5C | t2: 6C | w: 4C", "t1-t2 w-t2", "makes a place for 4♣ from the waste."),
        ("t1: 5C | t2: 6C | w: KH", "t1-t2 w-t1", "makes a space for K♥ from the waste."),
        ("t1: 9H 5C | t2: 6C | t3: 8H", "t1-t2 t3-t1", "8♥. The plan goes on to make a space."),
        ("t1: 2C 5C | t2: 6C", "t1-t2", "no longer buries 2♣, a lower card of its suit."),
    ],
)
def test_a_move_is_told_by_what_it_serves(text, moves, words):
    assert reasons_for(*planned(text, moves))[0].endswith(words)


@pytest.mark.parametrize(
    ("text", "moves", "words"),
    [
        ("t1: 9H | t2: 6C | t3: 2S | w: KD", "", "K♦ to a space is tempting, but it would use up"),
        ("t1: 2C 6C | t2: 9H | t3: 2S | t4: KS | w: 5C", "", "would bury 2♣, a lower card"),
        ("t1: AH 6C | t2: 9H | t3: 2S | t4: KS | w: 5C", "", "would bury A♥, which could go home"),
        ("t1: QH 6C | t2: 9H | t3: 2S | t4: KS | w: 5C", "", "would make Q♥ harder to reach"),
        ("t1: 8C 7C 6C | t2: 9H 5C | t3: 2S | t4: KS", "", "5♣ onto 6♣ can wait"),
        ("t1: 9H 6C | t2: 7C | t3: 2S | t4: KS | w: 5C", "t1-t2", "would cover 6♣, which is to"),
    ],
)
def test_a_tempting_move_has_its_drawback(text, moves, words):
    assert words in declined(*planned(text, moves))


def test_a_move_that_the_plan_makes_is_not_declined():
    assert declined(*planned("t1: 9H AC | t2: 7C | t3: 2S | t4: KS", "t1-f")) == ""


def test_a_card_is_kept_from_home_for_one_that_may_need_it():
    position = typed("streets", "t1: KS 3H | t2: 2S 9D | f: 2H")
    assert declined([position], []) == (
        " 3♥ to foundation is tempting, but 2♠ may need it to build on."
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["forty_devils", "demons_and_thieves", "rank_and_file", "canfield"]
)
def test_real_hints_say_only_what_the_board_bears_out(name):
    position, spaces, tempting = dw.deal(name, 3), 0, 0
    while (hint := dw.hint(position)) and not position.seen().hides_nothing:
        after, words = position.play(hint.move), hint.reason
        shown = {c.label for _, pile, hidden in visible_piles(position) for c in pile[hidden:]}
        assert set(re.findall(r"\w+[♠♥♦♣]", words)) <= shown
        if ": it makes a space" in words:
            assert after.tableau.count(()) > position.tableau.count(())
            spaces += 1
        if lure := re.search(r"\. ([^.]+) (is tempting|can wait)", words):
            others = set(position.legal_moves()) - {hint.move, "draw", "redeal"}
            assert lure[1] in {describe(position, move) for move in others}
            tempting += 1
        position = after
    assert spaces + tempting > 0 or name == "canfield"
