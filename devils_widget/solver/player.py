"""The fair player, in the core. It is given a ``Seen``, and so cannot peek."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from ..base.steps import Steps, in_slices
from ..engine.cards import Card, Pile, pack
from ..engine.deals import deal
from ..engine.moves import Move
from ..engine.piles import cards_home, named_piles
from ..engine.position import Position, Seen
from ..engine.rules import Rules
from .networks import Family, fair_column, network_of
from .packing import Problem, listed
from .runtime import Core
from .search import CoreJob
from .weights import column_for, weights_in

PLAYER_VERSION = 1
"""Raise it with any change, a network's included, that may alter a game. Surveys store it."""


class Habits(NamedTuple):
    """``core/src/fair/planner.rs`` says what each does."""

    nodes: int
    hint_nodes: int
    rivals: int
    nodes_a_card: int
    move_cost: int
    move_toll: int
    crowding: int
    offset: int
    offset_a_stock_card: int


HABITS = {
    Family.ONE_PASS_IN_SUIT: Habits(200, 1000, 4, 12, 8, 0, 600, 40_000, 1_800),
    Family.ONE_PASS: Habits(150, 400, 0, 0, 15, 40, 800, 40_000, 1_800),
    Family.REDEALS: Habits(60, 150, 0, 0, 300, 30, 150, 30_000, 0),
    Family.REDEALS_ONE_DECK: Habits(60, 150, 0, 0, 10, 30, 150, 30_000, 0),
    Family.ENDLESS: Habits(200, 400, 0, 0, 4, 600, 150, 15_000, 0),
}


class Ending(NamedTuple):
    cards_out: int
    moves: int
    piles: Mapping[str, Pile] = MappingProxyType({})
    """The last board, by the piles' names. ``f`` has the top card of each foundation."""

    @property
    def is_won(self) -> bool:
        return not self.cards_out


class Start:
    """What a player knows, and the move that is to be made first, if one is."""

    def __init__(self, seen: Seen, move: Move | None = None) -> None:
        if seen.rules.take_back:  # its plans count on a card that is home to stay there
            seen = replace(seen, rules=seen.rules.replace(take_back=False))
        rules = seen.rules
        self.seen, self.move, self.family = seen, move, Family.of(rules)
        self.spots = seen.spots[::-1]  # the next card of the stock first
        self.problem = Problem(seen, weights_in(fair_column(rules)))
        self._first = listed(self.problem.encoded([move] if move else []))

    def reshuffle(self, seed: int, number: int) -> list[Card]:
        """The unseen cards, in the order that they have in one numbered shuffle of the whole pack.

        So two moments of a game get nearly the same cards, and much of the luck cancels out.
        """
        copies = Counter(self.seen.unseen)
        shuffled = _shuffled_pack(self.seen.rules.decks, seed, number)
        return [card for card in shuffled if card.deck < copies[card]]

    def terms(self, real: list[Card]) -> list[int]:
        words, places, codes = [len(real)], self.problem.places, self.problem.codes
        for (name, height), card in zip(self.spots, real, strict=True):
            words += places[name], height, codes[card]
        return words + self._first


class Player:
    """One instance of the core, for one thread and one game at a time."""

    def __init__(self) -> None:
        self._core = Core()
        self._family: Family | None = None

    def moves_in_mind(self, seen: Seen) -> list[Move]:
        """The hint, and what is to follow it. There are none if it has nothing to suggest."""
        start = Start(seen)
        reply = self._ready_for(start).call("hint", character(seen.rules))
        return start.problem.decoded(reply.list())

    def play_out(
        self, start: Start, real: list[Card], *, asks_for_hints: bool = False, tastes: int = 0
    ) -> Steps[Ending]:
        """Play to the end, with these cards in the hidden places.

        It follows each plan to its end, unless it ``asks_for_hints`` at every move. ``tastes`` is
        a seed for slight tastes of its own.
        """
        message = [*character(start.seen.rules), *start.terms(real), asks_for_hints, tastes]
        job = CoreJob(self._ready_for(start), "start_playout", message)
        yield from in_slices(job.advance)
        reply = job.report()
        cards_out, moves, cards = reply.word(), reply.word(), [*start.problem.codes]
        names = "f", *(name for name in start.problem.places if name[0] != "f")
        piles = {name: tuple([cards[code] for code in reply.list()]) for name in names}
        return Ending(cards_out, moves, piles)

    def log_odds(self, start: Start, real: list[Card]) -> float:
        """Of a win, by the network, once the start's move is made and a plan has followed it."""
        message = [*character(start.seen.rules), *start.terms(real), False, 0]
        return self._ready_for(start).call("estimate", message).word() / 1000

    def _ready_for(self, start: Start) -> Core:
        if self._family != start.family:
            self._core.send("set_network", network_of(start.family))
            self._family = start.family
        return start.problem.in_core(self._core)


def as_dealt(position: Position) -> tuple[Start, list[Card]]:
    """The start that a player sees, and the cards that really lie in its hidden places."""
    start, piles = Start(position.seen()), dict(named_piles(position))
    return start, [piles[name][index] for name, index in start.spots]


def character(rules: Rules) -> list[int]:
    family, weights = Family.of(rules), weights_in(column_for(rules))
    return [*HABITS[family], *weights.values(), _to_do_at_deal(rules), family == Family.ENDLESS]


@lru_cache(maxsize=256)
def _to_do_at_deal(rules: Rules) -> int:
    """As the core counts it."""
    start = deal(rules, 1)
    to_play = len(start.stock) + len(start.reserve) + sum(start.face_down)
    return 52 * rules.decks - cards_home(start) + to_play


@lru_cache(maxsize=1000)
def _shuffled_pack(decks: int, seed: int, number: int) -> list[Card]:
    return random.Random(f"{seed} {number}").sample(pack(decks), 52 * decks)
