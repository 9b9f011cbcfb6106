"""Finding the move that a phrase means in a position."""

from collections.abc import Iterator
from dataclasses import replace

from ...base.errors import IllegalMoveError, NotationError
from ...engine.assists import single_moves
from ...engine.cards import KING, Pile, labels
from ...engine.legality import why_no_such_pile
from ...engine.moves import DRAW, Move, card_move, foundation_name, tableau_index, tableau_name
from ...engine.narration import counted, describe
from ...engine.piles import empty_cells, named_cells, named_foundations, named_piles
from ...engine.position import Position
from ...engine.rules import follows_on_foundation
from .entries import CELL, SPACE, Entry, Phrase, Place, counting_advice, unclear_draw


class MoveFinder:
    """Serves one list, since a list counts its piles in one way throughout."""

    def __init__(self) -> None:
        self._first_number: int | None = None

    def moves_for(self, position: Position, entry: Entry) -> Iterator[Move]:
        """Raises IllegalMoveError, or NotationError for words that could mean several moves."""
        move = entry.move
        if entry.counts_cards and position.rules.draw > 1:
            raise NotationError(f"The count {unclear_draw(entry.times)}")
        for _ in range(entry.times - 1):
            position = position.play(DRAW)
            yield DRAW
        if isinstance(move, Phrase):
            move = _only_move(position, self._with_piles_named(position, move))
        elif reason := _why_not(position, move):
            raise IllegalMoveError(reason + _count_that_would_do(position, move))
        if entry.in_words:
            agrees = move in _candidates(position, self._with_piles_named(position, entry.in_words))
        else:
            agrees = set(entry.drawn) <= set(position.stock[-position.rules.draw :])
        if not agrees:
            said = entry.in_words or labels(entry.drawn)
            raise IllegalMoveError(f"Here that is '{describe(position, move)}', not {said}.")
        yield from single_moves(position, move) if move.size > 1 else [move]

    def _with_piles_named(self, position: Position, phrase: Phrase) -> Phrase:
        """Numbers count from 1, unless a 0 or the place of a card has shown otherwise."""
        source, target = phrase.source, phrase.target
        if not (isinstance(source, int) or isinstance(target, int)):
            return phrase
        if self._first_number is None and 0 in (source, target):
            self._first_number = 0
        if self._first_number is None and isinstance(source, int) and phrase.cards:
            lifts = [any(_lifts(position, _counted_from(n, phrase))) for n in (0, 1)]
            self._first_number = 0 if lifts == [True, False] else 1
        if self._first_number is None and not phrase.cards:
            if isinstance(source, int) and (isinstance(target, int) or target == "f"):
                raise NotationError(counting_advice(source, None if target == "f" else int(target)))
            raise NotationError(
                "Piles may be counted from 0 or 1. Name the card too, or call them t1, t2, …."
            )
        if self._first_number == 1 and 0 in (source, target):
            raise NotationError("There is no pile 0, since the moves above count from 1.")
        return _counted_from(0 if self._first_number == 0 else 1, phrase)


def _why_not(position: Position, move: Move) -> str | None:
    """Where there are cells, a run may be written as one move, as all FreeCell's programs do."""
    if not (position.cells and move.size > 1):
        return position.why_not(move)
    try:
        single_moves(position, move)
    except IllegalMoveError as error:
        return str(error)
    return None


def _count_that_would_do(position: Position, move: Move) -> str:
    runs = (card_move(move.source, move.target, size) for size in range(1, KING + 1))
    legal = next((run for run in runs if "-" in move and not _why_not(position, run)), None)
    return f" With {counted(legal.size, 'card')} it is legal: {legal}." if legal else ""


def _counted_from(first: int, phrase: Phrase) -> Phrase:
    def name(place: Place | None) -> Place | None:
        return tableau_name(place - first) if isinstance(place, int) else place

    return replace(phrase, source=name(phrase.source), target=name(phrase.target))


