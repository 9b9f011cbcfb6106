"""FreeCell's standard notation, and the output of the real fc-solve."""

import os
import re
import shutil
from functools import cache

import pytest

import devils_widget as dw
from benchmarks.fc_solve import FORMS, output
from devils_widget.engine.piles import pile_named
from devils_widget.history.move_list import read_moves

from ..positions import typed

START = dw.deal("freecell", 304)  # t4 ends in QS QD AS 5D, and t6 in KS
needs_fc_solve = pytest.mark.skipif(
    not (shutil.which("fc-solve") or os.environ.get("CI")),
    reason="fc-solve is not installed: Debian has it in freecell-solver-bin",
)


def played(line, start=START):
    game = dw.Game(start)
    game.add_line(line)
    return game.tip


def moves(line, start=START):
    return " ".join(played(line, start).moves)


@cache
def win_of(number):
    start = dw.deal("freecell", number)
    return played(output(start, ["-l", "lg", "-m"]), start)


@needs_fc_solve
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("number", [304, 617, "ms3000000000"])
def test_what_fc_solve_prints_is_a_win_with_no_line_to_report(number, form):
    start = dw.deal("freecell", number)
    reading = read_moves(start, output(start, ["-l", "lg", *FORMS[form]]))
    assert (reading.fault, reading.passed_over) == (None, "")
    assert [step.move for step in reading.steps] == win_of(number).moves
    assert win_of(number).position.is_won


@needs_fc_solve
def test_a_win_with_many_uncounted_moves_to_spaces_is_read():
    start = dw.deal("freecell", "ms738246")
    assert played(output(start, ["-m", "-sn"]), start).position.is_won


def as_a_site_writes_it(start, line, lead):
    """Cards go home by themselves once both cards below them in the other colour have."""

    def goes_home(position, card):
        lower = [c for pile in position.foundations for c in pile if c.rank == card.rank - 1]
        return card.rank <= lead or sum(c.is_red != card.is_red for c in lower) == 2

    full, position, words = start, start, []
    for move in line:
        card, full = pile_named(full, move.source)[-1], full.play(move)
        if any(card in pile for pile in position.foundations):
            continue
        position = position.play(move)
        words.append(re.sub(r"c(\d)", lambda m: " abcd"[int(m[1])], move).replace("f", "h"))
        while home := [
            each
            for each in position.legal_moves()
            if each.target == "f" and goes_home(position, pile_named(position, each.source)[-1])
        ]:
            position = position.play(home[0])
    return re.sub("[t-]", "", " ".join(words))


@needs_fc_solve
@pytest.mark.parametrize("lead", [1, 2])
@pytest.mark.parametrize("number", [304, 617, "ms3000000000"])
def test_a_win_is_read_without_the_cards_that_go_home_by_themselves(number, lead):
    start, line = dw.deal("freecell", number), win_of(number).moves
    text = as_a_site_writes_it(start, line, lead)
    assert len(text.split()) < len(line) - 20
    assert played(text, start).position.is_won


@pytest.mark.parametrize(
    "line",
    [
        "4a 46 4b",
        "4a 4h 46 4b",
        "Deal 304\n1. 4A 2. 46\n3. 4B  # the queens\nDone",
        "Solution: 4a,46,4b",
        ["4a", "46", "4b"],
    ],
)
def test_standard_notation_reads_alike_with_or_without_its_moves_home(line):
    assert moves(line) == "t4-c1 t4-f t4-t6 t4-c2"


RUN = typed("freecell", "t1: KS 9H 8S | t2: KH | t3: TS | stock: rest")


@pytest.mark.parametrize(
    ("line", "first", "space"),
    [("14", "KS", "9H 8S"), ("14v1", "KS 9H", "8S"), ("14 13", "KS", "8S")],
)
def test_the_longest_run_goes_to_a_space_unless_the_list_shows_otherwise(line, first, space):
    piles = played(line, RUN).position.tableau
    assert (" ".join(piles[0]), " ".join(piles[3])) == (first, space)


@pytest.mark.parametrize("line", ["13", "t1-t3/2", "9H onto TS"])
def test_a_run_goes_card_by_card_through_the_cells(line):
    assert moves(line, RUN) == "t1-c1 t1-t3 c1-t3"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4a 4b", "Step 2: '4b' could move A♠ or Q♦"),
        ("6a 6a", "Step 2, '6a': 6♥ cannot go to c1"),
        ("6a 6b 6x 8d", "'6x' is not a move in standard notation"),
        ("6C 8D", "'6C 8D' is not a move"),
        ("6a\nt6-c2", "'6a' (line 1)"),
        ("t6-c1\n86", "'86' (line 2)"),
        ("Move a card from stack 5 to freecell 1", "counted from 0 or 1"),
    ],
)
def test_what_is_doubtful_is_refused(line, message):
    with pytest.raises(dw.InputError, match=re.escape(message)):
        played(line)
