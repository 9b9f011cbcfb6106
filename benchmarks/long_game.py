"""A game of any length, on a full board."""

import devils_widget as dw

POSITION = """
t1: KC 2D JS 9H 8H
t2: QD 5C 7S 9H
t3: 3S TD 6C 2H
t4: JH 4S 8D KS
t5: 7C QS 3D 5H
t6: TS 2C KD 6S
t7: 4H 9C QH 7D
t8: 8S JD 3C TC
t9: 5D KH 9S 4C
t10: 6H QC 2S JC
stock: rest
"""


def shuttle(depth: int) -> str:
    """The move that takes 8♥ from one 9♥ to the other, so many moves in."""
    return "t2-t1" if depth % 2 else "t1-t2"


def shuttling_game(length: int) -> dw.Game:
    game = dw.Game(dw.Position.parse("forty_devils", POSITION))
    game.add_line(map(shuttle, range(length)))
    game.goto(length)
    return game
