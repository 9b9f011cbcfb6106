"""The lab's headline and bars: what a change does to the win rates, filling in as it is found."""

from collections.abc import Callable, Iterable
from html import escape

from ..analysis.paired import Change, Outcomes, rate_change, rate_interval, signed, winnable_change
from ..analysis.win_rates import Tried, measuring, tried_so_far
from ..base.intervals import percentages
from ..base.turns import afterwards
from ..engine.catalogue import title
from ..engine.rules import Rules
from ..engine.single_rules import deal_alike
from ..engine.transplant import same_shape
from ..table.jobs import Job
from .effects.rows import BY_NUMBER
from .effects.stored import stored_evidence
from .knobs import what_wins


class RateMeter:
    """``show`` is given HTML whenever there is news, on any thread."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._job: Job[None] | None = None
        self._guess: int | None = None

    def measure(self, start: Rules, changed: Rules) -> None:
        self.stop()
        if same_shape(start, changed):  # the order of dealing changes no rate, but spoils the pairs
            changed = changed.replace(deal_order=start.deal_order)
        self._games, self._guess, self._job = (start, changed), None, None
        if not _stored(start, changed):
            work, key = measuring(start, changed), (RateMeter, start, changed)
            self._job = Job.join(work, key, self._on_news)
        self._on_news()

    def take_guess(self, deals_in_100: int) -> None:
        self._guess = deals_in_100
        self._on_news()

    def stop(self) -> None:
        if self._job:
            self._job.leave(self._on_news)

    def _on_news(self) -> None:
        afterwards(lambda: self._show(self.as_html()))

    def as_html(self) -> str:
        job, (start, changed) = self._job, self._games
        if job and job.failure:
            return f"<p>No win rates here. {escape(job.failure)}</p>"
        known, fair = _stored(start, changed) or tried_so_far(start, changed)
        if not fair[start]:
            return "<p>Working out the win rates…</p>"
        method = _method(Tried(known, fair), is_running=bool(job and job.is_running))
        if start == changed:
            lines = (
                f"Change a rule of {title(start)}, and see what it is worth.",
                "Fair play sees no hidden card. The solver knows them all.",
            )
            bars = _rate_bar("Fair play", fair[start]) + _rate_bar("Solver", known[start])
        else:
            in_play = rate_change(fair[start], fair[changed])
            at_best = winnable_change(start, changed, known)
            lines = _sentences(what_wins(start, changed), in_play, at_best, self._guess)
            bars = _change_bar("Fair play", in_play) + _change_bar("Solver", at_best)
            method += f" {BY_NUMBER}" * (not deal_alike(start, changed))
        words = "<p><b>{}</b></p><p>{}</p>".format(*map(escape, lines))
        return f"<div>{words}<p><small>{method}</small></p></div><div>{bars}</div>"


def _stored(*games: Rules) -> Tried | None:
    """Our two games, and each with one rule of the other, were measured ahead."""
    evidence = stored_evidence()
    if not all(rules in evidence.found for rules in games):
        return None
    winnable = {rules: evidence.winnable[rules] for rules in games}
    return Tried(winnable, {rules: evidence.found[rules].won_fairly for rules in games})


def _sentences(
    opening: str, in_play: Change, at_best: Change, guess: int | None
) -> tuple[str, str]:
    headline = f"{opening} {in_play.in_words()} in fair play."
    if not in_play.is_clear:
        headline = f"In fair play it is too close to tell: {in_play.in_figures()} deals in 100."
    second = f"With every card known, that is {at_best.in_words()}."
    if not at_best.is_clear:
        second = "With every card known, it is too close to tell."
    if guess is not None:
        _, low, high = in_play.rounded()
        verdict = "is too low" if guess < low else "is too high" if guess > high else "fits"
        second = f"Your guess of {signed(guess)} {verdict}. {second}"
    return headline, second


def _method(tried: Tried, is_running: bool) -> str:
    solved, played = ([*zip(*outcomes.values(), strict=True)] for outcomes in tried)
    unknown = sum(None in both for both in solved)
    return (
        f"95 % intervals{', so far' * is_running}: {len(played):,} deals of fair play, and "
        f"{len(solved):,} of the solver's{f' ({unknown:,} unknown)' * bool(unknown)}."
    )


def _rate_bar(name: str, outcomes: Outcomes) -> str:
    low, high = rate_interval(outcomes)
    return _bar(name, "chance", (low, low, high), percentages((low, high), 0))


def _change_bar(name: str, change: Change) -> str:
    """Its scale runs from 100 deals fewer to 100 more."""
    shares = ((1 + each) / 2 for each in (change.value, change.low, change.high))
    return _bar(name, "change", shares, change.in_figures())


def _bar(name: str, kind: str, shares: Iterable[float], figures: str) -> str:
    marks = zip(("value", "low", "high"), shares, strict=True)
    style = ";".join(f"--dw-{key}:{100 * share:.1f}%" for key, share in marks)
    bar = f'<i class="dw-{kind}-bar" style="{style}"></i>'
    return f'<div class="dw-rate"><span>{name}</span>{bar}<span>{figures}</span></div>'
