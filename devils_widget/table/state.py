"""The games of one widget: the one being played, and those put aside."""

from typing import Any

from ..engine.catalogue import GAMES, title
from ..engine.rule_words import rules_view
from ..history.game import Game
from .coach import Coach
from .jobs import HintJob, SolverJob
from .tally import Tally
from .view import board_view, card_ids, history_row, move_view

# Each view repeats this many of the newest moves, so that a browser which missed a few views
# (while it was loading, say) need not ask for the whole history.
_ROWS_REPEATED = 6
OPTIONS = ("autoplay", "light", "four_colours")


class Table:
    def __init__(self, game: Game, coach: Coach | None = None) -> None:
        self.coach = coach
        self.options = dict.fromkeys(OPTIONS, False)
        self.tally = Tally()
        # A file or text for the browser that asked. It goes out with one view.
        self.parcel: dict[str, Any] | None = None
        self._games = [game]
        self.game_id = 0
        # The last game that was played on, for when it was left by mistake.
        self._previous_id = 0
        # The search under way, or the last one until the player has seen its answer.
        self.job: SolverJob | None = None
        self.bring_out(game)

    def bring_out(self, game: Game) -> None:
        """Put a game on the table. The one that was there is kept."""
        if game not in self._games:
            self._games.append(game)
        left_id = self.game_id
        if _is_worth_keeping(self._games[left_id]):
            self._previous_id = left_id
        self.game = game
        self.game_id = self._games.index(game)
        self._card_ids = card_ids(game.start)
        self._rules_view = rules_view(game.start)
        self._aside = [
            (index, _summary(other))
            for index, other in enumerate(self._games)
            if other is not game
            and (index in (left_id, self._previous_id) or _is_worth_keeping(other))
        ]
        self._forget_rows()

    def game_with_id(self, game_id: int) -> Game | None:
        return self._games[game_id] if 0 <= game_id < len(self._games) else None

    def games_aside(self) -> list[Game]:
        return [self._games[index] for index, _ in self._aside]

    def resend_history(self) -> None:
        """Have the next view carry every move, and not just the newest."""
        self._nodes_sent = 0

    def next_view(self) -> dict[str, Any]:
        game = self.game
        number = game.start.number
        parcel, self.parcel = self.parcel, None
        return {
            "game": {
                "id": self.game_id,
                "title": title(game.start.rules),
                "number": number and str(number),  # too large for a JavaScript number
                "rules": self._rules_view,
            },
            "choices": [(key, rules.name) for key, rules in GAMES.items()],
            "aside": self._aside,
            "previous": self._previous_id if len(game._nodes) == 1 else None,
            "board": board_view(game.position, self._card_ids, assists=not self.coach),
            "history": self._history_view(),
            "solver": self._solver_view(),
            "hint": self._hint_view(),
            "options": dict(self.options),
            "tally": {"played": self.tally.played, "won": self.tally.won},
            "parcel": parcel,
            "lesson": self.coach and self.coach.panel().view(game.position),
        }

    def _forget_rows(self) -> None:
        self._rows: list[dict[str, Any]] = []
        self._edition = self.game._edition
        self.resend_history()

    def _history_view(self) -> dict[str, Any]:
        game, nodes = self.game, self.game._nodes
        if self._edition != game._edition:
            self._forget_rows()
        for node in nodes[len(self._rows) :]:
            parent = nodes[node.parent] if node.depth else None
            self._rows.append(history_row(node, parent, self._card_ids))
        first = max(0, min(self._nodes_sent, len(nodes) - _ROWS_REPEATED))
        self._nodes_sent = len(nodes)
        return {
            "edition": self._edition,
            "first": first,
            "rows": self._rows[first:],
            "cursor": game._cursor.index,
            "tip": game._line[-1].index,
            "review": game._has_added_lines,
        }

    def _solver_view(self) -> dict[str, Any]:
        job, elsewhere = self.job, None
        if job and not job.is_running and job.news:
            if job.node is self.game._cursor:
                self.job = None
            else:
                elsewhere = ("" if job.game is self.game else "In an earlier game: ") + job.news
        return {"running": bool(job and job.is_running), "elsewhere": elsewhere}

    def _hint_view(self) -> dict[str, Any] | None:
        job = self.job
        if not isinstance(job, HintJob) or job.is_running or job.failure:
            return None
        if job.node is not self.game._cursor:
            self.job = None
            return None
        if job.hint is None:
            return {"reason": "There is no move to suggest.", "move": None}
        return {"reason": job.hint.reason, "move": move_view(job.node.position, job.hint.move)}


def _is_worth_keeping(game: Game) -> bool:
    return len(game._nodes) > 1 or game.start.number is None


def _summary(game: Game) -> str:
    start = f"deal {game.start.number}" if game.start.number else "own position"
    state = "won" if game.position.is_won else f"move {game._cursor.depth}"
    return f"{title(game.start.rules)}, {start}, {state}"
