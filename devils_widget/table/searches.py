"""The searches that a table asks for: the work, done on values, and what its answer changes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Literal

from ..analysis.difficulty import Difficulty, FoundDeal, finding_a_deal
from ..base.steps import Answer, Steps
from ..engine.moves import Move
from ..engine.narration import counted
from ..history.game import Game
from ..history.tree import Node
from ..solver.hints import Hint, hinting
from ..solver.solve import SHORTENING_SECONDS, Solution, shortening, solving
from ..solver.why import Why
from .jobs import Job, Watcher
from .verdicts import VERDICTS

SOLVER_LINE, _SHORTER_LINE, _FURTHEST_LINE = "Solver", "Shorter", "Furthest"
BETTER_LINE = "Better"
LINES_OF_THE_SOLVER = SOLVER_LINE, _SHORTER_LINE, _FURTHEST_LINE, BETTER_LINE
SECONDS = 30
_LIGHT_SECONDS = 4
# A position that is only passed through is not worth a search.
PASSING_SECONDS = 0.03

Role = Literal["hint", "errand", "shorten", "light", "analysis", "try"]


@dataclass(frozen=True)
class News:
    """What a search has to say about a node."""

    game: Game
    node: Node
    text: str
    line_end: Node | None = None

    def is_worth_offering(self, game: Game) -> bool:
        """Asked after each change. Once it is not, it never is again."""
        return game.node is not self.node


@dataclass(frozen=True, kw_only=True)
class _ShorterWin(News):
    """Its line does not take the place of the longer one unless the player chooses it."""

    longer_end: Node
    cursor: Node
    """Where the player was when it was found."""

    def is_worth_offering(self, game: Game) -> bool:
        """Not once the player has left the longer line, or stepped on where the two have parted."""
        assert self.line_end
        is_in_time = game.node is self.cursor or game.node in self.line_end.ancestors()
        return game.tip is self.longer_end and is_in_time and not game.position.is_won


class Search(ABC, Generic[Answer]):
    """A question about a node, by default a game's cursor. The answer belongs to that very node."""

    role: Role = "errand"
    """A table has one search in each role."""
    label = "Solving…"
    waits_seconds = 0.0

    def __init__(self, game: Game, watcher: Watcher, node: Node | None = None) -> None:
        self.game, self.node = game, node or game.node
        self._watcher = partial(watcher)  # its own, so that stopping twice unhooks no other search
        self.job = Job.join(self.work(), self.key(), self._watcher, self.waits_seconds)

    def key(self) -> Hashable:
        """Searches with equal keys share one job."""
        return type(self), self.node.position

    def stop(self) -> None:
        self.job.leave(self._watcher)

    @abstractmethod
    def work(self) -> Steps[Answer]:
        """The slow part, which is stepped in the background. It changes nothing."""

    def apply(self, answer: Answer) -> News | Game | None:
        """The quick part, in the table's turn. A game that is returned is brought out."""
        return None


class Solve(Search[Solution]):
    def work(self) -> Steps[Solution]:
        solution = yield from solving(self.node.position, seconds=SECONDS)
        _ = solution.why  # it is worked out on first use, which must not be within a turn
        return solution

    def apply(self, answer: Solution) -> News:
        end = attach(self.game, self.node, answer)
        return News(self.game, self.node, f"About move {self.node.depth}. {self.node.remark}", end)


class Shorten(Search[Solution]):
    """It follows a ``Solve`` that has won. Nobody waits for it."""

    role = "shorten"

    def __init__(self, first: News, win: Solution, watcher: Watcher) -> None:
        self._win, self._longer_end = win, first.line_end
        super().__init__(first.game, watcher, first.node)

    def work(self) -> Steps[Solution]:
        return shortening(self._win, SHORTENING_SECONDS)

    def apply(self, answer: Solution) -> News | None:
        was, now = len(self._win.moves), len(answer.moves)
        if now >= was or self._longer_end is None:
            return None
        end = self.game.add_branch(self.node, answer.moves, _SHORTER_LINE)
        self.game.remark_on(self.node, f"{_in_words(self._win, False)} It then won in {now}.")
        start = f"move {self.node.depth}" if self.node.depth else "the start"
        words = f"A shorter win from {start}: {counted(now, 'move')}, where this line takes {was}."
        return _ShorterWin(
            self.game, self.node, words, end, longer_end=self._longer_end, cursor=self.game.node
        )


class Light(Search[Solution]):
    role = "light"
    waits_seconds = PASSING_SECONDS

    def work(self) -> Steps[Solution]:
        return solving(self.node.position, seconds=_LIGHT_SECONDS)

    def apply(self, answer: Solution) -> None:
        VERDICTS.learn(self.node, answer)


class FairHint(Search[Hint | None]):
    role = "hint"
    label = "Looking for a hint…"
    peeks = False

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self._known = game.position if self.peeks else game.seen()
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return type(self), self._known

    def work(self) -> Steps[Hint | None]:
        return hinting(self._known, self.peeks)


class PeekingHint(FairHint):
    peeks = True


class WinnableDeal(Search[FoundDeal]):
    label = "Looking for a winnable deal…"

    def __init__(self, game: Game, watcher: Watcher, difficulty: Difficulty | None = None) -> None:
        self._difficulty = difficulty
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return self  # each table gets a deal of its own

    def work(self) -> Steps[FoundDeal]:
        return finding_a_deal(self.node.position.rules, SECONDS, self._difficulty)

    def apply(self, answer: FoundDeal) -> Game:
        game = Game(answer.win.position)
        VERDICTS.learn(game.root, answer.win)
        words = f"This deal can be won: the solver did it, seeing every card. {answer.words}"
        game.remark_on(game.root, words.rstrip())
        return game


def attach(game: Game, node: Node, solution: Solution) -> Node:
    """Put what is known of a node on it, in words and as a line, and return the line's end.

    The line becomes the current one only if the cursor is at that node.
    """
    VERDICTS.learn(node, solution)
    if why := solution.why:
        return _explain(game, node, why)
    verdict = VERDICTS.of(node.position)
    if solution.verdict == "unknown" and verdict == "winnable":
        moves = VERDICTS.winning_moves(node.position)
        words = f"Winnable: a win in {counted(len(moves), 'move')} was found before."
    else:
        moves, words = solution.moves, _in_words(solution, verdict == "unwinnable")
    game.remark_on(node, words)
    return offer_line(game, node, moves)


def _explain(game: Game, node: Node, why: Why) -> Node:
    VERDICTS.explain(why)
    end, words = offer_line(game, node, why.moves, _FURTHEST_LINE), f"Unwinnable. {why.summary}"
    game.remark_on(node, words)
    if why.blocks:
        game.remark_on(end, " ".join([words] * (end is node) + [*why.blocks]))
    return end


def offer_line(game: Game, node: Node, moves: Sequence[Move], name: str = SOLVER_LINE) -> Node:
    end = game.add_branch(node, moves, name)
    if game.node is node:
        game.visit(node, toward=end)
    return end


def _in_words(solution: Solution, is_lost: bool) -> str:
    if solution.position.is_won:
        return "This game is already won: every card is home."
    if solution.verdict == "winnable":
        moves = counted(len(solution.moves), "move")
        return f"Winnable: the solver, seeing every card, won in {moves}."
    if is_lost:
        return "Unwinnable: a complete search found no win."
    limit = {"seconds": f"{solution.seconds:.2g} s", "memory": "its memory limit"}.get(
        solution.stopped_by or "", f"{solution.nodes:,} positions"
    )
    return f"Unknown: the solver found neither a win nor a proof within {limit}."
