"""A review on the table: its search, and what it marks on the board and in the move list."""

from collections.abc import Hashable
from itertools import takewhile

from ..analysis.review import Review, reviewing
from ..base.steps import Steps
from ..history.game import Game
from ..history.tree import Node
from ..solver.solve import Solution
from .coaching import Advice, Coaching
from .jobs import Watcher
from .protocol import Arrow, Findings, Mark, Point, Tone
from .searches import LINES_OF_THE_SOLVER, News, Search, offer_line
from .verdicts import VERDICTS, is_decided
from .view import chance_view, move_view

_SECONDS = 20


class Reviewing(Search[Review]):
    """Of the whole game, wherever the cursor is."""

    label = "Reviewing the game…"
    peeks = False

    def __init__(self, game: Game, watcher: Watcher) -> None:
        self.line = line_to_review(game)
        self._left_out = game.tip.depth - self.line[-1].depth
        self._known = _known_along(game, self.line) if self.peeks else {}
        self._win: list[Node] = []
        self.coaching = Coaching(game, self.line)
        super().__init__(game, watcher)

    def key(self) -> Hashable:
        return self

    def work(self) -> Steps[Review]:
        return reviewing(
            self.line, _SECONDS, peek=self.peeks, known=self._known, left_out=self._left_out
        )

    def apply(self, answer: Review) -> News | None:
        solutions = self._known | answer.solutions
        for depth, solution in solutions.items():
            if self.peeks and is_decided(solution.verdict):
                VERDICTS.learn(self.line[depth], solution)
        wins = [depth for depth, each in solutions.items() if each.verdict == "winnable"]
        if self.peeks and wins:
            last = self.line[max(wins)]
            self._win = offer_line(self.game, last, solutions[last.depth].moves).path()
            return News(self.game, last, answer.summary, self._win[-1])
        if answer.mistakes:
            worst = max(answer.mistakes, key=lambda mistake: mistake.cost or 0)
            words = f"Move {worst.depth + 1} cost the most."
            return News(self.game, self.line[worst.depth], words, self.line[-1])
        return None

    def findings(self, review: Review, advice: Advice) -> Findings:
        points = [
            Point(depth=each.depth, chance=chance_view(each.chance)) for each in review.points
        ]
        for mistake in review.mistakes:
            points[mistake.depth + 1]["cost"] = mistake.cost or 1.0
        is_cut_short = not (review.is_complete or self.job.is_running)
        summary = "The review was stopped early. " * is_cut_short + review.summary
        position, end = self.game.position, self.coaching.shown_end
        marks = [m for m in self._marks(review) if m["tone"] != "good" or not advice.hides_answer]
        return Findings(
            peeked=self.peeks,
            summary="" if advice.hides_answer else summary,
            caption=review.caption,
            accuracy=review.accuracy,
            end=self.line[-1].index,
            decided=review.decided,
            points=points,
            marks=marks,
            text=advice.text,
            hidesAnswer=advice.hides_answer,
            heading=advice.heading,
            why=advice.why,
            tone=advice.tone,
            steps=[*advice.steps],
            playTo=end.index if end else None,
            arrows=[Arrow(move=move_view(position, m), tone=tone) for m, tone in advice.arrows],
        )

    def _marks(self, review: Review) -> list[Mark]:
        """They stand beside Retry, so they do not name the better move."""
        marks = []
        for each in *review.mistakes, *review.doubts:
            cost = f"Cost {100 * (each.cost or 1):.0f} points"
            tone: Tone = "bad" if each.is_proved else "plain"
            words, node = cost if each.is_proved else "Doubtful", self.line[each.depth + 1].index
            marks.append(Mark(node=node, tone=tone, words=words, retry=True))
        return marks


class Hindsight(Reviewing):
    """“Where did I go wrong?”: the review with every card known."""

    label = "Looking for the turning point…"
    peeks = True

    def _marks(self, review: Review) -> list[Mark]:
        if review.mistakes:
            after, words = review.mistakes[0].depth + 1, "This move lost the game"
            lost = Mark(node=self.line[after].index, tone="bad", words=words, retry=True)
            return [lost, *(_mark(node, "This move wins") for node in self._win[after:][:1])]
        wins = [self.line[each.depth] for each in review.points if each.chance.low == 1]
        losses = [self.line[each.depth] for each in review.points if each.chance.high == 0]
        return [
            *(_mark(node, "Last known to be winnable") for node in wins[-1:]),
            *(_mark(node, "First proved lost", "bad") for node in losses[:1]),
        ]


def line_to_review(game: Game) -> list[Node]:
    """The current line. The solver's moves are not the player's, so those ahead are left out.

    They count if the cursor is among them, or if there are no others.
    """
    line, cursor = game.line, game.node
    ahead = line[cursor.depth + 1 :]
    own = [*takewhile(lambda node: node.line_name not in LINES_OF_THE_SOLVER, ahead)]
    if cursor.line_name in LINES_OF_THE_SOLVER or not (cursor.depth or own):
        return line
    return cursor.path() + own


def _mark(node: Node, words: str, tone: Tone = "good") -> Mark:
    return Mark(node=node.index, tone=tone, words=words, retry=False)


def _known_along(game: Game, line: list[Node]) -> dict[int, Solution]:
    """The last win and the first loss that earlier searches have shown."""
    VERDICTS.spread(game.tip)
    verdicts = [(node, VERDICTS.of(node.position)) for node in line]
    wins = [each for each in verdicts if each[1] == "winnable"]
    losses = [each for each in verdicts if each[1] == "unwinnable"]
    return {
        node.depth: Solution(node.position, verdict, VERDICTS.winning_moves(node.position), 0, 0)
        for node, verdict in (*wins[-1:], *losses[:1])
        if verdict
    }
