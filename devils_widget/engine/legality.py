"""Which moves the rules allow, and why they refuse the others."""

from .cards import KING, Card, Pile, labels, rank_above, rank_label
from .moves import DRAW, REDEAL, Move, card_move, tableau_index, tableau_name
from .narration import counted, describe
from .piles import Setup, foundation_for, pile_named
from .rules import BUILD_WORDS, SUITS_AGREE


def legal_moves(setup: Setup) -> list[Move]:
    moves = card_moves(setup)
    if setup.stock:
        if not (setup.rules.strict_draw and any(is_productive(setup, m) for m in moves)):
            moves.append(DRAW)
    elif setup.waste and setup.redeals_left != 0:
        moves.append(REDEAL)
    return moves


def card_moves(setup: Setup) -> list[Move]:
    """The legal moves other than a draw or a redeal."""
    targets = [
        (tableau_name(index), pile, setup.supports[index])
        for index, pile in enumerate(setup.tableau)
    ]
    lifts = [
        (name, pile[-size], size)
        for index, (name, pile, _) in enumerate(targets)
        for size in _liftable_sizes(setup, index)
    ]
    lifts += [(n, pile[-1], 1) for n, pile in (("w", setup.waste), ("r", setup.reserve)) if pile]

    moves = []
    for source, card, size in lifts:
        if size == 1 and foundation_for(setup, card) is not None:
            moves.append(card_move(source, "f", 1))
        for target, pile, supports in targets:
            if (not pile or pile[-1] in supports[card]) and target != source:
                moves.append(card_move(source, target, size))
    return moves


def is_productive(setup: Setup, move: Move) -> bool:
    """Whether a legal card move does more than shuttle cards between equally good places."""
    index = tableau_index(move.source)
    if index is None or move.target == "f":
        return True
    if move.size == len(setup.tableau[index]):
        return bool(pile_named(setup, move.target))
    return move.size == run_length(setup, index)


def run_length(setup: Setup, index: int) -> int:
    """How many face-up cards at the top of a pile are in sequence under that pile's rule."""
    pile, supports = setup.tableau[index], setup.supports[index]
    face_up = len(pile) - setup.face_down[index]
    length = min(face_up, 1)
    while length < face_up and pile[-length - 1] in supports[pile[-length]]:
        length += 1
    return length


def _liftable_sizes(setup: Setup, index: int) -> range | tuple[int, ...]:
    pile, groups = setup.tableau[index], setup.rules.tableau[index].groups
    if not pile:
        return ()
    if groups == "run":
        return range(1, run_length(setup, index) + 1)
    if groups == "whole" and run_length(setup, index) == len(pile) > 1:
        return (1, len(pile))
    return (1,)


def why_not(setup: Setup, move: Move) -> str | None:
    if move == DRAW:
        return _why_not_draw(setup)
    if move == REDEAL:
        return _why_not_redeal(setup)
    if reason := why_not_lift(setup, move.source, move.size):
        return reason
    cards = pile_named(setup, move.source)[-move.size :]
    if move.target == move.source:
        return f"{cards[0].label} is already there."
    if move.target == "f":
        return _why_not_home(setup, cards)
    return _why_not_lay(setup, cards[0], move.target)


def _why_not_draw(setup: Setup) -> str | None:
    if not setup.stock:
        if _why_not_redeal(setup) is None:
            return "The stock is empty: redeal to turn the waste over."
        return "The stock is empty."
    if setup.rules.strict_draw:
        for move in card_moves(setup):
            if is_productive(setup, move):
                return (
                    "You may not draw while a productive move is left: "
                    f"{describe(setup, move)} ({move})."
                )
    return None


def _why_not_redeal(setup: Setup) -> str | None:
    if setup.rules.redeals == 0:
        return "This game has no redeal: the stock is gone through once."
    if setup.stock:
        return f"The stock still has {counted(len(setup.stock), 'card')}: a redeal needs it empty."
    if setup.redeals_left == 0:
        return "No redeal is left."
    if not setup.waste:
        return "The waste is empty: there is nothing to turn over."
    return None


def why_not_lift(setup: Setup, source: str, size: int) -> str | None:
    """Why so many cards cannot leave a pile, wherever they might go; None if they can."""
    if source == "f":
        return "A card on a foundation stays there."
    if source == "stock":
        return "A card leaves the stock only by a draw."
    if reason := why_no_such_pile(setup, source):
        return reason
    pile, index = pile_named(setup, source), tableau_index(source)
    name = {"w": "The waste", "r": "The reserve"}.get(source, f"Pile {source}")
    if not pile:
        return f"{name} is empty."
    if size == 1:
        return None
    if index is None:
        return f"{name} plays only its top card, {pile[-1].label}."
    face_up = pile[setup.face_down[index] :]
    if size > len(face_up):
        return f"{name} has only {counted(len(face_up), 'card')} face up: {labels(face_up)}."

    rule, run = setup.rules.tableau[index], run_length(setup, index)
    if rule.groups == "single":
        return f"{pile[-size].label} is covered: only one card moves at a time."
    if size > run:
        upper, lower = pile[-run], pile[-run - 1]
        return (
            f"{labels(pile[-size:])} is not a run: {upper.label} does not follow {lower.label}, "
            f"since {_why_not_build(setup, index, upper, lower)}."
        )
    if rule.groups == "whole" and size < len(pile):
        return f"{labels(pile[-size:])} cannot move: only one card or the whole pile may."
    return None


def _why_not_home(setup: Setup, cards: Pile) -> str | None:
    card = cards[0]
    if len(cards) > 1:
        return f"{labels(cards)} cannot go to a foundation together: it takes one card at a time."
    if foundation_for(setup, card) is not None:
        return None
    agree = SUITS_AGREE[setup.rules.foundation_build]
    needed = [Card(rank_above(card.rank, -1), suit) for suit in "CDHS"]
    wanted = " or ".join(top.label for top in needed if agree(card, top))
    return (
        f"{card.label} cannot go to a foundation: none shows {wanted}, "
        f"and an empty one starts with {rank_label(setup.base)}."
        if () in setup.foundations
        else f"{card.label} cannot go to a foundation: none shows {wanted}."
    )


def _why_not_lay(setup: Setup, card: Card, target: str) -> str | None:
    index = tableau_index(target)
    if index is None:
        name = {"w": "waste", "r": "reserve"}.get(target, target)
        return f"{card.label} cannot go on the {name}: no card is ever played there."
    if reason := why_no_such_pile(setup, target):
        return reason
    pile = setup.tableau[index]
    if not pile or pile[-1] in setup.supports[index][card]:
        return None
    cause = _why_not_build(setup, index, card, pile[-1])
    return f"{card.label} cannot go on {pile[-1].label}: {cause}."


def _why_not_build(setup: Setup, index: int, card: Card, under: Card) -> str:
    if under.rank != rank_above(card.rank):
        return "piles build down, one rank at a time"
    if card.rank == KING and not setup.rules.wrap:
        return "a king does not go on an ace in this game"
    if under.rank == setup.base and not setup.rules.build_on_base:
        return "nothing goes on a card of the base rank in this game"
    return f"this pile builds {BUILD_WORDS[setup.rules.tableau[index].build]}"


def why_no_such_pile(setup: Setup, name: str) -> str | None:
    index = tableau_index(name)
    if index is not None and index >= len(setup.tableau):
        return f"There is no pile {name}: this game has t1 to t{len(setup.tableau)}."
    if name == "r" and not setup.rules.reserve:
        return "This game has no reserve."
    return None
