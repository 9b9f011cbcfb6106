"""The help that one table is giving: its searches under way, and their answers."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from ..analysis.difficulty import Difficulty
from ..history.game import Game
from .analysing import Analyst
from .jobs import Watcher
from .protocol import Findings, HintView, LightView, SolverView
from .reviewing import Hindsight, Reviewing
from .searches import FairHint, Light, News, PeekingHint, Search, Shorten, Solve, WinnableDeal
from .verdicts import VERDICTS
from .view import move_view

HINTS = {"hint": FairHint, "peek": PeekingHint}
ERRANDS: dict[str, Callable[[Game, Watcher], Search[Any]]] = {
    "solve": Solve,
    "review": Reviewing,
    "hindsight": Hindsight,
    "winnable": WinnableDeal,
    **{level: partial(WinnableDeal, difficulty=level) for level in get_args(Difficulty)},
}


class Helper:
    """A hint, the light, the analysis and one longer errand run side by side. Use it in a turn."""

    def __init__(self, on_news: Watcher) -> None:
        self._on_news = on_news
        self._errand: Search[Any] | None = None
        self._shorten: Shorten | None = None
        self._hint: FairHint | None = None
        self._light: Light | None = None
        self.analyst = Analyst(on_news)
        # It stays on show when it has ended or been cancelled, until it is dismissed.
        self._review: Reviewing | None = None
        self._news: News | None = None
        # Until the player has been to the news, or has played on, the table offers to go there.
        self._is_offered = False

    def ask(self, request: str, game: Game) -> str | None:
        """Start a search. If that stops another, say so."""
        if request in HINTS:
            stopped: Search[Any] | None = self._hint
            self._hint = HINTS[request](game, self._on_news)
            if stopped:
                stopped.stop()
            return None
        stopped, self._errand = self._errand, ERRANDS[request](game, self._on_news)
        self._news = None
        if isinstance(self._errand, Reviewing):
            self._review = self._errand
        if stopped is None:
            return None
        stopped.stop()
        is_same = stopped.job is self._errand.job or isinstance(stopped, Reviewing)
        return None if is_same else "The earlier search was stopped, to make room for this one."

    def cancel(self) -> None:
        for search in self._searches():
            search.stop()
        self._errand = self._shorten = self._hint = None

    def dismiss(self) -> None:
        if isinstance(self._errand, Reviewing):
            self._errand.stop()
            self._errand = None
        self._news = self._review = None

    def stop_offering(self) -> None:
        self._is_offered = False

    @property
    def news(self) -> News | None:
        return self._news

    def collect(self) -> Game | str | None:
        """Apply the answers that have come. Returns a game to bring out, or words on a failure."""
        if self._hint and (failure := self._hint.job.failure):
            self._hint = None
            return failure
        if self._light and (solution := self._light.job.answer):
            self._light.apply(solution)
            self._light = None
        errand: Search[Any] | None = self._errand or self._shorten
        if errand is None or errand.job.is_running:
            return None
        self._errand = self._shorten = None
        answer = errand.job.answer
        outcome = errand.job.failure or errand.apply(answer)
        if isinstance(errand, Solve) and answer and answer.verdict == "winnable":
            self._shorten = Shorten(errand, answer, self._on_news)
        if isinstance(outcome, News):
            self._news, self._is_offered = outcome, True
            return None
        return outcome

    def follow(self, game: Game, has_light: bool, has_analysis: bool) -> None:
        """Keep up with the cursor."""
        node = game.node
        self.analyst.follow(game, has_analysis)
        if (review := self._review) and (review.game is not game or review.line[-1].is_deleted):
            self.dismiss()
        if self._errand and self._errand.node.is_deleted:
            self._errand.stop()
            self._errand = None
        if self._news and (self._news.line_end or self._news.node).is_deleted:
            self._news = None
        if self._news and self._news.has_reached(game):
            self.stop_offering()
        if self._shorten and self._news is None:  # the first win is no longer of interest
            self._shorten.stop()
            self._shorten = None
        if self._hint and self._hint.node is not node:
            self._hint.stop()
            self._hint = None
        if has_light:
            if game.tip.position.is_won:
                VERDICTS.spread(game.tip)
            VERDICTS.spread(node)
        wants_search = has_light and VERDICTS.of(node.position) is None
        if self._light and not (wants_search and self._light.node is node):
            self._light.stop()
            self._light = None
        if wants_search and self._light is None:
            self._light = Light(game, self._on_news)

    def _searches(self) -> list[Search[Any]]:
        searches = self._errand, self._shorten, self._hint, self._light, self.analyst.search
        return [*filter(None, searches)]

    # What the browser is told

    @property
    def is_busy(self) -> bool:
        return any(each.job.is_running for each in self._searches())

    def progress(self) -> str:
        """Of the search that the player is waiting for; empty if there is none."""
        running = (each for each in (self._hint, self._errand) if each and each.job.is_running)
        return next((each.job.progress or each.label for each in running), "")

    def solver_view(self, game: Game) -> SolverView:
        elsewhere = None
        if self._news and self._is_offered:
            elsewhere = (
                "" if self._news.game is game else "In an earlier game: "
            ) + self._news.text
        return SolverView(running=bool(self.progress()), elsewhere=elsewhere)

    def hint_view(self) -> HintView | None:
        if self._hint is None or self._hint.job.is_running:
            return None
        if (hint := self._hint.job.answer) is None:
            return HintView(reason="There is no move to suggest.", move=None)
        return HintView(reason=hint.reason, move=move_view(self._hint.node.position, hint.move))

    def findings_view(self, game: Game) -> Findings | None:
        return self._review.findings(game.node) if self._review else None

    def light_view(self, game: Game, game_id: int) -> LightView:
        verdict, job = VERDICTS.of(game.position), self._light and self._light.job
        view = LightView(game=game_id, node=game.node.index, state=verdict or "unknown")
        if verdict is None:  # with no job, the table has yet to open
            view["failure"] = job.failure if job else None
            view["state"] = "unknown" if job and not job.is_running else "searching"
        return view
