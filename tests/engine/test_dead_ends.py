import random
from dataclasses import replace

import pytest

import devils_widget as dw
from devils_widget.engine.dead_ends import only_pointless_moves

from ..positions import SHUTTLING, forty, typed


def test_a_card_shuttling_between_twins_is_pointless():
    assert only_pointless_moves(forty(SHUTTLING))


def test_a_shuttle_that_frees_a_card_is_not_pointless():
    # Once 8♣ has left t2, the 9♣ beneath it can go on 10♣, which leaves a space.
    text = SHUTTLING.replace("TC TC", "TC").replace("t3: KC", "t3: KC TC")
    text = text.replace("t4: KC", "t4: JD KC")
    assert not only_pointless_moves(forty(text))


def test_nothing_is_claimed_while_a_card_can_be_drawn():
    assert not only_pointless_moves(forty(SHUTTLING + "stock: JD"))


def test_a_won_game_is_not_pointless():
    assert not only_pointless_moves(forty("f: rest"))


def three_piles(**changes):
    return dw.Rules(tableau=(dw.PileRule(cards=3, face_down=2),) * 3).replace(**changes)


def test_a_pile_with_a_card_face_down_is_not_its_face_up_twin():
    position = typed(three_piles(), "t1: [KD] JD TD | t2: KD JD | t3: 9D TD 9D QD QD | f: rest")
    assert not only_pointless_moves(position)


def gets_anywhere(start):
    """By trying every series of moves, with no pile taken for another."""
    seen, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        for move in here.legal_moves():
            there = here.play(move)
            is_stock_move = move in ("draw", "redeal")
            if (move.source in "wr" and not is_stock_move) or move.target == "f":
                return True
            if (there.face_down, there.reserve) != (start.face_down, start.reserve):
                return True
            if there not in seen:
                seen.add(there)
                waiting.append(there)
    return False


def crowded_endgames(rules, count):
    """The last ten diamonds. Half the time two piles start alike, as twins are what can mislead."""
    ordered = typed(rules, "t1: 9D 9D TD TD JD JD QD QD KD KD | f: rest")
    chooser = random.Random(1)
    for _ in range(count):
        cards = list(ordered.tableau[0])
        chooser.shuffle(cards)
        piles = [[], [], []]
        for twin in list(dict.fromkeys(cards))[: chooser.choice([0, 2])]:
            for pile in piles[:2]:
                pile.append(cards.pop(cards.index(twin)))
        stock = tuple(cards.pop() for _ in range(chooser.choice([0, 3]) * bool(rules.redeals)))
        for card in cards:
            chooser.choices(piles, [1, 1, 5])[0].append(card)
        hidden = tuple(chooser.randrange(max(min(len(pile), 3), 1)) for pile in piles)
        tableau, redeals = tuple(map(tuple, piles)), max(rules.redeals - 1, 0)
        yield replace(ordered, tableau=tableau, face_down=hidden, stock=stock, redeals_left=redeals)


@pytest.mark.parametrize("changes", [{}, {"groups": "run"}, {"redeals": 3, "draw": 2}], ids=str)
def test_the_claim_agrees_with_exhaustive_search(changes):
    claims = {p: only_pointless_moves(p) for p in crowded_endgames(three_piles(**changes), 4000)}
    assert [str(p) for p, claim in claims.items() if claim == gets_anywhere(p)] == []
    assert 50 < sum(claims.values()) < len(claims) - 50
