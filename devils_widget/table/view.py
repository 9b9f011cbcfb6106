"""What the browser may see. This is the one place where cards get hidden.

The shapes here are those of ``js/src/protocol.ts``.
"""

from typing import Any

from ..engine.assists import best_first, finishing_moves, runs_through_spaces
from ..engine.cards import Card, Pile
from ..engine.dead_ends import only_pointless_moves
from ..engine.moves import REDEAL, Move
from ..engine.narration import describe
from ..engine.piles import cards_home, foundation_for, named_piles, pile_named
from ..engine.position import Position
from ..engine.sight import visible_piles
from ..history.game import Node

CardIds = dict[tuple[Card, int], int]


def card_ids(start: Position) -> CardIds:
    """An id for each card. It tells where the card lay at the start, and nothing of its face."""
    cards = (card for _, pile in named_piles(start) for card in pile)
    return {(card, card.deck): index for index, card in enumerate(cards)}


def board_view(position: Position, ids: CardIds, *, assists: bool) -> dict[str, Any]:
    moves = [*best_first(position), *(runs_through_spaces(position) if assists else ())]
    return {
        "piles": {
            name: _pile_view(pile, hidden, ids) for name, pile, hidden in visible_piles(position)
        },
        "legal": [move_view(position, move) for move in moves],
        "canFinish": assists and finishing_moves(position) is not None,
        "redeals": position.redeals_left,
        "canRedeal": position.why_not(REDEAL) is None,
        "outcome": _outcome(position),
    }


def move_view(position: Position, move: Move) -> tuple[str, int, str]:
    return move.source, move.size, _slot(position, move)


def supports_view(position: Position) -> dict[str, dict[str, str]]:
    """For each way of building, the cards on which each card may lie."""
    return {
        pile.build: {str(card): " ".join(sorted(under)) for card, under in supports.items()}
        for pile, supports in zip(position.rules.tableau, position.supports, strict=True)
    }


def history_row(node: Node, parent: Node | None, ids: CardIds) -> dict[str, Any]:
    """A node of the tree, with what its move changed, so that the browser can step by itself."""
    before = {name: (p, h) for name, p, h in visible_piles(parent.position)} if parent else {}
    changes = {}
    for name, pile, hidden in visible_piles(node.position):
        old, was_hidden = before.get(name, (None, 0))
        if pile is not old:
            kept = _cards_unchanged(old or (), was_hidden, pile, hidden)
            changes[name] = {"kept": kept} | _pile_view(pile[kept:], max(hidden - kept, 0), ids)
    position = node.position
    row = {
        "parent": node.parent,
        "move": node.move and str(node.move),
        "words": describe(parent.position, node.move) if parent and node.move else "Start",
        "changes": changes,
        "home": cards_home(position),
        "redeals": position.redeals_left,
        "canRedeal": position.why_not(REDEAL) is None or None,
        "joined": node.is_joined or None,
        "mark": node.mark,
        "note": node.note,
        "score": node.score,
        "line": node.line_name,
        "remark": node.remark,
    }
    return {key: value for key, value in row.items() if value is not None}


def _cards_unchanged(old: Pile, was_hidden: int, new: Pile, hidden: int) -> int:
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after or (index < was_hidden) != (index < hidden):
            return index
    return min(len(old), len(new))


def _pile_view(pile: Pile, hidden: int, ids: CardIds) -> dict[str, Any]:
    return {"ids": [ids[card, card.deck] for card in pile], "faces": " ".join(pile[hidden:])}


def _slot(position: Position, move: Move) -> str:
    """The move's target, naming the very foundation."""
    if move.target != "f":
        return move.target
    index = foundation_for(position, pile_named(position, move.source)[-1])
    assert index is not None
    return f"f{index + 1}"


def _outcome(position: Position) -> str | None:
    if position.is_won:
        return "won"
    if position.is_stuck:
        return "stuck"
    return "pointless" if only_pointless_moves(position) else None
