"""Short ways to type a position. Cards that are not listed lie in the stock."""

import pytest

import devils_widget as dw


def typed(rules, text):
    lines = text.replace("|", "\n")
    return dw.Position.parse(rules, lines if "rest" in text else f"{lines}\nstock: rest")


def forty(text):
    return typed("forty_devils", text)


def strict(text):
    return typed("forty_devils_strict", text)


def demons(text):
    return typed("demons_and_thieves", text if "base" in text else f"base: 5 | {text}")


def refusal(position, move):
    """The reason why a move is refused, once every way of asking has agreed that it is."""
    assert move not in position.legal_moves()
    with pytest.raises(dw.IllegalMoveError) as raised:
        position.play(move)
    assert str(raised.value) == position.why_not(move)
    return str(raised.value)


def allows(position, move):
    assert (move in position.legal_moves()) == (position.why_not(move) is None)
    return move in position.legal_moves()


# Ten piles on which nothing builds, and an ace of each suit out of reach.
BLOCKED = """
t1: AC AC 2C 2C 3C 3C 4C 4C 5C 5C 6C 6C 7C 7C 8C 8C TC TC JC JC QC QC 9C
t2: 9C
t3: KC
t4: KC
t5: QH KH
t6: QH KH
t7: QS KS
t8: QS KS
t9: QD KD
t10: QD KD
f: rest
"""
# The same, but 8♣ can go back and forth between the nines.
SHUTTLING = BLOCKED.replace("8C 8C", "8C").replace("t2: 9C", "t2: 9C 8C")
