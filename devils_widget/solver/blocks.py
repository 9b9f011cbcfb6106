"""The cards that block on one board, and what they block. Each claim is checked on that board."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from ..engine.cards import KING, Card, Pile, pack
from ..engine.moves import DRAW, REDEAL, takes_back
from ..engine.narration import counted, listed
from ..engine.piles import foundation_for, named_piles
from ..engine.position import Position
from .search import PileCounter
from .shortcuts import WASTE_TEST, shortcuts_for

Mark = tuple[str, int, Literal["blocks", "blocked"]]

_MOST_BLOCKS = _MOST_CARDS_NAMED = 4
# A search of the board that gets this far shows nothing, and "never" is not said.
_MOST_POSITIONS = 1500


class Block(NamedTuple):
    words: str
    marks: list[Mark]


class _Reach(NamedTuple):
    """What all the lines from a board can do, taken together."""

    untouched: dict[str, int]  # how many cards of each pile, from the bottom, none of them moves
    waste_tops: set[Card]


def blocks_on(board: Position, start: Position) -> list[Block]:
    """The waste that needs too many piles, if it does; then what lies on cards that could go home.

    ``start`` is a position that leads to the board.
    """
    blocks = _waste_out_of_room(board, start)
    if not (blocks and board.stock):  # while cards are to come, the tableau is not yet stuck
        reach = _reach(board)
        blocks += [
            block
            for block in (*_covered_cards(board, reach), *_passed_over(board, reach))
            if not (blocks and block.marks[0][0] == "w")
        ]
    return blocks[:_MOST_BLOCKS]


def _waste_out_of_room(board: Position, start: Position) -> list[Block]:
    # The bound depends on where it is set up, and either place gives a true one for this board.
    for root in (board, start):
        if board.waste and WASTE_TEST in shortcuts_for(root):
            counter = PileCounter(root)
            if found := _never_played(board, counter) or _played_too_late(board, counter):
                index, words = found
                return [Block(words, [("w", index, "blocks")]), *_buried_in_waste(board, index)]
    return []


def _piles_to_play(board: Position, counter: PileCounter, index: int, least_stock: int) -> int:
    """To play a waste card while the stock holds so many or more. 0 if there may be enough."""
    needs = []
    for stock in range(least_stock, len(board.stock) + 1):
        needs.append(counter.at_least(board.waste[: index + 1], stock))
        if not needs[-1]:
            break
    return min(needs)


def _too_few(board: Position, needed: int) -> str:
    piles = len(board.tableau)
    return f"needs at least {needed} piles, and there {'is' if piles == 1 else 'are'} {piles}"


def _never_played(board: Position, counter: PileCounter) -> tuple[int, str] | None:
    needed, index = max((_piles_to_play(board, counter, i, 0), i) for i in range(len(board.waste)))
    words = f"{board.waste[index].label} cannot be dug out: that {_too_few(board, needed)}."
    return (index, words) if needed else None


def _played_too_late(board: Position, counter: PileCounter) -> tuple[int, str] | None:
    """A card must leave before those beneath it, and they may be unable to wait."""
    stock = 0
    for index, card in enumerate(board.waste):
        if needed := _piles_to_play(board, counter, index, stock):
            return index, (
                f"{card.label} cannot be dug out in time. The waste beneath it must be reached "
                f"while the stock has {counted(stock, 'card')} or more, and by then that "
                f"{_too_few(board, needed)}."
            )
        while counter.at_least(board.waste[: index + 1], stock):
            stock += 1
    return None


def _buried_in_waste(board: Position, index: int) -> Iterator[Block]:
    beneath, decks = board.waste[:index], board.rules.decks
    trapped = [card for card in pack(1) if card.rank < KING and beneath.count(card) == decks]
    if wanted := _wanted(board, beneath):
        words = f"It buries {_names(beneath, wanted)}, which could go home."
        yield Block(words, [("w", each, "blocked") for each in wanted])
    lowest = [next(cards) for _, cards in groupby(trapped, lambda card: card.suit)]
    if lowest := [card for card in lowest if card not in [beneath[each] for each in wanted]]:
        each = {1: "the", 2: "both"}.get(decks, "every")
        words = (
            f"It covers {listed([f'{each} {card.label}' for card in lowest])}, so no higher card "
            f"of {'that suit' if len(lowest) == 1 else 'those suits'} can go home before it moves."
        )
        yield Block(words, [("w", i, "blocked") for i, c in enumerate(beneath) if c in lowest])


def _covered_cards(board: Position, reach: _Reach | None) -> list[Block]:
    """For each pile, what lies on the cards that could go home. The lowest ranks come first."""
    movable = {move.source for move in board.legal_moves()}
    found = []
    for name, pile in named_piles(board):
        if name in ("f", "stock") or (name == "w" and board.redeals_left != 0):
            continue
        index = (reach.untouched[name] if reach else len(pile)) - 1
        if not (wanted := _wanted(board, pile[: max(index, 0)])):
            continue
        where = {"w": " in the waste", "r": " in the reserve"}.get(name, "")
        stuck = (
            " can never move, and" if reach else " has nowhere to go, and" * (name not in movable)
        )
        words = (
            f"{pile[index].label}{where}{stuck} covers {_names(pile, wanted)}, which could go home."
        )
        marks: list[Mark] = [(name, each, "blocked") for each in wanted]
        found.append(
            (_order(board, pile[wanted[0]]), Block(words, [(name, index, "blocks"), *marks]))
        )
    return [block for _, block in sorted(found)]


def _passed_over(board: Position, reach: _Reach | None) -> Iterator[Block]:
    """Where a draw takes several cards, some may never be the one to play."""
    piles = {"stock": board.stock, "w": board.waste * (board.redeals_left != 0)}
    for name, pile in piles.items():
        missed = [i for i in _wanted(board, pile) if reach and pile[i] not in reach.waste_tops]
        if missed:
            words = f"{_names(pile, missed)} could go home, but will never be on top of the waste."
            yield Block(words, [(name, each, "blocked") for each in missed])


def _reach(board: Position) -> _Reach | None:
    """Try every line, with the engine alone. None if there are too many."""
    reach = _Reach({name: len(pile) for name, pile in named_piles(board)}, set())
    seen, waiting = {board}, [board]
    while waiting:
        here = waiting.pop()
        piles = dict(named_piles(here))
        reach.waste_tops.update(here.waste[-1:])
        for move in here.legal_moves():
            if move not in (DRAW, REDEAL) and not takes_back(move):
                left = len(piles[move.source]) - move.size
                reach.untouched[move.source] = min(reach.untouched[move.source], left)
            if (there := here.play_unchecked(move)) not in seen:
                seen.add(there)
                waiting.append(there)
        if len(seen) > _MOST_POSITIONS:
            return None
    return reach


def _wanted(board: Position, pile: Pile) -> list[int]:
    """Where the cards lie that a foundation would take now: the lowest few, and one of twins."""
    places = {card: i for i, card in enumerate(pile) if foundation_for(board, card) is not None}
    return sorted(places.values(), key=lambda i: _order(board, pile[i]))[:_MOST_CARDS_NAMED]


def _order(board: Position, card: Card) -> int:
    return (card.rank - board.base) % KING


def _names(pile: Pile, indices: list[int]) -> str:
    return listed([pile[index].label for index in indices])
