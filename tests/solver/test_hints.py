"""Hints."""

import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw

from ..positions import BLOCKED, SHUTTLING, forty, typed
from .endgames import random_endgame, small_rules


def reshuffled(position, chooser):
    data = position.to_dict()
    spots = [(data["reserve"], i) for i in range(len(position.reserve) - 1)]
    spots += [
        (p, i) for p, n in zip(data["tableau"], position.face_down, strict=True) for i in range(n)
    ]
    if position.redeals_left == position.rules.redeals:
        spots += [(data["stock"], i) for i in range(len(position.stock))]
    cards = chooser.sample([pile[i] for pile, i in spots], len(spots))
    for (pile, i), card in zip(spots, cards, strict=True):
        pile[i] = card
    return dw.Position.from_dict(position.rules, data)


@pytest.mark.parametrize(
    "name", ["forty_devils", "demons_and_thieves", "rank_and_file", "canfield", "klondike"]
)
def test_a_hint_is_the_same_however_the_hidden_cards_lie(name):
    position, chooser = dw.deal(name, 3), random.Random(name)
    for _ in range(40):
        hint = dw.hint(position)
        assert dw.hint(reshuffled(position, chooser)) == hint
        if hint is None:
            break
        position = position.play(hint.move)
    assert len(position.stock) <= position.rules.stock_size - 5


def followed(start, remembers):
    """To its end, by the hints. A player who remembers tells them that the stock has been seen."""
    game, met, reasons = dw.Game(start), set(), []
    while hint := dw.hint(view := game.seen() if remembers else game.position):
        assert view not in met, str(start)
        met.add(view)
        game.play(hint.move)
        reasons.append(hint.reason)
    return game, reasons


@pytest.mark.slow
@pytest.mark.parametrize("name", ["forty_devils_strict", "rank_and_file", "klondike", "canfield"])
def test_following_hints_ends_and_leaves_nothing_that_could_go_home(name):
    end = followed(dw.deal(name, 1), remembers=False)[0].position
    assert not end.stock
    assert not any(move.target == "f" for move in end.legal_moves())


@pytest.mark.slow
@settings(max_examples=100)
@given(small_rules(), st.integers(0, 2**32), st.booleans())
def test_following_hints_never_loops_under_any_rules(rules, seed, remembers):
    chooser = random.Random(seed)
    followed(random_endgame(rules, chooser, chooser.randint(8, 24)), remembers)


def test_a_hint_owes_nothing_to_those_that_were_asked_for_before():
    game, reasons = followed(dw.deal("klondike", 3), remembers=True)
    for depth in reversed(range(0, len(reasons), 3)):
        move = game.line[depth + 1].move
        game.goto(depth)
        assert dw.hint(game.seen()) == dw.Hint(move, reasons[depth])


def test_no_sentence_is_said_twice_running():
    _, reasons = followed(dw.deal("forty_devils", 5), remembers=True)
    assert len(reasons) > 64
    assert [first for first, second in pairwise(reasons) if first == second] == []


def test_a_stock_that_has_been_seen_is_turned_to_the_card_that_is_wanted():
    rules = dw.GAMES["klondike"].replace(piles=2)
    text = "t1: KH QH JH TH 7H 9H | t2: [TS] 8H | waste: 9S JS 7S QS KS 8S | f: rest"
    game = dw.Game(typed(rules, text))
    game.play("redeal")
    assert re.search("7♠ comes up next|8♠ comes up in 2 turns", dw.hint(game.seen()).reason)
    assert "comes up" not in dw.hint(game.position).reason


def test_a_hint_says_why():
    assert dw.hint(forty("t1: 5C AH")).reason == "A♥ to foundation: it uncovers 5♣."
    assert dw.hint(forty(BLOCKED.replace("4C 4C", "") + "stock: 4C 4C")).move == "draw"
    assert dw.hint(forty(SHUTTLING)) is dw.hint(forty("f: rest")) is None


def test_hints_win_freecell_and_say_what_the_cells_are_for():
    game, reasons = followed(dw.deal("freecell", 1), remembers=True)
    assert game.position.is_won
    assert any("it frees a cell" in reason for reason in reasons)
    assert all(reason.endswith("It leads to a win.") for reason in reasons)


def test_peeking_is_labelled_and_wins():
    position = dw.deal("demons_and_thieves", 2)
    while hint := dw.hint(position, peek=True):
        assert hint.peeked
        assert hint.reason.startswith("Seeing the hidden cards")
        position = position.play(hint.move)
    assert position.is_won


def test_a_seen_gets_the_hint_of_its_position():
    position = dw.deal("rank_and_file", 1)
    for _ in range(15):
        hint = dw.hint(dw.Seen.parse(position.rules, str(position.seen())))
        assert dw.hint(position) == hint
        position = position.play(hint.move)


def test_a_win_is_promised_only_if_the_seen_hides_nothing():
    text = "base: A\nt1: KS\nstock: {}\nf: rest"
    known = dw.Seen.parse("canfield", text.format("QS KH QH"))
    assert "leads to a win" in dw.hint(known).reason
    assert dw.hint(known, peek=True).peeked
    unknown = dw.Seen.hiding(known.imagined(), [("stock", index) for index in range(3)])
    assert "win" not in dw.hint(unknown).reason
    with pytest.raises(dw.InputError, match="needs a Position"):
        dw.hint(unknown, peek=True)
    with pytest.raises(dw.InputError, match="takes a Position or a Seen"):
        dw.hint("forty_devils")


def test_no_run_is_shuttled_between_twins_to_suit_an_imagined_card():
    position = dw.deal("rank_and_file", 5)
    for _ in range(20):
        hint = dw.hint(position)
        assert not re.fullmatch(r".* onto (\S+): it uncovers \1\.", hint.reason)
        position = position.play(hint.move)
