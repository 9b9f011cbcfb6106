"""Moves as beginners, spreadsheets and other programs write them."""

import json
import math
import pickle
import random
import re

import pytest

import devils_widget as dw
from devils_widget.base.files import naming
from devils_widget.engine.narration import describe
from devils_widget.history.move_list import read_moves

from ..positions import forty, typed

START = dw.deal("forty_devils", 10)  # t10 ends in AS 4C 5C, and t6 in 6C


def read(line, start=START):
    game = dw.Game(start)
    game.add_line(line)
    return game.line[1:]


def moves(line, start=START):
    return " ".join(node.move for node in read(line, start))


@pytest.mark.parametrize(
    "line",
    [
        "5C to 6C\n4c -> 5c\ndraw",
        "5♣ onto 6♣, 4♣\ufe0f on 5♣ and then draw a card.",
        "1.5C-6C 2.4C→5C 3.draw",
        "1 5C to 6C 2 4C to 5C 3 draw",
        "Put 5C from column 10 on column 6\nPut 4C from column 10 on column 6\ndraw",
        "Move 5C from pile 9 to pile 5\nMove a card from pile 9 to pile 5\nstock to waste",
        "Move the five of clubs onto the 6 of clubs.\nPlay 4C on column 6\nDraw from the stock",
        "5C (t10) -> 6C (t6)\n4C from t10 to t6\ndraw",
        "First, move the 5C onto the 6C. Then I moved 4C to 5C. Finally draw another card.",
        "Step 1 - 5C to 6C\nStep 2 - 4C: t10 -> t6\nStep 3 - draw",
        "Ann Lee\n25/12/2026\n> t10-t6\n> t10-t6\n> draw\nThe stock is not empty.",
        "sep=;\nmove\nt10-t6\nt10-t6\ndraw",
        "[('move', 't10', 't6'), ('move', 't10', 't6'), ('draw',)]",
        '{"best_line": [{"card": "5C", "onto": "6C"}, {"from_pile": "t10", "to_pile": "t6"},'
        ' {"type": "draw"}]}',
        "3\nt10-t6\nt10-t6\ndraw\n3\n12345",
        "1\nt10-t6\n2\nt10-t6\n3\ndraw",
        "57\nt10-t6\n58\nt10-t6\n59\ndraw",
        "t10 to t6\nmove t10-t6\ndraw",
        "5C to 6C\nt10-t6\ndraw",
        "5C to 6C (t10-t6)\nt10-t6 4C onto 5C\ndraw",
        "#1 t10-t6\n#2 t10-t6\n#3 draw",
        "#1 t10-t6 #2 t10-t6 #3 draw",
        "Found in 0.3s\n#1 t10-t6 #2 t10-t6 #3 1 draws\nTime: 2s",
        "#1 is my best line\nt10-t6 t10-t6 draw",
        "Solution: t10-t6 t10-t6 draw",
        "Best line (3 moves): t10-t6, t10-t6, draw",
        "Deal 10\n=======\nt10-t6\nt10-t6\ndraw\n\nDone in 3 moves.\nTime: 0.5 s\nSolved!",
        "[INFO] 2026-12-25 12:00:01 depth 3 -> 4\nBase card: 5H\n(c) Zoë Smith\nt10-t6 t10-t6 draw",
        '{"deal": 10, "moves": ["t10-t6", "t10-t6", "draw"], "won": false}',
        "moves = [\n  't10-t6',\n  't10-t6',\n  'draw',\n]",
        json.dumps(["5♣ onto 6♣", "4♣ onto 5♣", "draw"]),
        "('t10-t6', 't10-t6', 'draw')",
        "[(1, 't10-t6'), (2, 't10-t6'), (3, 'draw')]",
        "{1: 't10-t6', 2: 't10-t6', 3: 'draw'}",
        '{"Move 1": "t10-t6", "Move 2": "t10-t6", "Move 3": "draw"}',
        "[('t10', 't6'), ('4C', '5C'), 'draw']",
        "[Move('t10-t6'), Move(source='t10', target='t6', size=1), Move('draw')]",
        '[{"card": "5C", "from": 9, "to": 5}, {"from": 9, "to": 5}, {"move": "draw"}]',
        "card,from,to,score\n5C,10.0,6.0,NA\n4C,10.0,6.0,\ndraw,,,",
        [{"move": move, "score": math.nan} for move in ("t10-t6", "t10-t6", "draw")],
        "\x1b[32mt10-t6\x1b[0m\nt10-t6\ndraw\nCongratulations!",
        "from,to\nt10,t6\nt10,t6\nstock,waste",
        "-=-=-=-=-=-=-=-=-=-=-=-\n\nFoundations: H-0 C-0\n: 4C 5C\n\n====================\n\n"
        "Move a card from stack 9 to stack 5\n\n: 4C\nMove 1 cards from stack 9 to stack 5\ndraw\n"
        "This game is solveable.\nTotal number of states checked is 3.",
        ["5C to 6C", {"move": "t10-t6"}, "draw"],
        {"moves": ["t10-t6", "t10-t6", "draw"]},
    ],
)
def test_moves_read_alike_in_any_words(line):
    assert [(node.move, node.note, node.score) for node in read(line)] == [
        (move, None, None) for move in ("t10-t6", "t10-t6", "draw")
    ]


