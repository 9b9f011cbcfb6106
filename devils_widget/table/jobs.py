"""Searches that the board asks for. Each runs on a thread, while the board stays playable."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from ..history.game import CHANGE_LOCK, Game, Node
from ..solver.hints import Hint, find_hint
from ..solver.loading import load_solver
from ..solver.solve import DEFAULT_MEMORY, Solution, find_winnable_deal, run_search
from .verdicts import attach, grow_winning_line, remember, turning_point

SECONDS = 30
_LIGHT_SECONDS = 4


class SolverJob(ABC):
    """Work on the position at a game's cursor. The answer belongs to that very node."""

    label = "Solving…"

    def __init__(self, game: Game) -> None:
        self.game = game
        self.node = self.line_end = game._cursor
        self.is_running = True
        self.failure: str | None = None
        # What to say to a player who is not at `node`.
        self.news: str | None = None
        self._report: Callable[[str], None] = lambda text: None

    def start(self, report: Callable[[str], None], on_end: Callable[[], None]) -> None:
        """Neither function is called after ``cancel``."""

        def progress(text: str) -> None:
            with CHANGE_LOCK:
                if self.is_running:
                    report(text.strip())

        def work() -> None:
            finish = None
            try:
                load_solver(progress)
                progress(self.label)
                finish = self._work()
            except (ImportError, TimeoutError) as error:
                self.failure = str(error)
            except Exception as error:  # on a thread, nobody would see it
                self.failure = f"The solver failed with {type(error).__name__}: {error}"
            with CHANGE_LOCK:
                if self.is_running:
                    self.is_running = False
                    try:
                        if finish:
                            finish()
                    finally:
                        on_end()

        self._report = progress
        thread = threading.Thread(target=work, name="devils-widget solver", daemon=True)
        try:
            thread.start()
        except RuntimeError:  # Pyodide has no threads
            work()

    def cancel(self) -> None:
        self.is_running = False

    @abstractmethod
    def _work(self) -> Callable[[], None]:
        """Do the slow part, and return what is to be done under the lock."""

    def _solve(self, node: Node, seconds: float) -> Solution:
        return run_search(
            node.position, seconds, None, DEFAULT_MEMORY, self._report, lambda: not self.is_running
        )


class SolveJob(SolverJob):
    def _work(self) -> Callable[[], None]:
        solution = self._solve(self.node, SECONDS)

        def finish() -> None:
            self.line_end = attach(self.game, self.node, solution)
            self.news = f"About move {self.node.depth}. {self.node.remark}"

        return finish


class LightJob(SolverJob):
    def _work(self) -> Callable[[], None]:
        solution = self._solve(self.node, _LIGHT_SECONDS)
        return lambda: remember(self.node, solution)


class HintJob(SolverJob):
    label = "Looking for a hint…"

    def __init__(self, game: Game, peek: bool) -> None:
        super().__init__(game)
        self._peek = peek
        self.hint: Hint | None = None

    def _work(self) -> Callable[[], None]:
        self.hint = find_hint(
            self.node.position, self._peek, self._report, lambda: not self.is_running
        )
        return lambda: None


class DealJob(SolverJob):
    label = "Looking for a winnable deal…"
    dealt: Game | None = None

    def _work(self) -> Callable[[], None]:
        rules = self.game.start.rules
        solution = find_winnable_deal(rules, SECONDS, self._report, lambda: not self.is_running)
        self.dealt = game = Game(solution.position)
        remember(game._cursor, solution)
        game._remark(game._cursor, "This deal can be won: the solver did it, seeing every card.")
        return lambda: None


class ReviewJob(SolverJob):
    """Where did I go wrong?"""

    label = "Looking for the turning point…"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._line = game._line[: self.node.depth + 1]

    def _work(self) -> Callable[[], None]:
        self._report = lambda text: None  # one search's count would say little
        won, lost = turning_point(self._line, self._solve, SECONDS)
        return lambda: self._mark(won, lost)

    def _mark(self, won: int, lost: int) -> None:
        game, line = self.game, self._line
        for node in game._nodes:
            node.mark = None
        if lost < len(line):
            line[lost].mark = "lost"
        if won >= 0:
            self.node = line[won]
            self.node.mark = "winnable"
        self.news = _findings(won, lost, len(line) - 1)
        if self.node.mark != "winnable":
            self.node = self.line_end = line[min(lost, len(line) - 1)]
        else:
            self.line_end = grow_winning_line(game, self.node)
        game._remark(self.node, self.news)
        if game._cursor is self.node:
            game._follow(self.line_end)
        game._notify()


def _findings(won: int, lost: int, last: int) -> str:
    def point(depth: int) -> str:
        return f"after move {depth}" if depth else "at the start"

    if won == last:
        return "Nothing is lost: with every card known, the game can be won from here."
    if lost == 0:
        return "This game was lost from the start: a complete search found no win."
    if lost == won + 1:
        return f"Move {lost} lost the game. Before it, with every card known, there was a win."
    winnable = f"Winnable {point(won)}" if won >= 0 else "No position is known to be winnable"
    proved = f"proved lost {point(lost)}" if lost <= last else "no position was proved lost"
    return f"{winnable}; {proved}. The rest is unknown."
