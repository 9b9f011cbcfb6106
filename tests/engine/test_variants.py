"""Reshaping the tableau with ``replace``, and naming the result."""

import pytest

import devils_widget as dw
from devils_widget.engine.catalogue import title, titles
from devils_widget.engine.variants import changes_between

FORTY, KLONDIKE, FREECELL = (dw.GAMES[key] for key in ("forty_devils", "klondike", "freecell"))


@pytest.mark.parametrize(
    ("rules", "changes", "cards", "face_down"),
    [
        (FORTY, {"piles": 11, "cards": 3, "face_down": 1}, [3] * 11, [1] * 11),
        (FORTY, {"decks": 1, "piles": 20, "cards": 2}, [2] * 20, [0] * 20),
        (KLONDIKE, {"piles": 8}, [1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 3, 4, 5, 6, 7]),
        (KLONDIKE, {"piles": 4, "face_down": 2}, [1, 2, 3, 4], [0, 1, 2, 2]),
        (KLONDIKE, {"cards": 3}, [3] * 7, [0, 1, 2, 2, 2, 2, 2]),
        (FREECELL, {"piles": 10}, [6, 6, 5, 5, 5, 5, 5, 5, 5, 5], [0] * 10),
    ],
)
def test_replace_reshapes_the_tableau(rules, changes, cards, face_down):
    changed = rules.replace(**changes)
    start = dw.deal(changed, 1)
    assert ([*map(len, start.tableau)], [*start.face_down]) == (cards, face_down)
    assert changes_between(rules, changed) == changes


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"piles": 0}, "piles must be"),
        ({"cards": "3"}, "cards must be"),
        ({"face_down": -1}, "face_down must be"),
        ({"face_down": 4}, "a top card is face up"),
        ({"cards": 11}, "needs 110 cards"),
        ({"cells": 11}, "cells must be"),
        ({"spaces": "kings"}, "'any', 'king'"),
        ({"pile": 3}, "piles"),
    ],
)
def test_a_senseless_change_says_why(changes, reason):
    with pytest.raises(dw.InputError, match=reason):
        FORTY.replace(**changes)


def test_turning_cards_face_up_deals_the_same_cards():
    assert dw.deal(KLONDIKE.replace(face_down=0), 5).tableau == dw.deal(KLONDIKE, 5).tableau


def test_variants_are_labelled_by_what_changed():
    mine = FORTY.replace(name="Mine", draw=2)
    assert title(FREECELL.replace(cells=2, piles=9)) == "FreeCell (cells=2, piles=9)"
    assert titles(mine, mine.replace(redeals=2), FORTY) == [
        "Mine (redeals=0)",
        "Mine (redeals=2)",
        "Forty Devils",
    ]
    assert titles(mine, mine.replace(piles=9)) == ["Mine (piles=10)", "Mine (piles=9)"]
    far = FORTY.replace(draw=2, wrap=True, cells=1)
    assert titles(far, far.replace(cells=2))[1] == "Forty Devils (changed rules, cells=2)"
    assert titles(mine, mine) == ["Mine [1]", "Mine [2]"]