@pytest.mark.parametrize(
    "line",
    [
        '[{"move": "t10-t6", "score": 0.5, "note": "it\'s good"}, {"move": "draw", "score": 1}]',
        '{"Move": "t10-t6", "eval": 0.5, "comment": "it\'s good"}\n{"move": "draw", "score": 1}',
        str([{"step": 1, "move": "t10-t6", "score": 0.5, "note": "it's good"}, ("draw", 1)]),
        "[('t10-t6', np.float64(0.5), 'it\\'s good'), ('draw', 1, None)]",
        "(t10-t6, 0.5) # it's good\n(draw, 1)",
        "5C to 6C 0.5 (it's good)\ndraw [1]",
        "step,move,score,note\n1,t10-t6,0.5,it's good\n2,draw,1,\n",
        'My run\n\nNote;Move;Score\n"it\'s\ngood";t10-t6;0,5\n;draw;1\n;;\nDone in 2 moves.',
        "| Move | Score | Note |\n|---|---|---|\n| t10-t6 | 0.5 | it's good |\n| draw | 1 | |",
        "t10-t6\t0.5\tit's good\ndraw\t1",
    ],
)
def test_records_keep_their_notes_and_scores(line):
    assert [(node.move, node.note, node.score) for node in read(line)] == [
        ("t10-t6", "it's good", 0.5),
        ("draw", None, 1),
    ]


