"""What the browser may see of a position. This is the one place where cards get hidden."""

from ..analysis.chances import Chance
from ..engine.assists import best_first, finishing_moves, runs_through_spaces
from ..engine.cards import Card, Pile
from ..engine.catalogue import title
from ..engine.dead_ends import only_pointless_moves
from ..engine.deals import numbering
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.piles import foundation_for, named_piles, pile_named
from ..engine.position import Position
from ..engine.rule_words import rules_view
from ..engine.sight import visible_piles
from ..solver.why import Why
from .protocol import Blockage, BoardView, ChanceView, GameView, MoveView, Outcome, PileView

CardIds = dict[tuple[Card, int], int]


def card_ids(start: Position) -> CardIds:
    """An id for each card. It tells where the card lay at the start, and nothing of its face."""
    cards = (card for _, pile in named_piles(start) for card in pile)
    return {(card, card.deck): index for index, card in enumerate(cards)}


def game_view(start: Position, game_id: int) -> GameView:
    number = str(start.number) if start.number else None  # too large for a JavaScript number
    return GameView(
        id=game_id,
        title=title(start.rules),
        number=number,
        numbering=numbering(start),
        rules=rules_view(start),
    )


def board_view(position: Position, ids: CardIds, *, assists: bool) -> BoardView:
    moves = [*best_first(position), *(runs_through_spaces(position) if assists else ())]
    piles = visible_piles(position)
    return BoardView(
        piles={name: pile_view(pile, hidden, ids) for name, pile, hidden in piles},
        legal=[move_view(position, move) for move in moves],
        canFinish=assists and finishing_moves(position) is not None,
        redeals=position.redeals_left,
        draws=0 if position.why_not(DRAW) else position.rules.draw,
        canRedeal=position.why_not(REDEAL) is None,
        outcome=outcome(position),
    )


def move_view(position: Position, move: Move) -> MoveView:
    return move.source, move.size, _slot(position, move)


def chance_view(chance: Chance) -> ChanceView:
    return chance.value or 0, chance.low, chance.high


def blockage_view(position: Position, why: Why, ids: CardIds) -> Blockage:
    piles, blockage = dict(named_piles(position)), Blockage(blocks=[], blocked=[])
    for name, index, role in why.cards:
        card = piles[name][index]
        blockage[role].append(ids[card, card.deck])
    return blockage


def pile_view(pile: Pile, hidden: int, ids: CardIds) -> PileView:
    return {"ids": [ids[card, card.deck] for card in pile], "faces": " ".join(pile[hidden:])}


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
