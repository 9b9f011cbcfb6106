import json

import pytest

import devils_widget as dw
from devils_widget.history.pasted import PastedMoves, read_pasted
from devils_widget.table.downloads import download

BOARD = dw.deal("forty_devils", 10)
RULES = [
    dw.GAMES["canfield"],
    dw.GAMES["forty_devils_strict"],
    dw.GAMES["canfield"].replace(draw=1, redeals=2),
    dw.GAMES["maria"].replace(build="any", wrap=True),
]


def played(rules):
    game = dw.Game(dw.deal(rules, 5))
    game.play(game.position.legal_moves()[0])
    return game


@pytest.mark.parametrize("rules", RULES, ids=range(len(RULES)))
def test_all_that_the_table_copies_can_be_pasted_on_another_game(rules):
    game = played(rules)
    assert read_pasted(download(game, "game")[1], BOARD).to_dict() == game.to_dict()
    assert read_pasted(download(game, "position")[1], BOARD).position == game.position
    assert read_pasted(f"Look: {game.position.code}", BOARD).position == game.position
    moves = download(game, "moves")[1]
    assert read_pasted(moves, BOARD) == PastedMoves(moves, game.start, is_from_start=True)


def test_a_fresh_deal_keeps_its_number():
    game = dw.Game(dw.deal("canfield", 5))
    for kind in ("position", "moves"):
        assert read_pasted(download(game, kind)[1], BOARD).start.number == 5


@pytest.mark.parametrize("text", [f"Stuck, any ideas?\n{BOARD}", json.dumps(BOARD.to_dict())])
def test_a_position_with_no_heading_has_the_rules_of_the_board(text):
    board = dw.deal("josephine", 1)
    pasted = read_pasted(text, board).position
    assert (pasted.rules, pasted.tableau) == (board.rules, BOARD.tableau)


@pytest.mark.parametrize("text", ["t10-t6", "My idea, deal 7\n1: 5C to 6C", '{"moves": ["draw"]}'])
def test_moves_with_no_heading_go_on_from_the_cursor(text):
    assert read_pasted(text, BOARD) == PastedMoves(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "nothing to paste"),
        ("t1: 4S 4S 4S", "one 4S too many"),
        (BOARD.code[:-3], "cut short"),
        ("# Canfield\n1. draw", "name no deal"),
        ("# Canfield, deal 5, after move 3", "no piles"),
        ("# Canfield (changed rules), deal 5\n1. draw", "does not say which"),
        ('{"format": "devils-widget game", "version": 1', "cut short"),
    ],
)
def test_what_cannot_be_used_is_refused(text, message):
    with pytest.raises(dw.InputError, match=message):
        read_pasted(text, BOARD)
