"""Small random endgames, and a plain exhaustive search that uses the engine alone."""

from typing import get_args

import pytest
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.engine.building import Build
from devils_widget.engine.column import Groups, Spaces
from devils_widget.engine.moves import takes_back

RANKS = "A23456789TJQK"


def narrowed(rules, piles, **changes):
    """The same game on a few of its piles. With all of them, a small endgame is never lost."""
    return rules.replace(tableau=tuple(rules.tableau[index] for index in piles), **changes)


FORTY, DEMONS = dw.GAMES["forty_devils"], dw.GAMES["demons_and_thieves"]
SMALL_GAMES = {
    "forty_devils": narrowed(FORTY, [0, 1, 2]),
    "forty_devils_strict": narrowed(dw.GAMES["forty_devils_strict"], [0, 1, 2]),
    "demons_and_thieves": narrowed(DEMONS, [0, 4]),
    "demons, three piles": narrowed(DEMONS, [0, 4, 5], redeals=0),
    "demons, strict": narrowed(DEMONS, [0, 4], strict_draw=True, wrap=False),
    "demons, whole piles": narrowed(DEMONS, [0, 4], groups="whole"),
    "demons, draw three": narrowed(DEMONS, [0, 4], draw=3),
    "demons, bare bases": narrowed(DEMONS, [0, 4], build_on_base=False),
    "canfield, runs": narrowed(dw.GAMES["canfield"], [0, 1], groups="run", build_on_base=False),
    "endless redeals": narrowed(FORTY, [0, 1], redeals=None),
    **{name: narrowed(rules, [0, 1]) for name, rules in list(dw.GAMES.items())[3:]},
    "klondike": narrowed(dw.GAMES["klondike"], [0, 2, 3]),
    "freecell": narrowed(dw.GAMES["freecell"], [0, 1], cells=1),
    "bakers_game": narrowed(dw.GAMES["bakers_game"], [0, 1], cells=2),
    "kings and a cell": narrowed(DEMONS, [0, 4], spaces="king", cells=1, redeals=0),
    "kings, in suit": narrowed(FORTY, [0, 1, 2], spaces="king"),
}
_QUICK = "forty_devils", "forty_devils_strict", "demons_and_thieves", "canfield", "freecell"
EVERY_GAME = [
    pytest.param(name, marks=[pytest.mark.slow] * (name not in _QUICK)) for name in dw.GAMES
]


@st.composite
def small_rules(draw):
    """Rules of one to three piles, with every field varied."""

    def mostly(usual, others):  # or the waste test and safe cards would hardly ever be on
        return draw(st.one_of(st.just(usual), others))

    def pile():
        cards = draw(st.integers(int(fills), 4))
        return dw.PileRule(
            cards=cards,
            face_down=mostly(0, st.integers(0, max(cards - 1, 0))),
            build=mostly("suit", st.sampled_from(get_args(Build))),
            groups=draw(st.sampled_from(get_args(Groups))),
        )

    reserve, base = mostly(0, st.integers(1, 4)), mostly(1, st.none() | st.integers(1, 13))
    fills = reserve > 0 and draw(st.booleans())
    kinds = [pile() for _ in range(draw(st.integers(1, 3)))]
    upward = mostly("suit", st.sampled_from(["suit", "alternate"]))
    return dw.Rules(
        decks=draw(st.integers(1, 4)),
        tableau=draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=3)),
        wrap=mostly(False, st.booleans()),
        build_on_base=draw(st.booleans()),
        base=base,
        deal_bases=base is not None and draw(st.booleans()),
        foundation_build=upward,
        take_back=upward == "suit" and mostly(False, st.booleans()),
        reserve=reserve,
        reserve_fills_spaces=fills,
        draw=mostly(1, st.integers(2, 4)),
        redeals=mostly(0, st.none() | st.integers(1, 2)),
        strict_draw=mostly(False, st.booleans()),
        deal_order=draw(st.sampled_from(["tableau_first", "tableau_last"])),
        spaces=mostly("any", st.sampled_from(get_args(Spaces))),
        cells=mostly(0, st.integers(0, 2)),
    )


def random_endgame(rules, chooser, size):
    base = (rules.base or chooser.randint(1, 13)) - 1
    foundations = []
    for suit in "CDHS" * rules.decks:
        other = (
            suit
            if rules.foundation_build == "suit"
            else dict(zip("CDHS", "DCSH", strict=True))[suit]
        )
        foundations.append([RANKS[(base + n) % 13] + (suit, other)[n % 2] for n in range(13)])
    robbed = chooser.sample(foundations, chooser.randint(1, 4))
    cards = [pile.pop() for pile in chooser.choices(robbed, k=size) if pile]
    chooser.shuffle(cards)

    tableau, stock, waste, reserve = [[] for _ in rules.tableau], [], [], []
    places = [*tableau, *tableau, stock, waste]
    cells = [[] for _ in range(rules.cells)]
    if rules.reserve_fills_spaces:
        for pile in tableau[: len(cards)]:
            pile.append(cards.pop())
    for card in cards:
        room = [reserve] * (len(reserve) < rules.reserve) + [cell for cell in cells if not cell]
        chooser.choice(places + room).append(card)
    hidden = [
        min(rule.face_down, max(len(pile) - 1, 0))
        for rule, pile in zip(rules.tableau, tableau, strict=True)
    ]
    data = {
        "tableau": tableau,
        "face_down": hidden,
        "foundations": foundations,
        "stock": stock,
        "waste": waste,
        "reserve": reserve,
        "cells": cells,
        "redeals_left": rules.redeals and chooser.randint(0, rules.redeals),
        "base": RANKS[base],
    }
    return dw.Position.from_dict(rules, data)


def every_move(position, last_move):
    return position.legal_moves()


def is_winnable(start, moves_from=every_move, key=lambda position: position):
    """Try everything. The two functions are there to put a shortcut in, and see it go wrong.

    None if cards that are taken back make too many positions.
    """
    seen, waiting = {key(start)}, [(start, None)]
    while waiting:
        position, last_move = waiting.pop()
        if position.is_won:
            return True
        if start.rules.take_back and len(seen) > 1500:
            return None
        moves = moves_from(position, last_move)
        for move in sorted(moves, key=lambda move: (move.target == "f") - takes_back(move)):
            after = position.play(move)
            if key(after) not in seen:
                seen.add(key(after))
                waiting.append((after, move))
    return False
