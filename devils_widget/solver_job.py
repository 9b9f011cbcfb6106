"""A search behind the Solve button: it runs on a thread, while the board stays playable."""

import threading
from collections.abc import Callable

from .game import CHANGE_LOCK, Game, Node
from .move_list import Step
from .solving import DEFAULT_MEMORY, Solution, run_search

SECONDS = 30
_LINE_NAME = "Solver"


class SolverJob:
    """Solves the position at a game's cursor, and attaches the answer to that very node."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.node = game._cursor
        self.is_running = True
        self.line_end = self.node
        self.failure: str | None = None

    def start(self, report: Callable[[str], None], on_end: Callable[[], None]) -> None:
        """Neither function is called after ``cancel``."""

        def progress(text: str) -> None:
            with CHANGE_LOCK:
                if self.is_running:
                    report(text.strip())

        def work() -> None:
            solution = None
            try:
                solution = run_search(
                    self.node.position,
                    SECONDS,
                    None,
                    DEFAULT_MEMORY,
                    progress,
                    lambda: not self.is_running,
                )
            except Exception as error:  # on a thread, nobody would see it
                self.failure = f"The solver failed with {type(error).__name__}: {error}"
            with CHANGE_LOCK:
                if self.is_running:
                    self.is_running = False
                    if solution:
                        self.line_end = attach(self.game, self.node, solution)
                    on_end()

        threading.Thread(target=work, name="devils-widget solver", daemon=True).start()

    def cancel(self) -> None:
        self.is_running = False


def attach(game: Game, node: Node, solution: Solution) -> Node:
    """Record a solution at a node, and return the end of its line.

    The line becomes the current one only if the cursor is at that node.
    """
    if solution.verdict != "unknown" or not node.is_decided:
        node.is_decided = solution.verdict != "unknown"
        game._remark(node, _verdict_in_words(solution))
    end = game._grow(node, [Step(move) for move in solution.moves], _LINE_NAME)
    if game._cursor is node:
        game._follow(end)
    game._notify()
    return end


def _verdict_in_words(solution: Solution) -> str:
    if solution.verdict == "winnable":
        count = len(solution.moves)
        return f"Winnable: the solver, seeing every card, won in {count} move{'s' * (count != 1)}."
    if solution.verdict == "unwinnable":
        return "Unwinnable: a complete search found no win."
    limit = {"seconds": f"{solution.seconds:.2g} s", "memory": "its memory limit"}.get(
        solution.stopped_by or "", f"{solution.nodes:,} positions"
    )
    return f"Unknown: the solver found neither a win nor a proof within {limit}."