@pytest.mark.parametrize(
    ("line", "at", "message"),
    [
        ("10 6\n10 6\ndraw", 1, "t10-t6 if you count from 1, or t11-t7 if you count from 0"),
        ("10-6\n10-6\n10-1", 1, "counted from 0 or 1"),
        ("draw\n8-4\ndraw", 2, "counted from 0 or 1"),
        ("draw\n84\ndraw", 2, "is not a move"),
        ("draw\n106\ndraw", 2, "is not a move"),
        ("draw\n84 85 86\ndraw", 2, "is not a move"),
        ("draw\n8 4 3 2 5 1", 2, "counted from 0 or 1"),
        ("draw\ndraw\n8", 3, "is not a move"),
        ("draw 8-4", 1, "counted from 0 or 1"),
        ("draw\n2. 8 -> 4", 2, "counted from 0 or 1"),
        ("draw\n(8, 4)", 2, "counted from 0 or 1"),
        ("[[9, 5], [9, 5]]", 1, "counted from 0 or 1"),
        ("Solution: 10 6\ndraw", 1, "counted from 0 or 1"),
        ("Move from column 10 to column 6\ndraw", 1, "counted from 0 or 1"),
        ("card,from,to\n5C,ten,six\ndraw,,", 2, "is not a move"),
        ("card,from,to\ndraw,,\nfive,10,6", 3, "is not a move"),
        ("from,to\n10,6", 2, "counted from 0 or 1"),
        ("5C ot 6C\ndraw", 1, "is not a move"),
        ("(5C to 6X, 0.5)\n(draw, 1.5)", 1, "is not a move"),
        ("Move 1: raw\nMove 2: draw", 1, "is not a move"),
        ("| move | note |\n| draw | a b |\n| t10t6 | c d |", 3, "is not a move"),
        ("(drwa, 0.5)\n(draw, 1.5)", 1, "is not a move"),
        ("step,move,note\n1,5C ot 6C,very good\n2,draw,", 2, "is not a move"),
        ("5C 6C\ndraw", 1, "is not a move"),
        ("Shift the 5C over to the 6C\ndraw", 1, "is not a move"),
        ("draw\nFlip a card", 2, "is not a move"),
        ("draw\nput the five on the six", 2, "is not a move"),
        ("draw\nwaste foundation", 2, "is not a move"),
        ("draw\ndarw again", 2, "is not a move"),
        ("1. draw\n2. shift it left", 2, "is not a move"),
        ("1. shift it left\n2. draw", 1, "is not a move"),
        ("note,move\nfine,draw\nrather good,pass", 3, "'pass'"),
        ("draw\nsame again", 2, "is not a move"),
        ("draw\nAce up", 2, "is not a move"),
        ("draw\nmove(9, 5)", 2, "is not a move"),
        ("draw\nfrom=9 to=5", 2, "is not a move"),
        ("Click the stock\ndraw", 1, "is not a move"),
        ("♣5 to ♣6\ndraw", 1, "is not a move"),
        ("9,5,1\ndraw", 1, "counted from 0 or 1"),
        ("9:5\ndraw", 1, "is not a move"),
        ("w f\ndraw", 1, "is not a move"),
        ("five on six\ndraw", 1, "is not a move"),
        ("freecell 3D\ndraw", 1, "is not a move"),
        ("84\ndraw", 1, "is not a move"),
        ("draw\n(x3)", 2, "is not a move"),
        ("draw\ndeal 3", 2, "is not a move"),
        ("draw\noops: draw", 2, "'oops'"),
        ("{ from: 't10', to: 't6' }\ndraw", 1, "lacks quotes"),
        ('[\n{"move": "draw"},\n{"move": "draw"}\n{"move": "draw"}\n]', 3, "is damaged"),
        ('move,note\ndraw,"a\ndraw,b', 2, "a quote that is out of place"),
        ("move,note\ndraw,a,b", 2, "has no heading"),
        ("draw\nundo", 2, "is not a move"),
        ("draw\nand some more\ndraw", 2, "is not a move"),
        ("#1 draw\n#2 drwa", 2, "'drwa'"),
        ("draw,0.5,drwa", 1, "'drwa'"),
        ("\nNo solution was found.", 2, "'No'"),
        ("# nothing here", 1, "is not a move"),
        ("38", 1, "is not a move"),
        ('[\n{"move": "draw"},\n{"mvoe": "draw"}\n]', 3, "has no move"),
        ('[\n"draw",\n"oops"\n]', 3, "'oops'"),
        ('draw\n{"move": "draw"', 2, "cut short"),
        ('{"result": "lost", "nodes": 5}', 1, "is not a move"),
        ("move,score\ndraw,high", 2, "'high' (line 2) is not a number"),
        (json.dumps(dw.Game(START).to_dict()), 1, "Game.load"),
        ("draw\n9C to 6C", 2, "9♣"),
        ("5C to KD", 1, "K♦"),
        ("5C from column 3 to column 6", 1, "No 5♣ is in sight on t3"),
        ("5C to a space", 1, "There is no space"),
        ("5C home", 1, "5♣ cannot go to a foundation"),
        ("4C onto 5C t10-t6", 1, "Here that is '5♣ onto 6♣', not '4C onto 5C'"),
        ("Draw 5C", 1, "not 5♣"),
    ],
)
def test_what_could_be_a_move_is_refused_with_its_line(line, at, message):
    with pytest.raises(dw.InputError, match=re.escape(message)) as caught:
        read(line)
    assert caught.value.line == at


@pytest.mark.parametrize("line", ["", " \n", "[]", [], '{"moves": []}'])
def test_an_empty_list_is_fine(line):
    assert read(line) == []


