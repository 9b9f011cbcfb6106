"""Whole games, played in the core as hints would play them."""

import random
from collections import Counter
from functools import lru_cache

from ..base.steps import Steps, in_slices
from ..engine.cards import Card, pack
from ..engine.moves import Move
from ..engine.piles import named_piles
from ..engine.position import Position
from ..engine.seen import Seen
from .packing import Problem, listed
from .runtime import Core
from .search import CoreJob, Outcome
from .weights import has_network, weights_for

# The turn in hand is planned as a hint is. Later ones get less, which wins nearly as often.
_PLAN_NODES, _PLAN_NODES_WITH_REDEALS, _SEARCH_NODES = 120, 50, 5_000


class Start:
    """What a player knows, and the move that is to be made first, if one is."""

    def __init__(self, seen: Seen, move: Move | None = None) -> None:
        self.seen, self.spots = seen, seen.spots[::-1]  # the next card of the stock first
        self._problem = Problem(seen.imagined(), weights_for(seen.rules, is_blind=True))
        self._first = listed(self._problem.encoded([move] if move else []))

    def reshuffle(self, seed: int, number: int) -> list[Card]:
        """The unseen cards, in the order that they have in one numbered shuffle of the whole pack.

        So two moments of a game get nearly the same cards, and much of the luck cancels out.
        """
        copies = Counter(self.seen.unseen)
        shuffled = _shuffled_pack(self.seen.rules.decks, seed, number)
        return [card for card in shuffled if card.deck < copies[card]]

    def wins(self, real: list[Card], core: Core | None = None, tastes: int = 0) -> Steps[bool]:
        """Play to the end, with these cards in the hidden places."""
        problem, rules = self._problem, self.seen.rules
        terms = [len(real)]
        for (name, height), card in zip(self.spots, real, strict=True):
            terms += problem.places[name], height, problem.codes[card]
        nodes = _PLAN_NODES if rules.redeals == 0 else _PLAN_NODES_WITH_REDEALS
        terms += (
            *self._first,
            nodes,
            _SEARCH_NODES,
            has_network(problem.position),
            rules.redeals != 0,
        )
        job = CoreJob(problem.in_core(core), "start_playout", [*terms, tastes])
        yield from in_slices(job.advance)
        return job.outcome == Outcome.WON


def as_dealt(position: Position) -> tuple[Start, list[Card]]:
    """The start that a player sees, and the cards that really lie in its hidden places."""
    start, piles = Start(position.seen()), dict(named_piles(position))
    return start, [piles[name][index] for name, index in start.spots]


@lru_cache(maxsize=1000)
def _shuffled_pack(decks: int, seed: int, number: int) -> list[Card]:
    return random.Random(f"{seed} {number}").sample(pack(decks), 52 * decks)
