"""The move that a player would reach for and a hint passes up, and what there is against it.

What is said is true of the board. The hint itself comes from a score that weighs much else.
"""

from ..engine.assists import best_first
from ..engine.cards import Card
from ..engine.legality import is_productive, run_length
from ..engine.moves import Move, cell_index, tableau_index
from ..engine.narration import describe
from ..engine.piles import foundation_for, pile_named
from ..engine.position import Position
from .reasons import face_up, must_go_first


def declined(line: list[Position], plan: list[Move], source: str | None = None) -> str:
    """A sentence on the most tempting move that the plan leaves out, or nothing.

    With no plan, the hint is to turn the stock. Beside a plan, only a real gain is tempting.
    With a ``source``, only that pile's moves are.
    """
    position = line[0]
    sources = {move.source for move in plan}
    moved = {_lifted(before, move) for before, move in zip(line, plan, strict=False)}
    lures = [
        (lure, move)
        for move in best_first(position)
        if move.source not in sources
        and source in (None, move.source)
        and _lifted(position, move) not in moved  # its twin
        and (lure := _lure(position, move)) > bool(plan)
    ]
    if not lures:
        return ""
    move = max(lures, key=lambda each: each[0])[1]  # of equals, the card's best place
    words = describe(position, move)
    if drawback := _drawback(line, plan, move):
        return f" {words} is tempting, but {drawback}."
    if not plan and move.source != "w":
        return f" {words} can wait until you have seen more."
    return ""


def _lifted(position: Position, move: Move) -> Card:
    return pile_named(position, move.source)[-move.size]


def _lure(position: Position, move: Move) -> int:
    """How tempting a move is, from 0."""
    if move.target == "f":
        return 5
    if cell_index(move.target) is not None:
        return 0
    fills_a_space = not pile_named(position, move.target)
    index = tableau_index(move.source)
    if index is None:
        return 1 if fills_a_space else 3
    if not is_productive(position, move):
        return 0
    if move.size == len(face_up(position, index)):  # it makes a space, or turns up a card
        return 4
    return int(not fills_a_space)


def _drawback(line: list[Position], plan: list[Move], move: Move) -> str | None:
    position = line[0]
    card = _lifted(position, move)
    for before, step in zip(line, plan, strict=False):
        if step.target != "f" and step.target in (move.source, move.target):
            return f"the plan needs that place for {_lifted(before, step).label}"
        if step.source == move.target:
            return f"it would cover {pile_named(before, step.source)[-1].label}, which is to move"
    end = line[-1]
    if (end.face_down, end.reserve) != (position.face_down, position.reserve):
        return None  # the plan stops at a new card, and the move may well come next
    target = tableau_index(move.target)
    if target is None:
        return _against_going_home(position, move)
    pile = face_up(position, target)
    if not pile:
        return f"it would use up {'the only' if position.tableau.count(()) == 1 else 'a'} space"
    beneath = pile[: -run_length(position, target)]
    if ready := [each for each in pile if foundation_for(position, each) is not None]:
        return f"it would bury {ready[-1].label}, which could go home"
    if lower := must_go_first(position, card, beneath):
        return f"it would bury {lower.label}, a lower card of its suit"
    if beneath:
        return f"it would make {beneath[-1].label} harder to reach"
    if position.face_down[target]:
        return "it would make a face-down card harder to reach"
    return "it would make that pile harder to empty" if len(pile) <= 2 else None


def _against_going_home(position: Position, move: Move) -> str | None:
    index = tableau_index(move.source)
    if index is None:
        return None
    carried = position.buildings[index].carries[position.tableau[index][-1]]
    shown = (card for i in range(len(position.tableau)) for card in face_up(position, i))
    in_sight = (*position.reserve[-1:], *position.waste[::-1], *shown)
    waiting = next((card for card in in_sight if card in carried), None)
    return waiting and f"{waiting.label} may need it to build on"