@pytest.mark.parametrize(
    "line",
    [
        "draw x3",
        "draw 3 times",
        "3 draws",
        "3x draw",
        "draw twice draw",
        "draw (x3)",
        "draw [three times]",
        "Draw 3 cards",
        "Deal from stock\nDeal from stock\ndraw",
        '[{"move": "draw", "count": 3}]',
        "move,repeat\ndraw,3",
    ],
)
def test_draws_can_be_counted(line):
    assert moves(line) == "draw draw draw"


@pytest.mark.parametrize("line", ["draw 3", "t10-t6 4\nDraw 3.", "draw,3", "3 draw"])
def test_a_bare_number_beside_a_draw_is_refused_with_its_three_meanings(line):
    with pytest.raises(
        dw.NotationError, match=r"'draw x3' for 3 .* 'draw' for one .* 'draw \[3\]'"
    ):
        read(line)


@pytest.mark.parametrize("line", ["draw 3 cards", '{"move": "draw", "count": 3}'])
def test_a_count_of_cards_is_refused_where_a_draw_turns_several(line):
    with pytest.raises(dw.NotationError, match="'draw x3'"):
        read(line, dw.deal("klondike", 1))


RUN = typed("josephine", "t1: QH JH | t2: KH")


@pytest.mark.parametrize(
    "line",
    [
        "t1-t2 /2",
        "t1-t2/ 2",
        "t1 to t2/2",
        "t1-t2 (2 cards)",
        "Move 2 cards from t1 to t2",
        '{"move": "t1-t2", "count": 2}',
        '{"from": "t1", "to": "t2", "numCards": 2}',
        '{"move": "t1-t2", "cards": ["QH", "JH"]}',
        "move,cards\nt1-t2,2",
        '#,move,count\n# one, and a quote: ,"\n1,t1-t2,2',
        "('t1', 't2', 2)",
    ],
)
def test_a_count_of_cards_is_obeyed(line):
    assert moves(line, RUN) == "t1-t2/2"


@pytest.mark.parametrize("line", ["t1-t2", "t1 to t2", "t1-t2 2", '{"from": "t1", "to": "t2"}'])
def test_a_refusal_shows_the_count_that_would_be_legal(line):
    with pytest.raises(dw.IllegalMoveError, match="With 2 cards it is legal: t1-t2/2"):
        read(line, RUN)


@pytest.mark.parametrize(
    "line",
    [
        "t10-t6 x2",
        "t10-t6 (2)",
        "t10-t6 (undone)",
        "t10-t6 {then undo}",
        "t10-t6 [count=2]",
        "t10-t6, twice",
        "t10-t6 (draw)",
        "draw (x2, to reach the ace)",
        'draw {"move": "draw"}',
        '{"move": "t10-t6", "undo": true}',
        '{"move": "t10-t6", "status": "undone"}',
        '{"move": "t10-t6", "legal": false}',
        '{"move": "t10-t6", "times": 2}',
        '{"move": "t10-t6", "then": ["draw"]}',
        '{"move": "draw", "args": {"count": 2}}',
        '{"action": "undo", "from": "t10", "to": "t6"}',
        '{"moves": ["draw"], "repeat": 2}',
        "move,undo\nt10-t6,yes",
        [("draw", "x3")],
        "draw (until the 5H shows)",
        "draw (a few times)",
        "t10-t6 (a mistake, taken back)",
        "t10-t6 {ignore this}",
        '{"move": "t10-t6", "deleted": true}',
        '{"move": "t10-t6", "op": "pop"}',
        '{"move": "t10-t6", "executed": false}',
    ],
)
def test_a_move_that_something_beside_it_could_change_is_not_played(line):
    reading = read_moves(START, line)
    assert (reading.steps, "could change the move" in str(reading.fault)) == ([], True)


def test_keys_that_cannot_change_a_move_are_passed_over():
    line = '{"n": 4, "move": "draw", "undo": false, "node_count": 3, "cards_home": 2, "count": 1}'
    assert moves(line) == "draw"
    assert read_moves(START, line).passed_over.endswith("'node_count' and the field 'cards_home'.")


