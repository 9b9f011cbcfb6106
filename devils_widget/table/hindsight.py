"""“Where did I go wrong?”: the turning point of a game, with every card known."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from ..engine.moves import Move
from ..engine.narration import describe
from ..engine.position import Position
from ..history.game import Game
from ..history.tree import Node
from ..solver.solve import Solution, Verdict
from .jobs import Job, Watcher
from .protocol import Mark
from .searches import SECONDS, News, Search, offer_line, search_for
from .verdicts import VERDICTS

_BUDGETS = 0.1, 0.6, 3.0


@dataclass
class TurningPoint:
    won: int
    """The last depth known to be winnable, or -1."""
    lost: int
    """The first depth proved lost, or the line's length."""
    solutions: dict[int, Solution] = field(default_factory=dict)


def find_turning_point(
    line: Sequence[Position],
    known: Sequence[Verdict | None],
    solve: Callable[[Position, float], Solution],
    seconds: float,
    is_cancelled: Callable[[], bool],
) -> TurningPoint:
    deadline = time.perf_counter() + seconds
    found = TurningPoint(
        max((depth for depth, each in enumerate(known) if each == "winnable"), default=-1),
        min((d for d, each in enumerate(known) if each == "unwinnable"), default=len(line)),
    )
    for budget in _BUDGETS:
        tried = set()
        # Bisect twice. An unknown position sends one search back, and the other forward.
        for seeks_win in (True, False):
            low, high = found.won, found.lost
            while high - low > 1:
                if (left := deadline - time.perf_counter()) <= 0 or is_cancelled():
                    return found
                middle = high - 1 if high == len(line) else (low + high) // 2
                if middle not in tried:
                    tried.add(middle)
                    found.solutions[middle] = solve(line[middle], min(budget, left))
                verdict = found.solutions[middle].verdict
                found.won = middle if verdict == "winnable" else found.won
                found.lost = middle if verdict == "unwinnable" else found.lost
                goes_on = verdict == "winnable" if seeks_win else verdict != "unwinnable"
                low, high = (middle, high) if goes_on else (low, middle)
    return found


class Hindsight(Search[TurningPoint]):
    label = "Looking for the turning point…"

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self._line = game.node.path()
        VERDICTS.spread(game.tip)
        self._known = [VERDICTS.of(node.position) for node in self._line]
        # The table of verdicts may have forgotten the win by the time that the search ends.
        wins = (n for n, v in zip(self._line, self._known, strict=True) if v == "winnable")
        self._known_win = VERDICTS.winning_moves([game.root, *wins][-1].position)
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return self

    def work(self, job: Job[TurningPoint]) -> TurningPoint:
        def solve(position: Position, seconds: float) -> Solution:
            return search_for(position, seconds, job, quietly=True)

        positions = [node.position for node in self._line]
        return find_turning_point(positions, self._known, solve, SECONDS, job.is_cancelled)

    def apply(self, answer: TurningPoint) -> News:
        game, line, won, lost = self.game, self._line, answer.won, answer.lost
        for depth, solution in answer.solutions.items():
            if solution.verdict != "unknown":
                VERDICTS.learn(line[depth], solution)
        text = _in_words(won, lost, len(line) - 1)
        marks = [Mark(node=n.index, tone="bad", words="First proved lost") for n in line[lost:][:1]]
        if won < 0:
            return News(
                game, line[min(lost, len(line) - 1)], text, marks=tuple(marks), is_review=True
            )
        win = answer.solutions[won].moves if won in answer.solutions else self._known_win
        end = offer_line(game, line[won], win)
        if lost == won + 1 < len(line):
            return self._blame(line[lost], win[0], end)
        marks.append(Mark(node=line[won].index, tone="good", words="Last known to be winnable"))
        return News(game, line[won], text, end, marks=tuple(marks), is_review=True)

    def _blame(self, loser: Node, better: Move, end: Node) -> News:
        before, played = loser.parent, loser.move
        assert before is not None
        assert played is not None
        text = (
            f"Move {loser.depth} lost the game: {describe(before.position, played)}. "
            f"With every card known, {describe(before.position, better)} wins."
        )
        marks = (
            Mark(node=loser.index, tone="bad", words="This move lost the game"),
            Mark(node=end.path()[loser.depth].index, tone="good", words="This move wins"),
        )
        return News(
            self.game, before, text, end, ((played, "bad"), (better, "good")), marks, is_review=True
        )


def _in_words(won: int, lost: int, last: int) -> str:
    def point(depth: int) -> str:
        return f"after move {depth}" if depth else "at the start"

    if won == last:
        return "Nothing is lost: with every card known, the game can be won from here."
    if lost == 0:
        return "This game was lost from the start: a complete search found no win."
    winnable = f"Winnable {point(won)}" if won >= 0 else "No position is known to be winnable"
    proved = f"proved lost {point(lost)}" if lost <= last else "no position was proved lost"
    return f"{winnable}; {proved}. The rest is unknown."
