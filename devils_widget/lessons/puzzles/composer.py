"""Makes a puzzle by changing an endgame a card at a time, and keeping the changes that help."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...base.errors import InputError
from ...engine.cards import ACE, KING
from ...engine.deals import deal
from ...engine.moves import cell_name, tableau_name
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.transplant import under
from ..goals import read_goal
from .endgame import Endgame, Room
from .proof import EMPTY, HOME, STOCK, Line, act_of, shortest_lines

# Work is counted in moves tried, so that a seed gives the same puzzles on any machine.
_PROOF = 150  # for each move of a solution but one; a draft that needs more has too many choices
_CHANGE = 8  # what it costs to make a position
_PATIENCE = 1200  # for each move of a puzzle: the work without progress before a fresh start
_HASTE = 3  # how much sooner that comes when there is a dull puzzle to fall back on
_FIRST_LENGTH = 3  # of the solutions from which longer ones grow
_SHORTEST_WITH_A_DECOY = 5  # a shorter win has too few cards for one
_BURIALS = 400  # tried before each start of the slower search
_WARMTH = 0.13  # how readily a change for the worse is kept


@dataclass(frozen=True)
class Draft:
    endgame: Endgame
    position: Position | None = None
    line: Line = ()
    """A shortest solution, if one is known."""
    rivals: int = 0
    """How many other solutions are known."""
    dullness: float = 0
    needs_the_rule: bool = False
    """The other rules, if any were given, allow no solution that is as short."""
    effort: int = 0
    """The moves that its proof tried. Drafts with few choices are the quickest to improve."""

    @property
    def merit(self) -> float:
        """A solution comes first, then that it needs the rule, and then its length."""
        if not self.needs_the_rule:
            return bool(self.line) + any(target == STOCK for _, target in self.line) / 2
        flaws = self.dullness + (self.rivals and 0.9 + min(self.rivals, 5) / 2)
        clutter = len(self.endgame.cards) / 50 + 0.4 * math.log(1 + self.effort / 100)
        return 2 + max(len(self.line) - flaws, 0) - clutter


class Composer:
    def __init__(
        self, rules: Rules, goal: object, length: int, unlike: Rules | None, seed: int
    ) -> None:
        self._rules, self._goal, self._length, self._unlike = rules, goal, length, unlike
        self._chooser = random.Random(seed)
        self._sample = read_goal(goal, deal(rules.replace(base=rules.base or ACE), 1))
        self._room = _room(rules, unlike or rules, self._sample.subject)
        cells = [name for name in self._room if name[0] == "c" and self._sample.subject == "cells"]
        self._favoured = cells + ["stock"] * ("stock" in self._room)
        needs_redeal = rules.redeals != (unlike or rules).redeals and "w" in self._room
        self._favoured += ["w"] * needs_redeal
        self._may_draw = "stock" in self._room or needs_redeal
        self.needs_a_decoy = self._sample.is_winning and length >= _SHORTEST_WITH_A_DECOY
        self._first_length = _FIRST_LENGTH + needs_redeal
        if self._sample.subject in ("w", "stock") and not rules.stock_size:
            raise InputError("This game has no stock, and so no waste.")
        self.tried = 0

    def attempts(self) -> Iterator[Draft | None]:
        """After each change, the puzzle that it has made, or None. It never ends."""
        while True:
            for _ in range(_BURIALS * self.needs_a_decoy):
                yield self._buried()
            for puzzle in self._improving(self._judged(self._fresh(), self._first_length)):
                if puzzle and self.needs_a_decoy and not _has_a_decoy(puzzle):
                    yield replace(puzzle, dullness=puzzle.dullness + 2)
                else:
                    yield puzzle

    def _buried(self) -> Draft | None:
        """Small changes seldom lead to a win with a decoy, but cards buried at random often do."""
        endgame, chooser = self._won(), self._chooser
        shifts = chooser.choice([1, 2, 2]) if self._length > _SHORTEST_WITH_A_DECOY + 1 else 1
        endgame.bury(self._length - shifts, chooser)
        self.tried += _CHANGE
        if (position := endgame.position()) is None or _can_go_home(position):
            return None
        draft = self._judged(endgame, self._length)
        return draft if self._is_a_puzzle(draft) and _has_a_decoy(draft) else None

    def _won(self) -> Endgame:
        base = self._rules.base or self._chooser.randint(ACE, KING)
        return Endgame.won(self._rules, base, self._room)

    def _improving(self, draft: Draft) -> Iterator[Draft | None]:
        """At most one puzzle comes of a start. It is a dull one only if no better is reached."""
        best, since, puzzle = draft.merit, self.tried, None
        patience = _PATIENCE * max(self._length, 5)
        while self.tried - since < patience:
            actors = [card for act in draft.line for card in act] or self._named(draft.endgame)
            endgame = draft.endgame.copy()
            endgame.change(self._chooser, actors, self._favoured)
            least = draft.merit + _WARMTH * math.log(1 - self._chooser.random())
            within = max(len(draft.line) + 1 if draft.needs_the_rule else 0, self._first_length)
            if endgame != draft.endgame:
                other = self._judged(endgame, within, least)
                draft = other if other.merit >= least else draft
            if self._is_a_puzzle(draft) and not (puzzle and puzzle.dullness <= draft.dullness):
                patience //= 1 if puzzle else _HASTE
                puzzle = draft
                if not puzzle.dullness:
                    break
            if draft.merit > best + 0.3:
                best, since = draft.merit, self.tried
            self.tried += _CHANGE
            yield None
        yield puzzle and self._tidied(puzzle)

    def _named(self, endgame: Endgame) -> Sequence[str]:
        """The card that the goal names, or those of the pile that it names."""
        subject = self._sample.subject or ""
        return endgame.piles.get(cell_name(0) if subject == "cells" else subject, [subject])

    def _fresh(self) -> Endgame:
        rules, chooser, subject = self._rules, self._chooser, self._sample.subject
        endgame = self._won()
        if self._sample.is_winning:
            endgame.deal_one(chooser.randrange(4), chooser)
            return endgame
        weights = [(chooser.random() + 0.2) * (subject not in each) for each in endgame.ladders]
        # Free cells give a position too many solutions, and so do short piles beside cells.
        cells = [name for name in self._room if name[0] == "c"]
        size = len(self._room) + chooser.randint(4, 12)
        if subject is None:
            size += len(cells) * min(max(2 * self._length - 6, 0), 4)
        for index, ladder in enumerate(endgame.ladders):
            if subject in ladder:  # the card starts on top of a pile, and next to go home
                for _ in ladder[ladder.index(subject) + 1 :]:
                    endgame.deal_one(index, chooser)
        for index in chooser.choices(range(4), weights, k=max(size - len(endgame.cards), 1)):
            endgame.deal_one(index, chooser)
        for cell in cells:
            endgame.bring_out(chooser.choices(range(4), weights)[0], cell)
        pile = tableau_name(chooser.randrange(len(rules.tableau)))
        if 0 in weights:
            endgame.bring_out(weights.index(0), pile)
        if subject == "cells":  # one card to place is enough to start from
            for cell in cells[1:]:
                endgame.piles[pile][:0], endgame.piles[cell] = endgame.piles[cell], []
        return endgame

    def _judged(self, endgame: Endgame, within: int, least: float = -math.inf) -> Draft:
        """The other rules are tried only on a draft that could have ``least`` merit."""
        failed, position = Draft(endgame), endgame.position()
        before = self.tried
        lines = position and self._lines(position, min(within, self._length))
        if position is None or not lines:
            return failed
        line = self._chooser.choice(sorted(lines))
        dullness, effort = self._dullness(position, line), self.tried - before
        draft = Draft(endgame, position, line, len(lines) - 1, dullness, True, effort)
        if self._unlike and draft.merit < least:
            return failed
        if self._unlike:
            try:
                other = under(self._unlike, position)
            except InputError:
                return failed
            if self._lines(other, len(line)) != set():
                return Draft(endgame, position, line)
        return draft

    def _lines(self, position: Position, within: int) -> set[Line] | None:
        try:
            goal = read_goal(self._goal, position)
        except InputError:  # the card to bring home is there already
            return None
        if not 0 < (needed := goal.least_moves(position)) <= within:
            return set() if needed else None
        proof = shortest_lines(position, goal, within, _PROOF * max(within - 1, 1))
        self.tried += proof.tried
        return proof.lines

    def _dullness(self, position: Position, line: Line) -> float:
        """It takes little thought to send cards home, to draw or park them, or with no choice."""
        half, targets = self._length // 2, Counter(target for _, target in line)
        most = {
            HOME: max(self._length - (1 if self._sample.is_winning else half), 1),
            EMPTY: self._length if self._unlike else max(half, 1),
            STOCK: max(half, 2) if self._may_draw else 0,
        }
        choices = len({act_of(position, move) for move in position.legal_moves()})
        faults = sum(max(targets[t] - most[t], 0) for t in most)
        wanted = min(len(line), 2 if self._sample.is_winning else 3)
        return 1.2 * faults + 0.3 * max(wanted - choices, 0)

    def _is_a_puzzle(self, draft: Draft) -> bool:
        return len(draft.line) == self._length and draft.needs_the_rule and not draft.rivals

    def _tidied(self, draft: Draft) -> Draft:
        """With as many cards home as can be spared."""
        for ladder in [0, 1, 2, 3] * 2:
            while draft.endgame.heights[ladder] < KING:
                endgame = draft.endgame.copy()
                endgame.send_home(ladder)
                other = self._judged(endgame, self._length)
                if not self._is_a_puzzle(other) or other.dullness > draft.dullness:
                    break
                draft = other
        return draft


def _can_go_home(position: Position) -> bool:
    return any(move.target == "f" for move in position.legal_moves())


def _has_a_decoy(puzzle: Draft) -> bool:
    """Whether no card can go home yet, and a move that would free one to do so is a mistake."""
    position, shifted = puzzle.position, {card for card, target in puzzle.line if target != HOME}
    assert position
    return not _can_go_home(position) and any(
        act_of(position, move)[0] not in shifted and _can_go_home(position.play_unchecked(move))
        for move in position.legal_moves(distinct=True)
    )


def pattern(line: Line) -> tuple[int | str, ...]:
    """A solution with its cards numbered as they come. Puzzles of one pattern feel alike."""
    numbers: dict[str, int] = {}
    return tuple(
        word if word in (HOME, EMPTY, STOCK) else numbers.setdefault(word, len(numbers))
        for act in line
        for word in act
    )


def _room(rules: Rules, other: Rules, subject: str | None) -> Room:
    """No more cards than a board shows. The stock shows none, so it is used only if it matters."""
    room = {tableau_name(index): 52 for index in range(len(rules.tableau))}
    room |= {cell_name(index): 1 for index in range(min(rules.cells, other.cells))}
    if rules.reserve:
        room["r"] = 1
    if rules.stock_size:
        room["w"] = 3
        if subject == "stock" or (rules.draw, rules.strict_draw) != (other.draw, other.strict_draw):
            room["stock"] = 2 + min(max(rules.draw, other.draw), 4)
    return room