@pytest.mark.parametrize(
    "line", ["Start by drawing\nt10-t6", "- move: draw\n  count: 3", "ignore: t10-t6"]
)
def test_a_title_or_a_remark_that_could_change_the_moves_is_refused(line):
    assert read_moves(START, line).fault


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("5C ot 6C", "ot"),
        ("Move 5C from colum 10 to column 6", "colum"),
        ("Put 5C on teh 6C", "teh"),
        ("draw, 5C to 6X, draw", "6X"),
        ("move,note\n5C ot 6C,good", "ot"),
        ("t10-t6\nundo: t10-t6", "undo"),
    ],
)
def test_an_error_blames_the_word_that_is_wrong(line, word):
    with pytest.raises(dw.NotationError, match=rf"^Step \d: '{word}'"):
        read(line)


@pytest.mark.parametrize("line", ["move,score", "My run\nfrom;to\n;\n", "| move |\n|---|", "move"])
def test_headings_with_no_rows_are_named(line):
    with pytest.raises(dw.NotationError, match="is a row of headings, and no row of moves follows"):
        read(line)


def test_the_lines_that_were_passed_over_are_named_and_comments_are_not():
    reading = read_moves(START, "Deal 10\n# mine\n\ndraw\n-----\nDone in 1 move.")
    assert reading.passed_over == (
        "Passed over as holding no move: line 1 ('Deal 10') and line 6 ('Done in 1 move.')."
    )


def test_twins_that_differ_in_effect_are_named():
    with pytest.raises(dw.NotationError, match="could be t1-t3 or t2-t3"):
        read("8H to 9H", forty("t1: 2C 8H | t2: 8H | t3: 9H"))


def test_twins_and_spaces_that_make_no_difference_need_no_choice():
    start = forty("t1: 2C 8H | t2: 9H | t3: 9H | t4: AS | t5: 2S")
    line = "8H to 9H, 8H to an empty column, AS home, 2S onto AS"
    assert moves(line, start) == "t1-t2 t2-t6 t4-f t5-f"


def test_a_run_is_named_by_its_lowest_card():
    assert moves("9H on TH", typed("josephine", "t1: 2C 9H 8H 7H | t2: TH")) == "t1-t2/3"


def test_a_refusal_gives_no_hidden_card_away():
    start = typed("number_ten", "t1: [9H] 2C | t2: TS")
    for card in ("9H", "9D"):
        with pytest.raises(dw.IllegalMoveError, match="is in sight"):
            read(f"{card} to TS", start)


@pytest.mark.parametrize("gap", [" ", "\t", "\n"])
@pytest.mark.parametrize("rules", ["demons_and_thieves", "canfield", "rank_and_file"])
def test_rows_copied_from_the_sidebar_read_back(rules, gap):
    start = position = dw.deal(rules, 2)
    played, rows, choose = [], ["Start"], random.Random(1).choice
    while len(played) < 250 and position.legal_moves():
        played.append(move := choose(position.legal_moves()))
        rows.append(gap.join([str(len(played)), describe(position, move), *[move] * ("-" in move)]))
        position = position.play(move)
    assert moves("\n".join(rows), start) == " ".join(played)


def test_the_sidebars_folded_draws_and_long_runs_read_back():
    start = typed("josephine", "t1: 9H 8H 7H 6H | t2: TH | stock: rest 2C 3C 4C")
    assert moves("9♥ … 6♥ onto 10♥\n4\nDraw 2♣\n3 draws", start) == "t1-t2/4 draw draw draw"


@pytest.mark.parametrize(
    ("line", "at"), [("draw\n\nt1-t1", 3), ("draw oops", 1), (["draw", "oops"], None)]
)
def test_an_error_carries_its_step_line_and_position(line, at):
    with pytest.raises(dw.InputError) as caught, naming("answer.txt"):
        read(line)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.step, error.line, error.position) == (2, at, START.play("draw"))
    assert str(error).startswith("answer.txt: Step 2")


def test_a_grade_carries_the_error():
    exercise = dw.Exercise(forty("t1: 8H | t2: 9H"), goal="empty t1", answer="8H to 9H")
    error = exercise.check("draw\n8H home").error
    assert (error.step, error.line, error.position) == (2, 2, exercise.position.play("draw"))
