"""What holds along any line of play, in every game."""

import copy
import json
import pickle
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import devils_widget as dw

rule_sets = st.sampled_from(list(dw.GAMES.values()))


@st.composite
def games(draw):
    game = dw.Game(dw.deal(draw(rule_sets), draw(st.integers(1, 10**20 - 1))))
    chooser = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 250))):
        if moves := game.position.legal_moves():
            game.play(chooser.choice([move for move in moves if move.target == "f"] or moves))
    return game


@given(games())
def test_no_card_is_lost_or_doubled(game):
    expected = {r + s: game.start.rules.decks for r in "A23456789TJQK" for s in "CDHS"}
    while True:
        p = game.position
        piles = [*p.tableau, *p.foundations, p.reserve, p.stock, p.waste, *p.cells]
        assert Counter(card for pile in piles for card in pile) == expected
        if not game.undo():
            break


@given(games())
def test_undo_and_redo_retrace_the_game(game):
    moves, positions = game.moves, [game.start]
    for move in moves:
        positions.append(positions[-1].play(move))
    for move, before in zip(reversed(moves), reversed(positions[:-1]), strict=True):
        assert (game.undo(), game.position) == (move, before)
    for move, after in zip(moves, positions[1:], strict=True):
        assert (game.redo(), game.position) == (move, after)


@given(games())
def test_a_position_survives_each_of_its_forms(game):
    position = game.position
    for same in (
        dw.Position.parse(position.rules, str(position)),
        dw.Position.from_dict(position.rules, json.loads(json.dumps(position.to_dict()))),
        pickle.loads(pickle.dumps(position)),
        copy.deepcopy(position),
    ):
        assert same == position
        assert hash(same) == hash(position)
        assert str(same) == str(position)
        assert same.legal_moves() == position.legal_moves()


@given(games())
def test_a_move_has_no_objection_exactly_when_it_is_listed(game):
    position = game.position
    piles = [f"t{n}" for n in range(1, len(position.tableau) + 2)] + [
        "w",
        "r",
        "f",
        *(f"c{n}" for n in range(1, 6)),
    ]
    moves = [dw.Move(f"{a}-{b}/{size}") for a in piles for b in piles for size in (1, 2, 3, 4)]
    moves += ["draw", "redeal", *position.legal_moves()]
    assert {move for move in moves if position.why_not(move) is None} == {*position.legal_moves()}


WORDS = """t1: t5: t99: c1: cells: f: w: r: stock: base: redeals:
rest 4S 4S 5H KH [2C] [ - 5 0 unlimited : # x"""
junk = st.lists(st.sampled_from([*WORDS.split(), "\n", "\n", "\n"])).map(" ".join) | st.text()


@given(rule_sets, junk)
def test_text_is_read_or_refused_with_our_own_error(rules, text):
    try:
        position = dw.Position.parse(rules, text)
    except dw.PositionError:
        return
    assert dw.Position.parse(rules, str(position)) == position
