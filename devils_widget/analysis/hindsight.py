"""“Where did I go wrong?”: the turning point of a game, with every card known."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..base.steps import Steps
from ..engine.narration import told_apart
from ..history.tree import Node
from ..solver.solve import Solution, solving
from .estimates import LOST, UNKNOWN, WON, Chance
from .findings import Mistake, Point, Review
from .harm import why_by_proof

_SECONDS_A_SEARCH = 0.1, 0.6, 3.0
_CAPTION = "With every card known: a move that lost may have been the best for all you could see."


@dataclass
class TurningPoint:
    """All before a winnable position are winnable, and all after a lost one are lost."""

    won: int
    """The last depth known to be winnable, or one less than the first in question."""
    lost: int
    """The first depth proved lost, or the line's length."""
    solutions: dict[int, Solution] = field(default_factory=dict)

    def learn(self, depth: int, solution: Solution) -> None:
        if solution.verdict != "unknown":
            self.solutions[depth] = solution
        if solution.verdict == "winnable":
            self.won = max(self.won, depth)
        elif solution.verdict == "unwinnable":
            self.lost = min(self.lost, depth)

    def chance_at(self, depth: int) -> Chance:
        return WON if depth <= self.won else LOST if depth >= self.lost else UNKNOWN

    def mistake(self, line: Sequence[Node], cost: float | None, knowing: str) -> list[Mistake]:
        """The move that lost, if it has been pinned down."""
        if self.won not in self.solutions or not self.won + 1 == self.lost < len(line):
            return []
        before, played = line[self.won].position, line[self.lost].move
        win = self.solutions[self.won].moves
        assert played
        reason = (
            f"Move {self.lost} lost the game: {told_apart(before, played, win[:1])}. "
            f"{knowing}, {told_apart(before, win[0], [played])} wins."
        )
        why = why_by_proof(before, win[0], played, self.solutions.get(self.lost))
        return [Mistake(self.won, played, tuple(win), cost, reason, why)]


def find_turning_point(
    found: TurningPoint,
    length: int,
    solve: Callable[[int, float], Steps[Solution]],
    budgets: Iterable[float],
) -> Steps[None]:
    """Narrow what has been found. ``solve`` takes a depth."""
    for budget in budgets:
        tried = set()
        # Bisect twice. An unknown position sends one search back, and the other forward.
        for seeks_win in (True, False):
            low, high = found.won, found.lost
            while high - low > 1:
                middle = high - 1 if high == length else (low + high) // 2
                if middle not in tried:
                    tried.add(middle)
                    found.learn(middle, (yield from solve(middle, budget)))
                    yield None
                goes_on = middle <= found.won if seeks_win else middle < found.lost
                low, high = (middle, high) if goes_on else (low, middle)


class Hindsight:
    """A review by the solver's verdicts."""

    def __init__(self, line: Sequence[Node], known: Mapping[int, Solution]) -> None:
        self._line = line
        self._found = TurningPoint(-1, len(line))
        for depth, solution in known.items():
            if depth < len(line):
                self._found.learn(depth, solution)

    def work(self) -> Steps[None]:
        return find_turning_point(self._found, len(self._line), self._solve, _SECONDS_A_SEARCH)

    def so_far(self, *, is_complete: bool) -> Review:
        found, line = self._found, self._line
        mistakes = found.mistake(line, None, "With every card known")
        points = [
            Point(depth, found.chance_at(depth), "player" if depth else "cards", node.move)
            for depth, node in enumerate(line)
        ]
        return Review(
            points=tuple(points),
            mistakes=tuple(mistakes),
            summary=mistakes[0].reason if mistakes else self._in_words(),
            caption=_CAPTION,
            peeked=True,
            is_complete=is_complete,
            solutions=dict(found.solutions),
        )

    def _solve(self, depth: int, seconds: float) -> Steps[Solution]:
        return solving(self._line[depth].position, seconds=seconds)

    def _in_words(self) -> str:
        def point(depth: int) -> str:
            return f"after move {depth}" if depth else "at the start"

        won, lost, last = self._found.won, self._found.lost, len(self._line) - 1
        if self._line[-1].position.is_won:
            return "Nothing was lost: the game is won."
        if won == last:
            return "Nothing is lost: with every card known, the game can be won from here."
        if lost == 0:
            return "This game was lost from the start: a complete search found no win."
        winnable = f"Winnable {point(won)}" if won >= 0 else "No position is known to be winnable"
        proved = f"proved lost {point(lost)}" if lost <= last else "no position was proved lost"
        return f"{winnable}; {proved}. The rest is unknown."
