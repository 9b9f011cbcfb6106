"""Why a position is lost: each claim, against exhaustive search with the engine alone."""

import copy
import pickle
import random
import re
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

import devils_widget as dw
from devils_widget.engine.piles import cards_home, foundation_for, named_piles
from devils_widget.solver.why import Evidence

from ..positions import typed
from .endgames import FORTY, SMALL_GAMES, narrowed, random_endgame
from .runs import by_stages
from .test_waste_bound import SMALL, with_a_deep_waste


@pytest.fixture(scope="module")
def lost():
    solutions = (dw.solve(dw.deal(FORTY, number), nodes=40_000) for number in range(1, 50))
    return next(each for each in solutions if each.verdict == "unwinnable")


def reachable(start):
    seen, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        yield here
        fresh = {here.play(move) for move in here.legal_moves()} - seen
        seen |= fresh
        waiting += fresh


def why_by_proof(position):
    """A hunt decides most small endgames first, and it has no waste test."""
    run = by_stages(position)
    evidence = Evidence(position, run.attempt.moves, run.attempt.tested_waste)
    return run.verdict == "unwinnable" and evidence.why()


def with_piles(position, count):
    more = count - len(position.tableau)
    rules = position.rules
    rules = rules.replace(
        tableau=rules.tableau + (replace(rules.tableau[0], cards=0, face_down=0),) * more,
        strict_draw=False,
    )
    return replace(
        position,
        rules=rules,
        tableau=position.tableau + ((),) * more,
        face_down=position.face_down + (0,) * more,
    )


def check_dead_by(start, why, claims):
    # Every card of the waste has gone once it is empty, so one look at each position is enough.
    most_stock = max(len(start.stock) - why.dead_by * start.rules.draw, 0)
    assert all(each.waste for each in reachable(start) if len(each.stock) <= most_stock)
    claims["dead by"] += 1
    claims["dead early"] += most_stock > 0


def check_blocks(why, claims):
    board, piles = why.position, dict(named_piles(why.position))
    blockers = [(name, index) for name, index, role in why.cards if role == "blocks"]
    for name, index, _ in why.cards:
        assert piles[name][index].label in " ".join(why.blocks)
    for words in why.blocks:
        if "could go home" in words:
            named = re.split("covers|buries", words)[-1]
            cards = {card for pile in piles.values() for card in pile if card.label in named}
            assert cards
            assert all(foundation_for(board, card) is not None for card in cards)
        if "never be on top" in words:
            assert not any(each.waste[-1] in cards for each in reachable(board) if each.waste)
            claims["passed over"] += 1
        if not re.match(r"\S+ (cannot|can never|has|covers|in the)", words) or words[:2] == "It":
            continue
        name, index = blockers.pop(0)
        assert words.startswith(piles[name][index].label)
        if count := re.search(r"at least (\d+) piles", words):
            roomier = reachable(with_piles(board, int(count[1]) - 1))
            if floor := re.search(r"stock has (\d+) card", words):
                assert all(len(p.waste) > index for p in roomier if len(p.stock) >= int(floor[1]))
                assert all(each.waste for each in reachable(board))
            else:
                assert all(len(each.waste) > index for each in roomier)
            claims["piles"] += 1
            claims["two piles short"] += int(count[1]) > len(board.tableau) + 1
        elif "can never move" in words:
            kept = piles[name][: index + 1]
            assert all(dict(named_piles(p))[name][: index + 1] == kept for p in reachable(board))
            claims["never moves"] += 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["two piles", "runs", "strict, draw three", "three decks"])
def test_what_the_waste_test_is_said_to_show_is_true(name):
    chooser, claims = random.Random(name), Counter()
    for _ in range(120):
        data = with_a_deep_waste(SMALL[name], chooser).to_dict()
        data["stock"] += [data["waste"].pop() for _ in range(len(data["waste"]) // 3)]
        start = dw.Position.from_dict(SMALL[name], data)
        if why := why_by_proof(start):
            assert reduce(dw.Position.play, why.moves, start) == why.position
            check_blocks(why, claims)
            if why.dead_by:
                check_dead_by(start, why, claims)
    assert min(claims["dead by"], claims["piles"]) >= 3, claims


@pytest.mark.slow
def test_what_is_said_of_a_last_board_is_true_under_other_rules():
    chooser, claims = random.Random(1), Counter()
    for rules in list(SMALL_GAMES.values()) * 12:
        start = random_endgame(rules, chooser, chooser.randint(10, 16))
        solution = dw.solve(start, nodes=10**5)
        assert (solution.why is None) == (solution.verdict != "unwinnable")
        if why := solution.why:
            assert why.blocks
            assert reduce(dw.Position.play, solution.furthest, start) == why.position
            most = max(map(cards_home, reachable(start)))
            assert f"gets {most} of" in why.summary  # since no waste test ended a line
            check_blocks(why, claims)
    assert min(claims["never moves"], claims["passed over"], claims["piles"]) >= 2, claims


def test_the_example_of_the_waste_test_is_explained():
    rules = narrowed(FORTY, [0, 1], decks=1)
    why = dw.solve(typed(rules, "t1: QS | t2: KH | waste: JS QH KS | f: rest")).why
    assert why.blocks[:2] == [
        "K♠ cannot be dug out: that needs at least 3 piles, and there are 2.",
        "It buries J♠ and Q♥, which could go home.",
    ]
    assert why.cards == [("w", 2, "blocks"), ("w", 0, "blocked"), ("w", 1, "blocked")]


def test_a_lost_deal_ends_with_the_draw_that_kills_it(lost):
    why = lost.why
    assert f"dead by draw {why.dead_by}:" in why.summary
    assert (why.moves.count("draw"), why.moves[-1]) == (why.dead_by, "draw")
    assert why.moves == lost.furthest
    assert "dug out" in why.blocks[0]


def test_it_prints_and_draws_itself(lost):
    text, page = str(lost.why), lost.why._repr_html_()
    assert all(words in text and words in page for words in (lost.why.summary, *lost.why.blocks))
    assert str(lost.why.position).rstrip() in text
    assert 'alt="The waste, from bottom to top"' in page


def test_threads_explain_a_loss_as_well(lost):
    raced = dw.solve(lost.position, seconds=60, workers=2, progress=False)
    assert raced.why.dead_by == lost.why.dead_by


def test_an_unknown_has_a_furthest_line_that_only_grows_with_the_work(hard):
    solutions = [dw.solve(hard, nodes=nodes) for nodes in (1, 100, 3000, 50_000)]
    homes = [cards_home(reduce(dw.Position.play, each.furthest, hard)) for each in solutions]
    assert homes == sorted(homes)
    assert homes[0] < homes[-1]
    assert all(each.why is None for each in solutions)


def test_a_win_has_neither():
    solution = dw.solve(typed(FORTY, "t1: KS | f: rest"))
    assert (solution.why, solution.furthest) == (None, [])


def test_a_solution_is_still_built_compared_and_pickled_as_it_was(lost):
    by_hand = dw.Solution(lost.position, "unwinnable", [], lost.nodes, lost.seconds, None)
    assert by_hand == lost
    assert (by_hand.why, by_hand.furthest) == (None, [])
    unasked = replace(lost)
    assert b"compiled" not in pickle.dumps(unasked)
    assert pickle.loads(pickle.dumps(unasked)).why == copy.deepcopy(unasked).why == lost.why
    del vars(by_hand)["_evidence"], vars(by_hand)["why"]  # as an older release pickled it
    assert pickle.loads(pickle.dumps(by_hand)).why is None
