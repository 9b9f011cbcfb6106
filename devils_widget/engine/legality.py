"""Which moves the rules allow, and why they refuse the others.

Each rule is decided in one place: ``column.open_end`` for the tableau,
``building.foundation_takes`` for the foundations, and here ``can_redeal`` and
``_move_before_draw``. The lists of moves and the refusals both ask those, and the rest of a
``why_not`` only chooses the words.
"""

from collections.abc import Iterable
from itertools import combinations

from .cards import Card, Pile, labels, rank_label
from .column import ANY_CARD, Lift, OpenEnd, open_end
from .moves import (
    DRAW,
    REDEAL,
    Move,
    card_move,
    cell_index,
    tableau_index,
    tableau_name,
    takes_back,
)
from .narration import counted, describe
from .piles import Setup, cards_wanted_home, empty_cells, named_cells, named_foundations, pile_named
from .rules import follows_on_foundation


def legal_moves(setup: Setup) -> list[Move]:
    moves = card_moves(setup)
    if setup.stock and not _move_before_draw(setup, moves):
        moves.append(DRAW)
    elif can_redeal(setup):
        moves.append(REDEAL)
    return moves


def card_moves(setup: Setup) -> list[Move]:
    """The legal moves other than a draw or a redeal."""
    columns = setup.columns
    taken: list[frozenset[Card]] = []
    lifts: list[Lift] = []
    for end in map(open_end, columns, setup.tableau, setup.face_down):
        taken.append(end.takes)
        lifts += end.lifts
    if setup.waste:
        lifts.append(("w", setup.waste[-1], 1))
    if setup.reserve:
        lifts.append(("r", setup.reserve[-1], 1))
    if setup.cells:
        lifts += [(name, cell[0], 1) for name, cell in named_cells(setup) if cell]
    if setup.rules.take_back:
        tops = named_foundations(setup).items()
        lifts += [(name, setup.foundations[index][-1], 1) for name, index in tops]

    homeward = cards_wanted_home(setup)
    # Most cards fit on no pile, and one look at this spares a look at each.
    may_fit = frozenset().union(*taken) if all(setup.tableau) else ANY_CARD
    moves = []
    for source, card, size in lifts:
        if card in homeward and size == 1 and source[0] != "f":
            moves.append(card_move(source, "f", 1))
        if card in may_fit:
            for index, cards in enumerate(taken):
                if card in cards and (target := columns[index].name) != source:
                    moves.append(card_move(source, target, size))
    if () in setup.cells:
        free = empty_cells(setup)
        moves += [card_move(name, cell, 1) for name, _, size in lifts if size == 1 for cell in free]
    return moves


def without_spare_spaces(setup: Setup, moves: list[Move]) -> list[Move]:
    """The moves, less those to a space or an empty cell when an earlier one is just like it."""
    spaces = [index for index, pile in enumerate(setup.tableau) if not pile]
    kinds = setup.rules.pile_kinds
    spare = {tableau_name(b) for a, b in combinations(spaces, 2) if kinds[a] == kinds[b]}
    spare.update(empty_cells(setup)[1:])
    return [move for move in moves if move.target not in spare]


def cards_taken(setup: Setup, index: int) -> frozenset[Card]:
    """The cards that may be laid on a tableau pile, alone or at the foot of a group."""
    return _end(setup, index).takes


def liftable_sizes(setup: Setup, index: int) -> list[int]:
    """How many cards may leave a tableau pile together."""
    return [size for _, _, size in _end(setup, index).lifts]


def run_length(setup: Setup, index: int) -> int:
    """How many face-up cards at the top of a pile are in sequence under that pile's rule."""
    return _end(setup, index).run


def _end(setup: Setup, index: int) -> OpenEnd:
    return open_end(setup.columns[index], setup.tableau[index], setup.face_down[index])


def can_redeal(setup: Setup) -> bool:
    return not setup.stock and bool(setup.waste) and setup.redeals_left != 0


def _move_before_draw(setup: Setup, moves: Iterable[Move] | None = None) -> Move | None:
    """A move that forbids the draw. ``moves`` are the card moves, if they are at hand."""
    if not setup.rules.strict_draw:
        return None
    moves = card_moves(setup) if moves is None else moves
    return next((move for move in moves if is_productive(setup, move)), None)


def is_productive(setup: Setup, move: Move) -> bool:
    """Whether a legal card move does more than shuttle cards between equally good places."""
    if cell_index(move.target) is not None or takes_back(move):
        return False
    if move.source in ("w", "r") or move.target == "f":
        return True
    index = tableau_index(move.source)
    if index is None or move.size == len(setup.tableau[index]):
        return bool(pile_named(setup, move.target))
    return move.size == run_length(setup, index)


def why_not(setup: Setup, move: Move) -> str | None:
    if move == DRAW:
        return _why_not_draw(setup)
    if move == REDEAL:
        return _why_not_redeal(setup)
    if move.source == "f" and setup.rules.take_back:
        return _which_foundation(setup, move.target)
    if reason := why_not_lift(setup, move.source, move.size):
        return reason
    cards = pile_named(setup, move.source)[-move.size :]
    if move.target == move.source or (move.target == "f" and takes_back(move)):
        return f"{cards[0].label} is already there."
    if move.target == "f":
        return _why_not_home(setup, cards)
    return _why_not_lay(setup, cards, move.target)


