"""What the browser may see of a position."""

from ..analysis.chances import Chance
from ..engine.assists import best_first, finishing_moves, runs_through_spaces
from ..engine.dead_ends import only_pointless_moves
from ..engine.moves import DRAW, REDEAL, Move, takes_back
from ..engine.piles import foundation_for, foundation_named, named_piles, pile_named
from ..engine.position import Position
from ..engine.sight import visible_piles
from ..history.shown.rows import CardIds, pile_view
from ..solver.blocks import Mark
from .protocol import Blockage, BoardView, ChanceView, MoveView, Outcome


def board_view(position: Position, ids: CardIds, *, assists: bool) -> BoardView:
    moves = [*best_first(position), *(runs_through_spaces(position) if assists else ())]
    piles = visible_piles(position)
    return BoardView(
        piles={name: pile_view(pile, hidden, ids) for name, pile, hidden in piles},
        legal=[view for move in moves for view in _from_each_twin(position, move)],
        canFinish=assists and finishing_moves(position) is not None,
        redeals=position.redeals_left,
        draws=0 if position.why_not(DRAW) else position.rules.draw,
        canRedeal=position.why_not(REDEAL) is None,
        outcome=outcome(position),
    )


def move_view(position: Position, move: Move) -> MoveView:
    if takes_back(move):
        return f"f{foundation_named(position, move.source) + 1}", 1, move.target
    return move.source, move.size, _slot(position, move)


def _from_each_twin(position: Position, move: Move) -> list[MoveView]:
    """Two foundations may show the same card, and the player may reach for either."""
    if not takes_back(move):
        return [move_view(position, move)]
    top = pile_named(position, move.source)[-1:]
    piles = enumerate(position.foundations, 1)
    return [(f"f{number}", 1, move.target) for number, pile in piles if pile[-1:] == top]


def chance_view(chance: Chance) -> ChanceView:
    return chance.value or 0, chance.low, chance.high


def blockage_view(position: Position, marked: list[Mark], ids: CardIds) -> Blockage:
    piles, blockage = dict(named_piles(position)), Blockage(blocks=[], blocked=[])
    for name, index, role in marked:
        card = piles[name][index]
        blockage[role].append(ids[card, card.deck])
    return blockage


def _slot(position: Position, move: Move) -> str:
    """The move's target, naming the very foundation."""
    if move.target != "f":
        return move.target
    index = foundation_for(position, pile_named(position, move.source)[-1])
    assert index is not None
    return f"f{index + 1}"


def outcome(position: Position) -> Outcome | None:
    if position.is_won:
        return "won"
    if position.is_stuck:
        return "stuck"
    return "pointless" if only_pointless_moves(position) else None
