"""Three players. Each takes a ``Seen``, or a ``Position``, and gives a move, several, or None."""

from random import choice

from ..engine.legality import card_moves, is_productive, without_spare_spaces
from ..engine.moves import DRAW, Move
from ..engine.position import Position, Seen, as_seen
from .judging import progress, score, turn_of_the_stock


def random(view: Seen | Position) -> Move | None:
    """Any legal move."""
    moves = view.legal_moves()
    return choice(moves) if moves else None


def greedy(view: Seen | Position) -> Move | None:
    """The move that raises the score most; else a draw or redeal; else any that gains a card."""
    guess = as_seen(view, "greedy").imagined()
    after = {move: guess.play(move) for move in _card_moves(guess)}
    # Cards that are face down now are guesses, so they are kept out of the score.
    scores = {move: score(after[move], guess.face_down) for move in after}
    moves = sorted(after, key=lambda move: -scores[move])
    if guess.rules.strict_draw and guess.stock:  # these must be played, and would undo any other
        good = [move for move in moves if is_productive(guess, move)]
    else:
        good = [move for move in moves[:1] if scores[move] > score(guess)]
    gaining = (move for move in moves if progress(after[move]) > progress(guess))
    return next(iter(good or turn_of_the_stock(guess) or gaining), None)


def lookahead(view: Seen | Position, depth: int = 5, width: int = 5) -> list[Move] | Move | None:
    """The best line that a beam search finds. If none raises the score, it plays greedily."""
    guess = as_seen(view, "lookahead").imagined()
    best_score, best_line = score(guess), list[Move]()
    beam, met = [(best_score, best_line, guess)], {guess}
    for _ in range(depth):
        children = []
        for _, line, position in beam:
            for move in _card_moves(position):
                if (child := position.play(move)) in met:
                    continue
                met.add(child)
                value = score(child, guess.face_down)
                if value > best_score and not (child.stock and child.why_not(DRAW)):
                    best_score, best_line = value, [*line, move]
                if (child.face_down, child.reserve) == (guess.face_down, guess.reserve):
                    children.append((value, [*line, move], child))  # no guessed card shows yet
        beam = sorted(children, key=lambda each: -each[0])[:width]
    return best_line or greedy(view)


def _card_moves(position: Position) -> list[Move]:
    return without_spare_spaces(position, card_moves(position))
