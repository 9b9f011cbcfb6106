"""The searches that a table asks for: the work, done on values, and what its answer changes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic

from ..analysis.difficulty import find_winnable_deal
from ..engine.moves import Move
from ..engine.narration import counted
from ..engine.position import Position
from ..history.game import Game
from ..history.tree import Node
from ..solver.hints import Hint, find_hint
from ..solver.solve import DEFAULT_MEMORY, Solution, run_search
from .jobs import Answer, Job, Watcher
from .protocol import Mark, Tone
from .verdicts import VERDICTS

SOLVER_LINE = "Solver"
SECONDS = 30
_LIGHT_SECONDS = 4
# A position that is only passed through is not worth a search.
_LIGHT_DELAY_SECONDS = 0.03


@dataclass(frozen=True)
class News:
    """What a search has to say about a node."""

    game: Game
    node: Node
    text: str
    line_end: Node | None = None
    arrows: tuple[tuple[Move, Tone], ...] = ()
    marks: tuple[Mark, ...] = ()
    is_review: bool = False
    """Its words and marks stay on show until they are dismissed."""


class Search(ABC, Generic[Answer]):
    """A question about the position at a game's cursor. The answer belongs to that very node."""

    label = "Solving…"

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self.game, self.node, self._watcher = game, game.node, watcher
        self.job = Job.join(self.work, self.key(), watcher)

    def key(self) -> Hashable:
        """Searches with equal keys share one job."""
        return type(self), self.node.position

    def stop(self) -> None:
        self.job.leave(self._watcher)

    @abstractmethod
    def work(self, job: Job[Answer]) -> Answer:
        """The slow part, on the job's thread. It changes nothing."""

    def apply(self, answer: Answer) -> News | Game | None:
        """The quick part, in the table's turn. A game that is returned is brought out."""
        return None


class Solve(Search[Solution]):
    def work(self, job: Job[Solution]) -> Solution:
        return search_for(self.node.position, SECONDS, job)

    def apply(self, answer: Solution) -> News:
        end = attach(self.game, self.node, answer)
        return News(self.game, self.node, f"About move {self.node.depth}. {self.node.remark}", end)


class Light(Search[Solution | None]):
    def work(self, job: Job[Solution | None]) -> Solution | None:
        if job.is_cancelled(within_seconds=_LIGHT_DELAY_SECONDS):
            return None
        return search_for(self.node.position, _LIGHT_SECONDS, job, quietly=True)

    def apply(self, answer: Solution | None) -> None:
        if answer:
            VERDICTS.learn(self.node, answer)


class FairHint(Search[Hint | None]):
    label = "Looking for a hint…"
    peeks = False

    def work(self, job: Job[Hint | None]) -> Hint | None:
        return find_hint(self.node.position, self.peeks, job.report, job.is_cancelled)


class PeekingHint(FairHint):
    peeks = True


class WinnableDeal(Search[Solution]):
    label = "Looking for a winnable deal…"

    def key(self) -> Hashable:
        return self  # each table gets a deal of its own

    def work(self, job: Job[Solution]) -> Solution:
        return find_winnable_deal(self.node.position.rules, SECONDS, job.report, job.is_cancelled)

    def apply(self, answer: Solution) -> Game:
        game = Game(answer.position)
        VERDICTS.learn(game.root, answer)
        game.remark_on(game.root, "This deal can be won: the solver did it, seeing every card.")
        return game


def search_for(
    position: Position, seconds: float, job: Job[Answer], *, quietly: bool = False
) -> Solution:
    report = (lambda text: None) if quietly else job.report
    return run_search(position, seconds, None, DEFAULT_MEMORY, report, job.is_cancelled)


def attach(game: Game, node: Node, solution: Solution) -> Node:
    """Put what is known of a node on it, in words and as a line, and return the line's end.

    The line becomes the current one only if the cursor is at that node.
    """
    VERDICTS.learn(node, solution)
    verdict = VERDICTS.of(node.position)
    if solution.verdict == "unknown" and verdict == "winnable":
        moves = VERDICTS.winning_moves(node.position)
        words = f"Winnable: a win in {counted(len(moves), 'move')} was found before."
    else:
        moves, words = solution.moves, _in_words(solution, verdict == "unwinnable")
    game.remark_on(node, words)
    return offer_line(game, node, moves)


def offer_line(game: Game, node: Node, moves: list[Move]) -> Node:
    end = game.add_branch(node, moves, SOLVER_LINE)
    if game.node is node:
        game.visit(node, toward=end)
    return end


def _in_words(solution: Solution, is_lost: bool) -> str:
    if solution.verdict == "winnable":
        moves = counted(len(solution.moves), "move")
        return f"Winnable: the solver, seeing every card, won in {moves}."
    if is_lost:
        return "Unwinnable: a complete search found no win."
    limit = {"seconds": f"{solution.seconds:.2g} s", "memory": "its memory limit"}.get(
        solution.stopped_by or "", f"{solution.nodes:,} positions"
    )
    return f"Unknown: the solver found neither a win nor a proof within {limit}."
