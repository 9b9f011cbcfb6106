import random
from contextlib import suppress
from itertools import permutations

import pytest

import devils_widget as dw
from devils_widget.engine.single_rules import (
    TOPICS,
    allows_all,
    followed_by,
    moves_in_common,
    with_rule,
)
from devils_widget.engine.transplant import under

from ..positions import forty

FORTY, DEMONS = dw.GAMES["forty_devils"], dw.GAMES["demons_and_thieves"]
CHOICES = {
    "build": ["suit", "alternate", "other_suit", "any"],
    "groups": ["single", "whole", "run"],
    "face_down": [0, 1],
    "wrap": [False, True],
    "build_on_base": [False, True],
    "base": [1, 5],
    "foundation_build": ["suit", "alternate"],
    "reserve_fills_spaces": [False, True],
    "draw": [1, 3],
    "redeals": [0, 1, None],
    "strict_draw": [False, True],
    "spaces": ["king", "any"],
    "cells": [0, 1],
    "take_back": [False, True],
    "deal_order": ["tableau_first", "tableau_last"],
}


def random_line(position, chooser):
    line = []
    while len(line) < 90 and (moves := position.legal_moves()):
        line.append(chooser.choice(moves))
        position = position.play_unchecked(line[-1])
    return line


def test_rules_that_allow_all_follow_every_random_line_of_the_others():
    chooser, small = random.Random(1), FORTY.replace(decks=1, piles=12, cards=2, reserve=3)
    checked = 0
    while checked < 150:
        values = {name: chooser.choice(its) for name, its in CHOICES.items()}
        changes = {name: chooser.choice(CHOICES[name]) for name in chooser.sample([*CHOICES], 2)}
        try:
            narrow, wide = small.replace(**values), small.replace(**values | changes)
        except dw.InputError:  # cards are taken back only from foundations in suit
            continue
        if wide != narrow and allows_all(wide, narrow):
            checked += 1
            line = random_line(start := dw.deal(narrow, checked), chooser)
            assert moves_in_common(dw.deal(wide, checked), start, line) == len(line), (wide, narrow)


@pytest.mark.parametrize(
    ("change", "is_wider", "is_narrower"),
    [
        ({"groups": "run", "wrap": True, "redeals": None, "cells": 1}, True, False),
        ({"build": "any"}, True, False),
        ({"take_back": True}, True, False),
        ({"strict_draw": True, "face_down": 2, "spaces": "king"}, False, True),
        ({"build": "alternate"}, False, False),
        ({"draw": 3}, False, False),
        ({"piles": 11}, False, False),
        ({"wrap": True, "strict_draw": True}, False, False),
    ],
)
def test_which_changes_only_allow_more_or_only_less(change, is_wider, is_narrower):
    changed = FORTY.replace(**change)
    assert (allows_all(changed, FORTY), allows_all(FORTY, changed)) == (is_wider, is_narrower)


def test_the_topics_one_after_another_lead_from_any_game_to_any_other():
    for a, b in random.Random(1).sample([*permutations(dw.GAMES.values(), 2)], 60):
        rules = a
        for topic in TOPICS * 3:  # a rule may have to wait for another
            with suppress(dw.InputError):
                rules = with_rule(rules, topic, b)
        assert rules.replace(deal_order=b.deal_order) == b


def test_a_rule_of_the_piles_is_fitted_to_another_number_of_them():
    builds = [pile.build for pile in with_rule(FORTY, "Building", DEMONS).tableau]
    assert builds == ["alternate"] * 4 + ["suit"] * 6
    assert with_rule(FORTY, "Face-down cards", dw.GAMES["klondike"]) == FORTY.replace(face_down=3)


def test_taking_back_is_a_single_rule_that_allows_more_under_a_strict_draw_too():
    strict = FORTY.replace(strict_draw=True)
    wide = with_rule(strict, "Foundations", FORTY.replace(take_back=True))
    assert (wide.take_back, allows_all(wide, strict), allows_all(strict, wide)) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(("last_pile", "shared"), [("", ["t1-t10", "t1-t2", "t10-t2"]), ("KS", [])])
def test_a_run_needs_its_rule_only_where_there_is_no_room_to_take_it_apart(last_pile, shared):
    others = " | ".join(
        f"t{n}: {card}" for n, card in enumerate(["QC", "QD", "QS", "QH", "4C", "4D", "4S"], 3)
    )
    ours = forty(f"t1: AS 9H 8H | t2: TH | {others} | t10: {last_pile}")
    line = [*map(dw.Move, ["t1-t2/2", "t1-f"])]
    found = followed_by(ours, under(FORTY.replace(groups="run"), ours), line)
    assert found == (([*shared, "t1-f"], []) if shared else ([], line))
