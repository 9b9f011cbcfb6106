import devils_widget as dw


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