def _why_not_draw(setup: Setup) -> str | None:
    if not setup.stock:
        if can_redeal(setup):
            return "The stock is empty: redeal to turn the waste over."
        return "The stock is empty." if setup.rules.stock_size else "This game has no stock."
    if move := _move_before_draw(setup):
        return (
            f"You may not draw while a productive move is left: {describe(setup, move)} ({move})."
        )
    return None


def _why_not_redeal(setup: Setup) -> str | None:
    if can_redeal(setup):
        return None
    if setup.rules.redeals == 0:
        if not setup.rules.stock_size:
            return "This game has no stock, and so no redeal."
        return "This game has no redeal: the stock is gone through once."
    if setup.stock:
        return f"The stock still has {counted(len(setup.stock), 'card')}: a redeal needs it empty."
    if setup.redeals_left == 0:
        return "No redeal is left."
    return "The waste is empty: there is nothing to turn over."


def why_not_lift(setup: Setup, source: str, size: int) -> str | None:
    """Why so many cards cannot leave a pile, wherever they might go; None if they can."""
    if source[0] == "f" and not setup.rules.take_back:
        return "A card on a foundation stays there."
    if source == "stock":
        return "A card leaves the stock only by a draw."
    if reason := why_no_such_pile(setup, source):
        return reason
    pile, index = pile_named(setup, source), tableau_index(source)
    if index is None:
        names = {"w": "The waste", "r": "The reserve", "f": "A foundation"}
        name = names.get(source[0]) or f"Cell {source}"
        if not pile:
            return f"{name} is empty."
        return None if size == 1 else f"{name} plays only its top card, {pile[-1].label}."
    if (size == 1 and pile) or size in liftable_sizes(setup, index):  # a top card is always free
        return None
    return _why_pile_holds(setup, index, size)


def _which_foundation(setup: Setup, target: str) -> str:
    fitting = [move for move in card_moves(setup) if takes_back(move) and move.target == target]
    if not fitting:
        return f"No card of a foundation can go to {target}."
    return f"Name the foundation by its top card: {' or '.join(sorted(fitting))}."


def _why_pile_holds(setup: Setup, index: int, size: int) -> str:
    pile, name = setup.tableau[index], f"Pile {tableau_name(index)}"
    face_up, run = pile[setup.face_down[index] :], run_length(setup, index)
    if not pile:
        return f"{name} is empty."
    if size > len(face_up):
        return f"{name} has only {counted(len(face_up), 'card')} face up: {labels(face_up)}."
    if setup.rules.tableau[index].groups == "single":
        return f"{pile[-size].label} is covered: only one card moves at a time."
    if size > run:
        upper, lower = pile[-run], pile[-run - 1]
        return (
            f"{labels(pile[-size:])} is not a run: {upper.label} does not follow {lower.label}, "
            f"since {setup.buildings[index].why_not(upper, lower)}."
        )
    return f"{labels(pile[-size:])} cannot move: only one card or the whole pile may."


def _why_not_home(setup: Setup, cards: Pile) -> str | None:
    card = cards[0]
    if len(cards) > 1:
        return f"{labels(cards)} cannot go to a foundation together: it takes one card at a time."
    if card in cards_wanted_home(setup):
        return None
    tops = sorted(top for top in ANY_CARD if follows_on_foundation(setup.rules, card, top))
    wanted = " or ".join(top.label for top in tops)
    return (
        f"{card.label} cannot go to a foundation: none shows {wanted}, "
        f"and an empty one starts with {rank_label(setup.base)}."
        if () in setup.foundations
        else f"{card.label} cannot go to a foundation: none shows {wanted}."
    )


def _why_not_lay(setup: Setup, cards: Pile, target: str) -> str | None:
    card, index = cards[0], tableau_index(target)
    if index is None:
        if cell_index(target) is not None:
            return why_no_such_pile(setup, target) or _why_not_park(setup, cards, target)
        name = {"w": "waste", "r": "reserve"}.get(target, target)
        return f"{card.label} cannot go on the {name}: no card is ever played there."
    if reason := why_no_such_pile(setup, target):
        return reason
    if card in cards_taken(setup, index):
        return None
    if not setup.tableau[index]:
        return f"{card.label} cannot go to a space: a space takes only a king."
    top = setup.tableau[index][-1]
    return f"{card.label} cannot go on {top.label}: {setup.buildings[index].why_not(card, top)}."


def _why_not_park(setup: Setup, cards: Pile, cell: str) -> str | None:
    if len(cards) > 1:
        return f"{labels(cards)} cannot go to a cell together: it holds one card."
    if held := pile_named(setup, cell):
        return f"{labels(cards)} cannot go to {cell}: it already holds {labels(held)}."
    return None


def why_no_such_pile(setup: Setup, name: str) -> str | None:
    index = tableau_index(name)
    if index is not None and index >= len(setup.tableau):
        return f"There is no pile {name}: this game has t1 to t{len(setup.tableau)}."
    if name[0] == "f" and name[1:] and name not in named_foundations(setup):
        return f"No foundation shows {name[1:]}."
    if name == "r" and not setup.rules.reserve:
        return "This game has no reserve."
    if name[0] == "c" and (cell := cell_index(name)) is not None and cell >= len(setup.cells):
        if not setup.cells:
            return "This game has no free cells."
        return f"There is no cell {name}: this game has {counted(len(setup.cells), 'cell')}."
    return None
