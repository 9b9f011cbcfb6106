"""The search as a whole: a hunt for a win, and a complete search, taking turns.

The hunt is beam search with random restarts: each run that fails is followed by a wider one.
The complete search, or proof, goes by stages at first, and depth first once they grow large.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ...engine.catalogue import GAMES
from ...engine.moves import Move
from ...engine.position import Position
from .encode import Problem
from .hint_plans import Planner
from .playouts import cards_left_out
from .recording import Kind, Recording, RunRecorder
from .runs import Attempt, BaseRun, DepthFirstRun, StagedRun
from .shortening_run import ShorteningRun
from .tidy import tidied
from .waste_bound import PileCounter

_FIRST_BEAM_WIDTH = 6
_WIDENING = 3
# In games like Forty Devils, restarts with fresh noise in the score soon gain more than width does.
# In others they gain less, and noise serves only to tell workers apart.
_NOISE_FROM, _WIDENING_WITH_NOISE, _SLIGHT = 100, 1.15, 0.15
# Standard deviations for each of the places in data.py, in units of a waste card's weight.
_NOISE_SIZES = 1.8, 0.9, 1.4
_WIDEST = 2**40
# A proof's share of the work grows, since most wins come early.
_FIRST_PROOF_AFTER, _EQUAL_SHARES_AFTER, _LARGER_SHARE_AFTER = 10_000, 300_000, 1_000_000
# With the waste test to guide it, a depth-first proof also finds wins, so it takes over sooner.
_STAGED_NODES = 100_000
_NO_LIMIT = 2**62


@dataclass(frozen=True)
class Win:
    """A winning line as the search found it, detours and all."""

    problem: Problem
    line: list[int]

    def moves(self, should_stop: Callable[[], bool] = lambda: False) -> list[Move]:
        """The line, tidied until nothing more can be cut or ``should_stop`` says so."""
        return self.problem.decoded(tidied(self.problem, self.line, should_stop))


class Search:
    """Call ``advance`` until ``is_over``. The outcome does not depend on the size of the slices.

    Of several that work on one position, the second proves, and the others hunt with noise of their
    own.
    """

    def __init__(self, position: Position, memory: int, worker: int = 0, workers: int = 1) -> None:
        self.win: Win | None = None
        self.is_lost = False
        self.nodes = 0
        self.recording: Recording | None = None
        self._position = position
        self._hunts = worker != 1
        self._proves = worker == 1 or workers == 1
        self._memory = memory // (self._hunts + self._proves)
        self._problem = Problem(position)
        self._chooser = random.Random(worker)
        self._beam_width = _FIRST_BEAM_WIDTH
        if worker > 1:
            self._choose_noise(_SLIGHT)
        self._hunt: StagedRun | None = None
        self._proof: BaseRun | None = None
        self._owed_to_proof = 0
        self._furthest: Attempt | None = None

    @property
    def is_over(self) -> bool:
        """Decided, or out of memory."""
        return self.win is not None or self.is_lost or not (self._hunts or self._proves)

    def advance(self, steps: int, node_limit: int | None = None) -> None:
        """Work for at most so many steps, and never past the limit on nodes in all."""
        allowed = _NO_LIMIT if node_limit is None else node_limit - self.nodes
        if self._proves and not self._hunts:
            self._prove(steps, allowed)
        elif self._proves and self._owed_to_proof > 0:
            self._prove(steps, min(allowed, self._owed_to_proof))
        else:
            self._go_hunting(steps, allowed)

    def record(self) -> None:
        """Keep notes for a trace. Call it before ``advance``."""
        self.recording = Recording(self._position)

    def end_recording(self) -> None:
        """Note the stages that are under way."""
        for run in filter(None, (self._hunt, self._proof)):
            run.record_stage()

    def furthest(self) -> Attempt | None:
        """Of a loss, the furthest line of the run that proved it. Else that of any run."""
        best = self._furthest
        for run in () if self.is_lost else (self._hunt, self._proof):
            best = run.furthest(best) if run else best
        return best

    def _prove(self, steps: int, allowed: int) -> None:
        if self._proof is None:
            self._proof = StagedRun(
                Problem(self._position),
                self._memory,
                _WIDEST,
                tests_waste=True,
                is_proof=True,
                recorder=self._recorder("proof"),
            )
        proof, before = self._proof, self.nodes
        is_staged = isinstance(proof, StagedRun)
        left = _STAGED_NODES - proof.nodes if is_staged and proof.tests_waste else _NO_LIMIT
        has_ended = self._has_ended(proof, steps, min(allowed, left))
        self._owed_to_proof -= self.nodes - before
        if self.is_over:
            self._proof = None
            return
        if not (has_ended or self.nodes - before == left):
            return
        if not has_ended:
            proof.record_stage()
            self._furthest = proof.furthest(self._furthest)
        if is_staged:
            self._proof = DepthFirstRun(proof.problem, self._memory, self._recorder("proof"))
        else:
            self._proof, self._proves = None, False
            self._memory *= 2

    def _recorder(self, kind: Kind) -> RunRecorder | None:
        return self.recording.new_run(kind) if self.recording else None

    def _go_hunting(self, steps: int, allowed: int) -> None:
        has_noise = self._beam_width >= _NOISE_FROM and self._problem.tables.counts_piles
        if self._hunt is None:
            if has_noise:
                self._choose_noise(1)
            recorder = self._recorder("hunt")
            self._hunt = StagedRun(self._problem, self._memory, self._beam_width, recorder=recorder)
        hunt = self._hunt
        if self._has_ended(hunt, steps, allowed):
            self._hunt = None
            self._hunts = not (hunt.is_widest or hunt.ran_out_of_room)
            self._beam_width = int(
                self._beam_width * (_WIDENING_WITH_NOISE if has_noise else _WIDENING)
            )
            if self.nodes >= _FIRST_PROOF_AFTER:
                self._owed_to_proof += int(hunt.nodes * self._share_of_the_proof())

    def _share_of_the_proof(self) -> float:
        if self.nodes >= _LARGER_SHARE_AFTER and self._proof and self._proof.tests_waste:
            return 3
        if self.nodes >= _EQUAL_SHARES_AFTER:
            return 1
        # With turns of the stock in its steps, a deal that is not won soon is seldom won at all.
        return 4 if self._problem.tables.turns_to_play else 1 / 4

    def _choose_noise(self, strength: float) -> None:
        """Give each card random weights, so that this run makes other early choices."""
        tables = self._problem.tables
        sizes = [strength * size * int(tables.waste_card) for size in _NOISE_SIZES]
        tables.noise[:] = [[self._chooser.gauss(0, size) for _ in range(52)] for size in sizes]

    def _has_ended(self, run: BaseRun, steps: int, allowed: int) -> bool:
        before = run.nodes
        run.advance(steps, before + allowed)
        self.nodes += run.nodes - before
        if run.has_ended:
            run.record_stage()
        self.win = Win(run.problem, run.winning_line()) if run.has_won else None
        self.is_lost = run.proved_a_loss
        if run.has_ended and not run.has_won:
            self._furthest = run.furthest(None if self.is_lost else self._furthest)
        return run.has_ended


def warm_up() -> None:
    """Load or compile every part of the solver, by using it."""
    position = Position.parse(GAMES["forty_devils"], "stock: KH\nf: rest")
    search = Search(position, 2**24)
    search.record()
    while search.win is None:
        search.advance(100)
    search.win.moves()
    ShorteningRun(search.win.problem, search.win.line, 1, moves=2, redeals=0).advance(1)
    Planner(position, 1).plan()
    DepthFirstRun(Problem(position), 2**24).advance(1, 1)
    PileCounter(position).at_least(position.stock, 0)
    cards_left_out(position, 1)
