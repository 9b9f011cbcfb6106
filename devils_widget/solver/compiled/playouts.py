"""Whole games, played as hints would play them: by plans, and by a search once nothing is hidden.

The state never holds the real hidden cards. It holds imagined ones, and a real card is put in only
as it turns up. So whatever the score weighs, no plan can depend on where an unseen card lies.
"""

import random
from typing import NamedTuple

import numpy as np

from ...engine.cards import Card
from ...engine.moves import Move
from ...engine.piles import named_piles
from ...engine.position import Position
from ...engine.seen import Seen
from .data import (
    CARDS_OUT,
    DRAW,
    FACE_DOWN,
    NO_MOVE,
    REDEAL,
    RESERVE,
    STOCK,
    WASTE,
    Cell,
    Cells,
    Run,
    Tables,
)
from .encode import Problem
from .frontier import admit, empty_frontier, take_best
from .hint_plans import PlanningRoom, best_state, planning_room
from .jit import entry, helper, routine
from .moves import list_moves, make_move
from .piles import copy_state, load
from .records import Ints, new_record, room_for
from .safe_cards import play_safe_cards

_CELLS = 200_000
_MOST_PLANS = 3_000
_KNOWN = -1
WON, LOST, OPEN = range(3)


class Hidden(NamedTuple):
    real: Ints  # by column and height: the card that is really there, or _KNOWN
    imagined: Ints  # the unseen cards, in the order in which they fill the hidden places
    rows: Ints  # room for what ``load`` takes


class Start:
    """What a player knows, and the move that is to be made first, if one is."""

    def __init__(self, seen: Seen, move: Move | None = None) -> None:
        imagined, spots = seen.imagined(), seen.spots[::-1]  # the next card of the stock first
        self.problem = Problem(imagined, is_blind=True)
        self.move = self.problem.encoded(move) if move else NO_MOVE
        self.columns = np.array([self.problem.column_of[name] for name, _ in spots], np.int64)
        self.heights = np.array([index for _, index in spots], np.int64)
        self.unseen = self.codes([*seen.unseen])
        self.copies = np.bincount(self.unseen, minlength=52)

    def codes(self, cards: list[Card]) -> Ints:
        return np.array([self.problem.codes[card] for card in cards], np.int64)

    def add_noise(self, chooser: random.Random, size: float) -> None:
        """Give the player tastes of its own, in units of a waste card's weight."""
        t = self.problem.tables
        size *= int(t.waste_card)
        t.noise[:] = [[chooser.gauss(0, size) for _ in range(52)] for _ in t.noise]


class Player:
    """Plays out starts under one set of rules. Each game lets go of the GIL, and takes some ms."""

    def __init__(self, like: Position, plan_nodes: int, search_nodes: int, seed: int = 0) -> None:
        self._nodes = plan_nodes, search_nodes
        self._seed, self._cards = seed, 52 * like.rules.decks
        problem = Problem(like)
        self._cells, self._run = room_for(Cell, _CELLS), new_record(Run)
        self._room = planning_room(problem, max(self._nodes))
        self._real = np.empty((problem.columns, self._cards), np.int64)
        self._rows = np.empty((self._cards, 2), np.int64)
        self._packs: dict[int, tuple[Ints, Ints]] = {}

    def reshuffle(self, start: Start, number: int) -> Ints:
        """The unseen cards, in the order that they have in one numbered shuffle of the whole pack.

        So two moments of a game get nearly the same cards, and much of the luck cancels out.
        """
        if number not in self._packs:
            chooser = random.Random(f"{self._seed} {number}")
            self._packs[number] = np.divmod(chooser.sample(range(self._cards), self._cards), 52)
        copy, card = self._packs[number]
        return card[copy < start.copies[card]]

    def cards_left_out(self, start: Start, real: Ints) -> int:
        """Play to the end, with these cards in the hidden places. A win leaves none out."""
        self._real[:] = _KNOWN
        self._real[start.columns, start.heights] = real
        hidden = Hidden(self._real, self.reshuffle(start, -1), self._rows)
        t, state = start.problem.tables, start.problem.start_in(self._cells)
        return play_out(
            t, self._cells, self._run, self._room, hidden, state, start.move, *self._nodes
        )


def as_dealt(position: Position) -> tuple[Start, Ints]:
    """The start that a player sees, and the cards that really lie in its hidden places."""
    seen = position.seen()
    piles = dict(named_piles(position))
    start = Start(seen)
    return start, start.codes([piles[name][index] for name, index in seen.spots[::-1]])


def cards_left_out(position: Position, nodes: int) -> int:
    """Follow plans of so many nodes, and no search, to the end of a real game."""
    return Player(position, nodes, 0).cards_left_out(*as_dealt(position))


