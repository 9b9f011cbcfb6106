"""The help that one table is giving: its searches under way, and their answers."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from ..analysis.difficulty import Difficulty
from ..base.errors import InputError
from ..engine.position import Seen
from ..history.game import Game
from ..history.tree import Node
from ..solver.blocks import Mark
from .analysing import Analysing
from .coaching import Advice, Judging
from .jobs import Watcher
from .played import Record
from .protocol import AnalysisView, Findings, HintView, LightView, SolverView
from .reviewing import Hindsight, Reviewing
from .searches import FairHint, Light, News, PeekingHint, Role, Search, Shorten, Solve, WinnableDeal
from .verdicts import VERDICTS
from .view import move_view

_Start = Callable[[Game, Watcher], Search[Any]]
HINTS: dict[str, _Start] = {"hint": FairHint, "peek": PeekingHint}
ERRANDS: dict[str, _Start] = {
    "solve": Solve,
    "review": Reviewing,
    "hindsight": Hindsight,
    "winnable": WinnableDeal,
    **{level: partial(WinnableDeal, difficulty=level) for level in get_args(Difficulty)},
}
# Finished analyses are kept, so that stepping back and forth does not start them again.
_MOST_KEPT = 200
_AWAITED: tuple[Role, ...] = "hint", "try", "errand"


class Helper:
    """A hint, the light, the analysis and one longer errand run side by side. Use it in a turn."""

    def __init__(self, on_news: Watcher, record: Record) -> None:
        self._on_news, self._record = on_news, record
        self._searches: dict[Role, Search[Any]] = {}
        self._analysed: dict[Seen, Analysing] = {}
        self._analysed_node: Node | None = None
        # It stays on show when it has ended or been cancelled, until it is dismissed.
        self._review: Reviewing | None = None
        self._news: News | None = None
        # Until the player has been to the news, or has played on, the table offers to go there.
        self._is_offered = False

    def ask(self, request: str, game: Game) -> str | None:
        """Start a search. If that stops another, say so."""
        search = (HINTS | ERRANDS)[request](game, self._on_news)
        stopped = self._start(search)
        if search.role == "hint":
            return None
        self._news = None
        if isinstance(search, Reviewing):
            self._review = search
        if stopped is None or stopped.job is search.job or isinstance(stopped, Reviewing):
            return None
        return "The earlier search was stopped, to make room for this one."

    def take_step(self, step: str, node: int | None) -> None:
        """Of those that the review offers. Raises InputError."""
        if not (self._review and self._review.job.answer):
            raise InputError("There is no review to go through.")
        self._drop("try")
        self.stop_offering()
        self._review.coaching.take(step, self._review.job.answer, node)

    @property
    def is_trying(self) -> bool:
        return self._review is not None and self._review.coaching.is_trying

    def cancel(self) -> None:
        """The light, the analysis and a try keep their places, or they would start again."""
        for search in self._searches.values():
            search.stop()
        self._drop("hint", "errand", "shorten")

    def dismiss(self) -> None:
        if isinstance(self._searches.get("errand"), Reviewing):
            self._drop("errand")
        self._news = self._review = None

    def stop_offering(self) -> None:
        self._is_offered = False

    @property
    def news(self) -> News | None:
        return self._news

    def collect(self) -> Game | str | None:
        """Apply the answers that have come. Returns a game to bring out, or words on a failure."""
        if (hint := self._searches.get("hint")) and hint.job.failure:
            self._drop("hint")
            return hint.job.failure
        if (light := self._searches.get("light")) and light.job.is_complete:
            self._drop("light")
            light.apply(light.job.answer)
        errand = self._searches.get("errand") or self._searches.get("shorten")
        if isinstance(errand, Reviewing) and errand.job.answer:  # it may never end
            self._record.keep_accuracy(errand.game, errand.line, errand.job.answer.accuracy)
        if errand is None or errand.job.is_running:
            return None
        self._drop("errand", "shorten")
        answer = errand.job.answer
        outcome = errand.job.failure or errand.apply(answer)
        if not isinstance(outcome, News):
            return outcome
        if not (isinstance(errand, Shorten) and self._is_offered):  # the first win is still news
            self._news, self._is_offered = outcome, True
        if isinstance(errand, Solve) and answer and answer.moves:
            self._start(Shorten(outcome, answer, self._on_news))
        return None

    def follow(self, game: Game, has_light: bool, has_analysis: bool) -> None:
        """Keep up with the cursor."""
        if (review := self._review) and (review.game is not game or review.line[-1].is_deleted):
            self.dismiss()
        if (errand := self._searches.get("errand")) and errand.node.is_deleted:
            self._drop("errand")
        if self._news and (self._news.line_end or self._news.node).is_deleted:
            self._news = None
        if self._news and not self._news.is_worth_offering(game):
            self.stop_offering()
        if self._news is None:  # the first win is no longer of interest
            self._drop("shorten")
        if (hint := self._searches.get("hint")) and hint.node is not game.node:
            self._drop("hint")
        self._follow_with_judging(game)
        self._follow_with_light(game, has_light)
        self._follow_with_analysis(game, has_analysis)

    def _follow_with_judging(self, game: Game) -> None:
        question = self._review and self._review.coaching.question()
        if not question:
            self._drop("try")
        elif (judging := self._searches.get("try")) is None or judging.key() != question:
            self._start(Judging(game, self._on_news, *question))

    def _follow_with_light(self, game: Game, is_on: bool) -> None:
        if is_on:
            if game.tip.position.is_won:
                VERDICTS.spread(game.tip)
            VERDICTS.spread(game.node)
        light = self._searches.get("light")
        if not is_on or VERDICTS.of(game.position):
            self._drop("light")
        elif light is None or light.node is not game.node:
            self._start(Light(game, self._on_news))

    def _follow_with_analysis(self, game: Game, is_on: bool) -> None:
        node = game.node if is_on else None
        if node is self._analysed_node:
            return
        self._analysed_node = node
        if isinstance(last := self._searches.get("analysis"), Analysing) and last.job.is_complete:
            self._analysed[last.seen] = last
            if len(self._analysed) > _MOST_KEPT:
                del self._analysed[next(iter(self._analysed))]
        self._drop("analysis")
        if is_on:
            self._start(self._analysed.get(game.seen()) or Analysing(game, self._on_news))

    def _start(self, search: Search[Any]) -> Search[Any] | None:
        """Returns the search that had its role, which is stopped."""
        stopped = self._searches.get(search.role)
        self._drop(search.role)
        self._searches[search.role] = search
        return stopped

    def _drop(self, *roles: Role) -> None:
        for role in roles:
            if search := self._searches.pop(role, None):
                search.stop()

    # What the browser is told

    @property
    def is_busy(self) -> bool:
        return any(each.job.is_running for each in self._searches.values())

    def progress(self) -> str:
        """Of the search that the player is waiting for; empty if there is none."""
        awaited = map(self._searches.get, _AWAITED)
        running = (each for each in awaited if each and each.job.is_running)
        return next((each.job.progress or each.label for each in running), "")

    def solver_view(self, game: Game) -> SolverView:
        elsewhere = None
        if self._news and self._is_offered:
            elsewhere = (
                "" if self._news.game is game else "In an earlier game: "
            ) + self._news.text
        return SolverView(running=bool(self.progress()), elsewhere=elsewhere)

    def hint_view(self) -> HintView | None:
        if (search := self._searches.get("hint")) is None or search.job.is_running:
            return None
        if (hint := search.job.answer) is None:
            return HintView(reason="There is no move to suggest.", move=None)
        return HintView(reason=hint.reason, move=move_view(search.node.position, hint.move))

    def findings_view(self) -> Findings | None:
        if self._review is None or (answer := self._review.job.answer) is None:
            return None
        return self._review.findings(answer, self._advice())

    def marked_cards(self) -> list[Mark]:
        """The card that a mistake at the cursor left buried."""
        return [(*place, "blocked") for place in filter(None, [self._advice().buried])]

    def _advice(self) -> Advice:
        review, judging = self._review, self._searches.get("try")
        if not (review and review.job.answer):
            return Advice()
        assert isinstance(judging, Judging | None)
        return review.coaching.advice(review.job.answer, judging)

    def analysis_view(self, node: Node) -> AnalysisView:
        if self._advice().hides_answer:
            return AnalysisView(chance=None, caption="Hidden for Retry.", isFirming=False, moves=[])
        if isinstance(search := self._searches.get("analysis"), Analysing):
            return search.view(node)
        return AnalysisView(chance=None, caption=Analysing.label, isFirming=False, moves=[])

    def light_view(self, game: Game, game_id: int) -> LightView:
        verdict, light = VERDICTS.of(game.position), self._searches.get("light")
        view = LightView(game=game_id, node=game.node.index, state=verdict or "unknown")
        if verdict is None:  # with no search, the table has yet to open
            view["failure"] = light.job.failure if light else None
            view["state"] = "unknown" if light and not light.job.is_running else "searching"
        return view
