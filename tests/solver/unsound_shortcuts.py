"""Shortcuts that look sound and are not, each as arguments for the plain search."""

from devils_widget.engine.piles import pile_named


def order(position, card):
    return (card.rank - position.base) % 13


def heights(position, suit):
    piles = [len(pile) for pile in position.foundations if pile and pile[0].suit == suit]
    return sorted(piles + [0] * (position.rules.decks - len(piles)))


def forcing(looks_safe):
    def moves_from(position, last_move):
        moves = position.legal_moves()
        homeward = [move for move in moves if move.target == "f"]
        safe = [m for m in homeward if looks_safe(position, pile_named(position, m.source)[-1])]
        return safe[:1] or moves

    return {"moves_from": moves_from}


def skipping(looks_useless):
    def moves_from(position, last_move):
        return [m for m in position.legal_moves() if not looks_useless(position, m, last_move)]

    return {"moves_from": moves_from}


def is_between_piles(move):
    return move.source[0] == move.target[0] == "t"


def moves_whole_pile_to_space(position, move, last_move):
    return (
        is_between_piles(move)
        and move.size == len(pile_named(position, move.source))
        and not pile_named(position, move.target)
    )


def splits_run_for_nothing(position, move, last_move):
    if not is_between_piles(move):
        return False
    splits = any(m.source == move.source and m.size > move.size for m in position.legal_moves())
    return splits and position.play(move).why_not(f"{move.source}-f") is not None


def reverses_last_move(position, move, last_move):
    return (
        last_move is not None
        and is_between_piles(move)
        and (move.source, move.target) == (last_move.target, last_move.source)
    )


def without_suits(position):
    piles = (*position.tableau, position.stock, position.waste, position.reserve)
    return tuple(tuple(card.rank for card in pile) for pile in piles), position.redeals_left


SHORTCUTS = {
    "always play to a foundation": forcing(lambda p, card: True),
    "safe with its twin one behind": forcing(
        lambda p, card: heights(p, card.suit)[0] >= order(p, card) - 1
    ),
    "always play the second rank": forcing(
        lambda p, card: order(p, card) <= 1 and not p.rules.wrap
    ),
    "always play a base card": forcing(lambda p, card: order(p, card) == 0),
    "safe by its own suit alone": forcing(
        lambda p, card: 0 < order(p, card) <= heights(p, card.suit)[0]
    ),
    "never move a whole pile to a space": skipping(moves_whole_pile_to_space),
    "split a run only to free a card for home": skipping(splits_run_for_nothing),
    "never reverse the last move": skipping(reverses_last_move),
    "take suits as interchangeable": {"key": without_suits},
}