def _only_move(position: Position, phrase: Phrase) -> Move:
    candidates = _candidates(position, phrase)
    if not candidates:
        raise IllegalMoveError(_why_none(position, phrase))
    legal = [move for move in candidates if not _why_not(position, move)]
    if not legal:
        advice = "" if phrase.cards else _count_that_would_do(position, candidates[0])
        raise IllegalMoveError(f"{_why_not(position, candidates[0])}{advice}")
    if len(legal) > 1:
        by_effect = {position.play_unchecked(move).key: move for move in reversed(legal)}
        if len(by_effect) > 1:
            *others, last = (move for move in legal if move in by_effect.values())
            raise NotationError(f"That could be {', '.join(others)} or {last}. Write which.")
    return legal[0]


def _candidates(position: Position, phrase: Phrase) -> list[Move]:
    """The moves that fit the words, legal or not, those that lift the fewest cards first."""
    targets = list(dict.fromkeys(_targets(position, phrase)))
    lifts = sorted(_lifts(position, phrase), key=lambda lift: lift[1])
    moves = [card_move(source, target, size) for source, size in lifts for target in targets]
    return sorted(moves, key=lambda move: move.source == move.target)


def _in_sight(position: Position, name: str, pile: Pile) -> Pile:
    if (index := tableau_index(name)) is not None:
        return pile[position.face_down[index] :]
    return () if name == "stock" else pile[-1:]


def _lifts(position: Position, phrase: Phrase) -> Iterator[tuple[str, int]]:
    """Each pile that shows the cards named, with the number of cards from the lowest up."""
    cards, is_span = phrase.cards, phrase.is_span
    if not cards:
        if phrase.source == CELL:
            yield from ((name, 1) for name, cell in named_cells(position) if cell)
        elif phrase.source != SPACE and phrase.size != 0:
            yield str(phrase.source), phrase.size or 1
        return
    if phrase.source == "f" or (phrase.source is None and position.rules.take_back):
        name = foundation_name(cards[0])
        if len(cards) == 1 and name in named_foundations(position):
            yield name, 1
    for name, whole in named_piles(position):
        if name != "f" and phrase.source in (None, name, CELL if name[0] == "c" else name):
            pile = _in_sight(position, name, whole)
            for size in [phrase.size] if phrase.size else range(1, len(pile) + 1):
                run = pile[-size:]
                if len(run) == size and cards in (run[:1], (run[0], run[-1]) if is_span else run):
                    yield name, size


def _targets(position: Position, phrase: Phrase) -> Iterator[str]:
    if phrase.onto:
        for name, pile in named_piles(position):
            takes_cards = _goes_home_on(position, phrase) if name == "f" else name[0] == "t"
            if takes_cards and pile[-1:] == (phrase.onto,) and phrase.target in (None, name):
                yield name
    elif phrase.target == SPACE:
        yield from (tableau_name(i) for i, pile in enumerate(position.tableau) if not pile)
    elif phrase.target == CELL:
        yield from empty_cells(position)
    else:
        yield str(phrase.target)


def _goes_home_on(position: Position, phrase: Phrase) -> bool:
    """Whether the card follows the one named, rather than the top of another foundation."""
    onto, rules = phrase.onto, position.rules
    return bool(onto and phrase.cards and follows_on_foundation(rules, phrase.cards[0], onto))


def _why_none(position: Position, phrase: Phrase) -> str:
    for place in (phrase.source, phrase.target):
        name = "c1" if place == CELL else place
        if isinstance(name, str) and (reason := why_no_such_pile(position, name)):
            return reason
    if not any(_lifts(position, phrase)):
        cards = " … ".join(card.label for card in phrase.cards) if phrase.is_span else None
        where = f" on {phrase.source}" if phrase.source else ""
        return f"No {cards or labels(phrase.cards) or 'such card'} is in sight{where}."
    if phrase.onto:
        return f"{phrase.onto.label} is not on top of {phrase.target or 'a tableau pile'}."
    return "No cell is empty." if phrase.target == CELL else "There is no space."
