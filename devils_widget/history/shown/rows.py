"""A game's moves as rows, from which the browser can step by itself. Hidden cards stay hidden."""

from typing import NotRequired, TypedDict

from ...engine.cards import Card, Pile
from ...engine.moves import REDEAL
from ...engine.narration import describe
from ...engine.piles import cards_home, named_piles
from ...engine.position import Position
from ...engine.sight import visible_piles
from ..tree import Node

CardIds = dict[tuple[Card, int], int]


class PileView(TypedDict):
    ids: list[int]
    faces: str


class PileChange(PileView):
    kept: int


class Words(TypedDict, total=False):
    joined: bool
    main: bool
    deleted: bool
    note: str
    score: float
    line: str
    remark: str
    fault: str


class Step(TypedDict):
    parent: int
    move: NotRequired[str]
    words: str
    changes: dict[str, PileChange]
    home: int
    redeals: NotRequired[int]
    canRedeal: NotRequired[bool]


class Row(Step, Words):
    pass


class HistoryView(TypedDict):
    first: int
    rows: list[Row]
    since: int
    edition: int
    edited: list[tuple[int, Words]]
    cursor: int
    tip: int
    review: bool


def card_ids(start: Position) -> CardIds:
    """An id for each card. It tells where the card lay at the start, and nothing of its face."""
    cards = (card for _, pile in named_piles(start) for card in pile)
    return {(card, card.deck): index for index, card in enumerate(cards)}


def pile_view(pile: Pile, hidden: int, ids: CardIds) -> PileView:
    return {"ids": [ids[card, card.deck] for card in pile], "faces": " ".join(pile[hidden:])}


def step_of(node: Node, ids: CardIds) -> Step:
    """What a move changed, so that the browser can step by itself."""
    parent, position = node.parent, node.position
    before = {name: (p, h) for name, p, h in visible_piles(parent.position)} if parent else {}
    changes = {}
    for name, pile, hidden in visible_piles(position):
        old, was_hidden = before.get(name, (None, 0))
        if pile is not old:
            kept = _cards_unchanged(old or (), was_hidden, pile, hidden)
            above = pile_view(pile[kept:], max(hidden - kept, 0), ids)
            changes[name] = PileChange(kept=kept, **above)
    step = Step(parent=-1, words="Start", changes=changes, home=cards_home(position))
    if parent and node.move:
        step["parent"], step["move"] = parent.index, str(node.move)
        step["words"] = describe(parent.position, node.move)
    if position.redeals_left is not None:
        step["redeals"] = position.redeals_left
    if not position.stock and position.why_not(REDEAL) is None:
        step["canRedeal"] = True
    return step


def words_of(node: Node) -> Words:
    words = Words()
    if node.is_joined:
        words["joined"] = True
    if node.is_main:
        words["main"] = True
    if node.is_deleted and not (node.parent and node.parent.is_deleted):
        words["deleted"] = True
    if node.note:
        words["note"] = node.note
    if node.score is not None:
        words["score"] = node.score
    if node.line_name:
        words["line"] = node.line_name
    if node.remark:
        words["remark"] = node.remark
    if node.fault:
        line = f"The line “{node.fault.line_name}”" if node.fault.line_name else "The line"
        words["fault"] = f"{line} stops here. {node.fault.reason}"
    return words


def _cards_unchanged(old: Pile, was_hidden: int, new: Pile, hidden: int) -> int:
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after or (index < was_hidden) != (index < hidden):
            return index
    return min(len(old), len(new))
