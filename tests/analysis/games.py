from pathlib import Path

import devils_widget as dw

LOST_GAME = Path(__file__).with_name("lost-deal-2.txt")


def played_by_hints(start):
    game = dw.Game(start)
    while hint := dw.hint(game.position):
        game.play(hint.move)
    return game


def ending(game, first):
    """A game of the moves from this depth on."""
    rest = dw.Game(game.line[first].position)
    rest.add_line(game.moves[first:])
    return rest
