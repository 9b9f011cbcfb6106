"""Hints."""

import random
import re

import pytest

import devils_widget as dw

from ..positions import BLOCKED, SHUTTLING, forty
from .endgames import EVERY_GAME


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
def test_a_hint_is_the_same_however_the_hidden_cards_lie(name, forget):
    position, chooser = dw.deal(name, 3), random.Random(name)
    for _ in range(40):
        forget()
        hint = dw.hint(position)
        forget()
        assert dw.hint(reshuffled(position, chooser)) == hint
        if hint is None:
            break
        position = position.play(hint.move)
    assert len(position.stock) <= position.rules.stock_size - 5


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_GAME)
def test_following_hints_never_loops(name):
    for number in (1, 2):
        position, seen = dw.deal(name, number), set()
        while hint := dw.hint(position):
            assert position not in seen
            seen.add(position)
            position = position.play(hint.move)
        assert not position.stock
        assert not any(move.target == "f" for move in position.legal_moves())


def test_a_hint_says_why():
    assert dw.hint(forty("t1: 5C AH")).reason == "A♥ to foundation: it uncovers 5♣."
    assert dw.hint(forty(BLOCKED.replace("4C 4C", "") + "stock: 4C 4C")).move == "draw"
    assert dw.hint(forty(SHUTTLING)) is dw.hint(forty("f: rest")) is None


def test_hints_win_freecell_and_say_what_the_cells_are_for():
    position, reasons = dw.deal("freecell", 1), []
    while hint := dw.hint(position):
        reasons.append(hint.reason)
        position = position.play(hint.move)
    assert position.is_won
    assert any("it frees a cell" in reason for reason in reasons)
    assert any(re.search("to a cell: step 1 of . in moving the run", reason) for reason in reasons)


def test_peeking_is_labelled_and_wins():
    position = dw.deal("demons_and_thieves", 2)
    while hint := dw.hint(position, peek=True):
        assert hint.peeked
        assert hint.reason.startswith("Seeing the hidden cards")
        position = position.play(hint.move)
    assert position.is_won


def test_a_seen_gets_the_hint_of_its_position(forget):
    position = dw.deal("rank_and_file", 1)
    for _ in range(15):
        forget()
        hint = dw.hint(dw.Seen.parse(position.rules, str(position.seen())))
        forget()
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


def test_no_run_is_shuttled_between_twins_to_suit_an_imagined_card(forget):
    position = dw.deal("rank_and_file", 5)
    for _ in range(20):
        hint = dw.hint(position)
        assert not re.fullmatch(r".* onto (\S+): it uncovers \1\.", hint.reason)
        position = position.play(hint.move)
