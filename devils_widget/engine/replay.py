"""Checking a whole line at once, which is most of the cost of solving an easy deal.

It moves cards in lists, where ``Position.play`` makes a new position for each move. A test holds
the two to the same verdict on every move.
"""

from collections.abc import Iterable

from .building import foundation_takes
from .cards import Card
from .column import SPACE_TAKES, open_end
from .legality import why_not
from .moves import DRAW, REDEAL, Move, tableau_index, tableau_name
from .piles import Setup, cards_home, named_piles


def wins(start: Setup, moves: Iterable[Move]) -> bool:
    """Whether each move is legal in turn, and the last leaves every card home."""
    return cards_home_after(start, moves) == 52 * start.rules.decks


def cards_home_after(start: Setup, moves: Iterable[Move]) -> int | None:
    """None if a move is illegal."""
    rules = start.rules
    if rules.strict_draw or rules.take_back:  # such moves depend on more than their two piles
        return _one_position_at_a_time(start, moves)
    piles = {name: [*pile] for name, pile in named_piles(start) if name != "f"}
    stock, waste, reserve = piles.pop("stock"), piles["w"], piles["r"]
    carries = {column.name: column.building.carries for column in start.columns}
    face_down = {tableau_name(index): count for index, count in enumerate(start.face_down)}
    takes, space_takes = (
        foundation_takes(rules.foundation_build, start.base),
        SPACE_TAKES[rules.spaces],
    )
    wanted = [takes[pile[-1:]] for pile in start.foundations]
    home, redeals = cards_home(start), start.redeals_left

    for move in moves:
        source, target, size = move.source, move.target, move.size
        if source == "stock" or target == "stock":
            if move == DRAW and stock:
                waste += stock[: -rules.draw - 1 : -1]
                del stock[-rules.draw :]
            elif move == REDEAL and waste and not stock and redeals != 0:
                stock[:], waste[:], redeals = waste[::-1], [], redeals and redeals - 1
            else:
                return None
            continue
        if not (pile := piles.get(source)) or source == target:
            return None
        if size > 1 and not (target in carries and _lifts(start, source, pile, size, face_down)):
            return None
        card = pile[-size]
        if target == "f":
            for index, cards in enumerate(wanted):
                if card in cards:
                    wanted[index], home = takes[card,], home + 1
                    break
            else:
                return None
        elif (onto := piles.get(target)) is None:
            return None
        elif target in carries:
            if card not in (carries[target][onto[-1]] if onto else space_takes):
                return None
            onto += pile[-size:]
        elif onto or target[0] != "c":
            return None
        else:
            onto.append(card)
        del pile[-size:]
        if face_down.get(source) == len(pile):
            if pile:
                face_down[source] -= 1
            elif reserve and rules.reserve_fills_spaces:
                pile.append(reserve.pop())
    return home


def _lifts(start: Setup, name: str, pile: list[Card], size: int, face_down: dict[str, int]) -> bool:
    index = tableau_index(name)
    if index is None:
        return False
    end = open_end(start.columns[index], tuple(pile), face_down[name])
    return any(size == each for _, _, each in end.lifts)


def _one_position_at_a_time(setup: Setup, moves: Iterable[Move]) -> int | None:
    for move in moves:
        if why_not(setup, move):
            return None
        setup = setup.play_unchecked(move)
    return cards_home(setup)
