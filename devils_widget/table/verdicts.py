"""What the solver has shown about a game's positions, and what follows from it."""

import time
from collections.abc import Callable

from ..engine.narration import counted
from ..history.game import CHANGE_LOCK, Game, Node
from ..history.move_list import Step
from ..solver.solve import Solution
from .tally import SOLVER_LINE

# A search of a node for so many seconds.
Solver = Callable[[Node, float], Solution]
_BUDGETS = 0.1, 0.6, 3.0


def known_verdict(game: Game, node: Node) -> str:
    """A loss passes down to every later position, and a win along its line."""
    if node.verdict == "unknown" and node.depth:
        parent = game._nodes[node.parent]
        if parent.verdict == "unwinnable":
            node.verdict = "unwinnable"
        elif parent.winning_moves[:1] == (node.move,):
            node.verdict, node.winning_moves = "winnable", parent.winning_moves[1:]
    return node.verdict


def remember(node: Node, solution: Solution) -> None:
    if solution.verdict != "unknown":
        node.verdict, node.winning_moves = solution.verdict, tuple(solution.moves)


def attach(game: Game, node: Node, solution: Solution) -> Node:
    """Record a solution at a node, and return the end of its line.

    The line becomes the current one only if the cursor is at that node.
    """
    if solution.verdict != "unknown" or node.verdict == "unknown":
        remember(node, solution)
        game._remark(node, _in_words(solution))
    end = grow_winning_line(game, node)
    if game._cursor is node:
        game._follow(end)
    game._notify()
    return end


def grow_winning_line(game: Game, node: Node) -> Node:
    return game._grow(node, [Step(move) for move in node.winning_moves], SOLVER_LINE)


def turning_point(line: list[Node], solve: Solver, seconds: float) -> tuple[int, int]:
    """The last depth known to be winnable, or -1; the first proved lost, or the line's length."""
    deadline = time.perf_counter() + seconds
    won = max((node.depth for node in line if node.verdict == "winnable"), default=-1)
    lost = min((node.depth for node in line if node.verdict == "unwinnable"), default=len(line))
    for budget in _BUDGETS:
        tried = set()
        # Bisect twice. An unknown position sends one search back, and the other forward.
        for seeks_win in (True, False):
            low, high = won, lost
            while high - low > 1 and (left := deadline - time.perf_counter()) > 0:
                middle = high - 1 if high == len(line) else (low + high) // 2
                if middle not in tried:
                    tried.add(middle)
                    solution = solve(line[middle], min(budget, left))
                    with CHANGE_LOCK:
                        remember(line[middle], solution)
                verdict = line[middle].verdict
                won = middle if verdict == "winnable" else won
                lost = middle if verdict == "unwinnable" else lost
                goes_on = verdict == "winnable" if seeks_win else verdict != "unwinnable"
                low, high = (middle, high) if goes_on else (low, middle)
    return won, lost


def _in_words(solution: Solution) -> str:
    if solution.verdict == "winnable":
        moves = counted(len(solution.moves), "move")
        return f"Winnable: the solver, seeing every card, won in {moves}."
    if solution.verdict == "unwinnable":
        return "Unwinnable: a complete search found no win."
    limit = {"seconds": f"{solution.seconds:.2g} s", "memory": "its memory limit"}.get(
        solution.stopped_by or "", f"{solution.nodes:,} positions"
    )
    return f"Unknown: the solver found neither a win nor a proof within {limit}."
