"""Cards that can go home without risk. docs/proofs.md has the argument."""

from .cards import KING, SUITS, Card, card_of, rank_above
from .legality import card_moves
from .moves import Move
from .piles import Setup, pile_named


def safe_moves(setup: Setup) -> list[Move]:
    """They can be played one after another: the reserve's card goes before it fills a space."""
    rules = setup.rules
    if not rules.has_safe_cards:
        return []
    moves = [
        move
        for move in card_moves(setup)
        if move.target == "f"
        and (move.source != "w" or rules.draw == 1)
        and _is_safe(setup, pile_named(setup, move.source)[-1])
    ]
    return sorted(moves, key=lambda move: move.source != "r")


def steps_from_base(setup: Setup, card: Card) -> int:
    return (card.rank - setup.base) % KING


def _is_safe(setup: Setup, card: Card) -> bool:
    order = steps_from_base(setup, card)
    if _lowest_home(setup, card) != order:
        return False
    if setup.rules.take_back:
        return card in _never_wanted_back(setup)
    return all(
        _lowest_home(setup, each) > steps_from_base(setup, each)
        or (steps_from_base(setup, each) < order and _is_safe(setup, each))
        for each in _carried(setup, card)
    )


def _never_wanted_back(setup: Setup) -> set[Card]:
    """A card that is home may be wanted too: to hold one that is out, or to uncover such a card."""
    spare: set[Card] = set()
    for order in range(KING):
        for suit in SUITS:
            card, lower = (card_of(rank_above(setup.base, order - n), suit, 0) for n in (0, 1))
            is_in_reach = order <= _lowest_home(setup, card) and (order == 0 or lower in spare)
            if is_in_reach and _carried(setup, card) <= spare:
                spare.add(card)
    return spare


def carries_nothing(setup: Setup, card: Card) -> bool:
    """Whether every card that could be laid on it is home."""
    return all(
        _lowest_home(setup, each) > steps_from_base(setup, each) for each in _carried(setup, card)
    )


def _carried(setup: Setup, card: Card) -> set[Card]:
    return {each for way in set(setup.buildings) for each in way.carries[card]}


def _lowest_home(setup: Setup, card: Card) -> int:
    """The height of the shortest foundation that a copy of the card has to go on."""
    rules = setup.rules
    if rules.foundation_build == "suit":
        count = rules.decks
        heights = [len(p) for p in setup.foundations if p and p[0].suit == card.suit]
    else:
        count, starts_red = 2 * rules.decks, card.is_red != steps_from_base(setup, card) % 2
        heights = [len(p) for p in setup.foundations if p and p[0].is_red == starts_red]
    return min(heights) if len(heights) == count else 0
