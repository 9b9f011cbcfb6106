"""Moves that spare the player clicks: a card's best place, runs, safe cards and the finish."""

from collections.abc import Iterator
from itertools import pairwise

from ..base.errors import IllegalMoveError
from .cards import Card, labels
from .legality import card_moves, cards_taken, liftable_sizes, run_length, why_no_such_pile
from .moves import (
    DRAW,
    REDEAL,
    Move,
    card_move,
    longest_run,
    tableau_index,
    tableau_name,
    through_spaces,
)
from .narration import counted, listed
from .piles import empty_cells, pile_named
from .position import Position
from .safe_cards import steps_from_base
from .sight import hidden_cards


def best_first(position: Position) -> list[Move]:
    """The legal card moves, ordered so that each card's best place comes first, and cells last."""

    def drawbacks(move: Move) -> tuple[int, bool, bool, int]:
        index = tableau_index(move.target)
        if index is None:
            return 0 if move.target == "f" else 2, False, False, 0
        pile = position.tableau[index]
        breaks_run = move.size > 1 and run_length(position.play(move), index) < move.size
        cards_buried = len(pile) - run_length(position, index)
        return 1, not pile, breaks_run, cards_buried

    return sorted(card_moves(position), key=drawbacks)


def single_moves(position: Position, move: Move) -> list[Move]:
    """The move itself if it is legal; else the steps that take its run through cells and spaces.

    Raises IllegalMoveError.
    """
    reason = position.why_not(move)
    if reason is None:
        return [move]
    source, target = tableau_index(move.source), tableau_index(move.target)
    if (
        source is None
        or target is None
        or source == target
        or why_no_such_pile(position, tableau_name(max(source, target)))
        or not 1 < move.size <= run_length(position, source)
        or position.tableau[source][-move.size] not in cards_taken(position, target)
    ):
        raise IllegalMoveError(reason)

    spaces, most = _parking(position, target), _longest_run_onto(position, target)
    if move.size > most:
        raise IllegalMoveError(
            f"{labels(position.tableau[source][-move.size :])} is {move.size} cards, but only "
            f"{most} can move: cards go one at a time, and {_lack_of_room(position, len(spaces))}"
        )
    path = through_spaces(move.source, move.target, move.size, spaces, empty_cells(position))
    steps = [card_move(a, b, 1) for a, b in path]
    for step in steps:  # where piles differ in their rules, a step may be refused
        position = position.play(step)
    return steps


def runs_through_spaces(position: Position) -> Iterator[Move]:
    """The runs that are no legal move, yet can be moved card by card. Those onto a card first."""
    piles = position.tableau
    if all(piles) and all(position.cells):
        return
    is_uniform = len(set(position.buildings)) == 1
    targets = [
        (index, cards_taken(position, index), _longest_run_onto(position, index))
        for index in sorted(range(len(piles)), key=lambda index: not piles[index])
    ]
    for source, pile in enumerate(piles):
        for size in range(2, run_length(position, source) + 1):
            if size in liftable_sizes(position, source):
                continue
            for target, taken, most in targets:
                if target != source and size <= most and pile[-size] in taken:
                    move = card_move(tableau_name(source), tableau_name(target), size)
                    if is_uniform or _can_go_singly(position, move):
                        yield move


def _parking(position: Position, target: int) -> list[str]:
    """The spaces that a run can go through."""
    if position.rules.spaces != "any":
        return []
    return [tableau_name(i) for i, pile in enumerate(position.tableau) if not pile and i != target]


def _longest_run_onto(position: Position, target: int) -> int:
    return longest_run(len(_parking(position, target)), position.cells.count(()))


def _lack_of_room(position: Position, spaces: int) -> str:
    """How a sentence ends that says why a run is too long to move."""
    places = {"empty cell": position.cells.count(())} if position.cells else {}
    if position.rules.spaces == "any":
        places["space"] = spaces
    if not places:
        return "a space takes only a king."
    verb = "are" if next(iter(places.values())) > 1 else "is"
    room = listed([counted(n, place) if n else f"no {place}" for place, n in places.items()])
    gains = {"empty cell": "Each empty cell adds one.", "space": "Each space doubles the number."}
    return f"there {verb} {room} to park them in. " + " ".join(map(gains.__getitem__, places))


def _can_go_singly(position: Position, move: Move) -> bool:
    try:
        return bool(single_moves(position, move))
    except IllegalMoveError:
        return False


def autoplay_moves(position: Position) -> list[Move]:
    """Safe moves, lowest card first, until there is none."""
    moves = []
    while safe := position.safe_moves():
        ranked = [(steps_from_base(position, pile_named(position, m.source)[-1]), m) for m in safe]
        moves.append(min(ranked)[1])
        position = position.play_unchecked(moves[-1])
    return moves


def finishing_moves(position: Position) -> list[Move] | None:
    """A win that takes no thought: every card is known, and only goes home or is drawn."""
    if hidden_cards(position) or position.is_won:
        return None
    if position.stock and not all(_descends(position, pile) for pile in position.tableau):
        return None  # it might still work, but finding out would slow every move
    moves: list[Move] = []
    is_new_pass = False
    while not position.is_won:
        move = _homeward(position) or (DRAW if position.stock else REDEAL)
        if position.why_not(move) or (move == REDEAL and is_new_pass):
            return None
        is_new_pass = move == REDEAL or (is_new_pass and move == DRAW)
        moves.append(move)
        position = position.play_unchecked(move)
    return moves


def _descends(position: Position, pile: tuple[Card, ...]) -> bool:
    return all(a >= b for a, b in pairwise(steps_from_base(position, card) for card in pile))


def _homeward(position: Position) -> Move | None:
    """The lowest card that can go home. Of twins, the one that lies on the lowest card."""
    choices = []
    for move in card_moves(position):
        if move.target == "f":
            orders = [steps_from_base(position, card) for card in pile_named(position, move.source)]
            choices.append((orders[-1], min(orders), move))
    return min(choices)[2] if choices else None