@helper
def _make_move(t: Tables, cells: Cells, real: Ints, state: Ints, move: int) -> None:
    """A draw is the only move that takes a hidden card to another place."""
    if move == DRAW:
        stock, waste = cells[state[STOCK]].height, cells[state[WASTE]].height
        for each in range(min(t.draw, stock)):
            real[WASTE, waste + each] = real[STOCK, stock - 1 - each]
            real[STOCK, stock - 1 - each] = _KNOWN  # as is any card that a redeal puts there
    make_move(t, cells, state, move)


@routine
def _turn_up(t: Tables, cells: Cells, hidden: Hidden, state: Ints, unseen: int) -> int:
    """Lay the cards out afresh, with the real ones for those that have come to light.

    The first ``unseen`` of the imagined cards were hidden. Returns how many still are.
    """
    real, imagined, rows = hidden
    count = 0
    for column in range(STOCK, t.homes):
        pile = state[column]
        height = cells[pile].height
        for index in range(height - 1, -1, -1):
            card, pile = cells[pile].card, cells[pile].under
            is_under = column == STOCK or (column == RESERVE and index < height - 1)
            if real[column, index] != _KNOWN and not (is_under or card >= FACE_DOWN):
                card, real[column, index] = real[column, index], _KNOWN
                found = 0
                while imagined[found] != card:
                    found += 1
                unseen -= 1
                for later in range(found, unseen):
                    imagined[later] = imagined[later + 1]
            rows[count + index, 0], rows[count + index, 1] = column, card
        count += height

    row = used = 0
    for column in range(STOCK, t.homes):
        for index in range(cells[state[column]].height):
            if real[column, index] != _KNOWN:
                rows[row, 1] = rows[row, 1] & FACE_DOWN | imagined[used]
                used += 1
            row += 1
    load(t, cells, rows[:count], state)
    return unseen


@routine
def search_for_win(
    t: Tables, cells: Cells, run: Run, room: PlanningRoom, start: Ints, nodes: int
) -> int:
    """Look for a win, best first, through draws and redeals too."""
    frontier, moves = room.frontier, room.moves
    pool = frontier.pool
    empty_frontier(run)
    run.cut_short = False
    copy_state(start, pool[0])
    admit(t, cells, run, frontier, pool[0])
    for _ in range(nodes):
        if run.queued == 0:
            return OPEN if run.cut_short else LOST
        here = pool[take_best(run, frontier.queue)]
        for move in moves[: list_moves(t, cells, here, moves, t.moves_through_spaces, False)]:
            state = pool[run.pooled]
            copy_state(here, state)
            make_move(t, cells, state, move)
            play_safe_cards(t, cells, state)
            if t.out_of_cells:
                return OPEN
            if state[CARDS_OUT] == 0:
                return WON
            admit(t, cells, run, frontier, state)
    return OPEN


@helper
def _turn_of_the_stock(t: Tables, cells: Cells, state: Ints, moves: Ints) -> int:
    count = list_moves(t, cells, state, moves, False, False)
    return int(moves[count - 1]) if count and moves[count - 1] in (DRAW, REDEAL) else NO_MOVE


@entry
def play_out(
    t: Tables,
    cells: Cells,
    run: Run,
    room: PlanningRoom,
    hidden: Hidden,
    state: Ints,
    move: int,
    plan_nodes: int,
    search_nodes: int,
) -> int:
    """Make the move, if there is one, and play on. Returns the number of cards left out."""
    unseen, may_search, at_last_redeal = len(hidden.imagined), True, -1
    for _ in range(_MOST_PLANS):
        if move == REDEAL:
            left = state[CARDS_OUT] + cells[state[WASTE]].height + unseen
            if left == at_last_redeal:
                break  # a whole pass has gained nothing
            at_last_redeal, may_search = left, True
        if move:
            _make_move(t, cells, hidden.real, state, move)
        unseen = _turn_up(t, cells, hidden, state, unseen)
        if state[CARDS_OUT] == 0:
            break
        if may_search and (
            unseen <= 1 or (unseen == 2 and hidden.imagined[0] == hidden.imagined[1])
        ):
            may_search = False
            outcome = search_for_win(t, cells, run, room, state, search_nodes)
            if outcome != OPEN:
                return 0 if outcome == WON else int(state[CARDS_OUT])
            move = NO_MOVE
            continue  # with the cells emptied

        best = best_state(t, cells, run, room, state, plan_nodes)[0]
        if best:
            copy_state(room.frontier.pool[best], state)
            move = NO_MOVE
        else:
            move = _turn_of_the_stock(t, cells, state, room.moves)
            if not move:
                break
    return int(state[CARDS_OUT])
