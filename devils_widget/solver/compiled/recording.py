"""Notes on each stage of a search, taken while it pauses. ../tracing.py makes a trace of them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ...engine.position import Position
from .data import CARDS_OUT, MOVE, PARENT, Cells, Run, Tables
from .encode import Problem
from .frontier import queued_rows
from .line import cells_for, chosen_moves, whole_line
from .records import Ints
from .score import score_each
from .stages import Room
from .tidy import states_along

Kind = Literal["hunt", "proof"]

BEST_FEW = 3
# Every stage is counted. Lines are kept of the proof, and of so many of the hunt's runs.
_FIRST_HUNTS, _LAST_HUNTS = 3, 2
MOST_DRAWS = 1000


class Way(NamedTuple):
    """How a run came to one state."""

    chosen: Ints
    cards_out: int


@dataclass
class StageNotes:
    search: Kind
    run: int
    draw: int
    kept: int
    cut: int
    best: list[Way]


class Recording:
    def __init__(self, start: Position) -> None:
        self.start = start
        self.stages: list[StageNotes] = []
        """In the order in which they ended."""
        self._hunts: list[RunRecorder] = []
        self._proofs = 0
        self.problem = Problem(start)  # for replays, and with no noise in its score

    def new_run(self, search: Kind) -> "RunRecorder":
        if search == "proof":
            self._proofs += 1
            return RunRecorder(search, self._proofs, self.stages)
        if len(self._hunts) >= _FIRST_HUNTS + _LAST_HUNTS:
            self._hunts[-_LAST_HUNTS].forget_lines()
        self._hunts.append(RunRecorder(search, len(self._hunts) + 1, self.stages))
        return self._hunts[-1]

    def line_of(self, way: Way) -> list[int]:
        chosen = way.chosen.tolist()
        return whole_line(self.problem, cells_for(self.problem, chosen), chosen, way.cards_out)

    def scores_along(self, line: list[int]) -> list[int]:
        """The score after each move."""
        cells = cells_for(self.problem, line)
        states = states_along(self.problem, cells, line)
        return [*_scores(self.problem.tables, cells, states).tolist()]


class RunRecorder:
    def __init__(self, search: Kind, number: int, log: list[StageNotes]) -> None:
        self._search, self._number, self._log = search, number, log
        self._stages: list[StageNotes] = []

    def note(self, t: Tables, cells: Cells, run: Run, room: Room) -> None:
        """Of a stage that a win or a limit interrupts, the states still queued were not cut."""
        if kept := int(run.pooled - run.queued):
            draw = len(self._stages)
            cut = int(run.refused + run.queued * (run.is_paused or run.out_of_room))
            is_followed = draw < MOST_DRAWS and not t.out_of_cells
            best = _ways_to_best(t, cells, run, room) if is_followed else []
            self._stages.append(StageNotes(self._search, self._number, draw, kept, cut, best))
            self._log.append(self._stages[-1])

    def note_counts(self, tally: Ints) -> None:
        """Of a depth-first run, which holds no stage to take the best of."""
        for draw, (kept, cut) in enumerate(tally.tolist()):
            if kept:
                self._log.append(StageNotes(self._search, self._number, draw, kept, cut, []))

    def forget_lines(self) -> None:
        for stage in self._stages:
            stage.best = []


def _ways_to_best(t: Tables, cells: Cells, run: Run, room: Room) -> list[Way]:
    """Of the states that the stage expanded."""
    states = room.frontier.pool[: run.pooled]
    scores, lowest = _scores(t, cells, states), np.iinfo(np.int64).min
    scores[queued_rows(run, room.frontier.queue)] = lowest
    ways = []
    for _ in range(min(BEST_FEW, run.pooled - run.queued)):
        row = scores.argmax()
        scores[row] = lowest
        parent, move, cards_out = states[row, [PARENT, MOVE, CARDS_OUT]].tolist()
        chosen = [] if parent < 0 else [*chosen_moves(room.trail, parent), move]
        ways.append(Way(np.array(chosen, np.int32), cards_out))
    return ways


def _scores(t: Tables, cells: Cells, states: Ints) -> Ints:
    scores = np.empty(len(states), np.int64)
    score_each(t, cells, states, scores)
    return scores
