"""The lab's bars: how often the solver and fair play win, filling in in the background."""

from collections.abc import Callable
from html import escape

from ..analysis.estimates import Chance
from ..analysis.win_rates import WinRates, measuring, rates_so_far
from ..base.turns import afterwards
from ..engine.rules import Rules
from ..table.jobs import Job


class RateMeter:
    """``show`` is given HTML whenever there is news, on any thread."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._games: dict[str, Rules] = {}
        self._job: Job[None] | None = None

    def measure(self, start: Rules, changed: Rules) -> None:
        self.stop()
        self._games = games = {"": start} if changed == start else {"Before": start, "Now": changed}
        work = measuring([*games.values()])
        self._job = Job.join(work, (RateMeter, start, changed), self._on_news)
        self._on_news()

    def stop(self) -> None:
        if self._job:
            self._job.leave(self._on_news)

    def _on_news(self) -> None:
        afterwards(lambda: self._show(self.as_html()))

    def as_html(self) -> str:
        rates = {name: rates_so_far(rules) for name, rules in self._games.items()}
        job = self._job
        if job and job.failure:
            return f"<p>No win rates here. {escape(job.failure)}</p>"
        if not any(each.deals for each in rates.values()):
            return "<p>Working out the win rates…</p>"
        return "".join(
            [
                "<b>The solver wins, seeing every card</b>",
                *(_bar(name, each.solver) for name, each in rates.items()),
                "<b>Fair play wins</b>",
                *(_bar(name, each.fair_play) for name, each in rates.items()),
                f"<p>{_method([*rates.values()], bool(job and job.is_running))}</p>",
            ]
        )


def _bar(name: str, chance: Chance) -> str:
    shares = {"value": chance.value or 0, "low": chance.low, "high": chance.high}
    style = ";".join(f"--dw-{key}:{100 * share:.1f}%" for key, share in shares.items())
    bar = f'<i class="dw-chance-bar" style="{style}"></i>'
    return f'<div class="dw-rate"><span>{name}</span>{bar}<span>{chance}</span></div>'


def _method(rates: list[WinRates], is_running: bool) -> str:
    deals = " and ".join(dict.fromkeys(str(each.deals) for each in rates))
    words = f"Over {deals} deals{' so far' * is_running}, with 95 % intervals."
    if any(each.unknown for each in rates):
        words += " The solver's allow for deals that it did not decide."
    return words
