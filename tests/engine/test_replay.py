"""The quick check of a line, against playing it a position at a time."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.engine.piles import cards_home
from devils_widget.engine.replay import cards_home_after

from ..solver.endgames import random_endgame, small_rules

PILES = "t1", "t2", "t3", "t4", "c1", "c2", "w", "r", "f", "stock"
EVERY_MOVE = [
    *map(dw.Move, ("draw", "redeal")),
    *(dw.Move(f"{a}-{b}/{size}") for a in PILES for b in PILES for size in (1, 2, 3)),
]


def test_it_agrees_on_every_move_that_can_be_written():
    verdicts = Counter()

    @settings(max_examples=60)
    @given(small_rules(), st.integers(0, 2**32))
    def check(rules, seed):
        chooser = random.Random(seed)
        start = end = random_endgame(rules, chooser, 16)
        line = []
        while len(line) < seed % 25 and (legal := end.legal_moves()):
            line.append(chooser.choice(legal))
            end = end.play(line[-1])
        for move in EVERY_MOVE:
            expected = None if end.why_not(move) else cards_home(end.play(move))
            if not (rules.strict_draw or rules.take_back):
                assert cards_home_after(start, [*line, move]) == expected, (str(end), move)
                verdicts[expected is None] += 1

    check()
    assert verdicts[False] >= 50
