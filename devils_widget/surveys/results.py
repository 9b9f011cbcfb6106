"""What a survey found: counts, an interval, a table, a chart and a CSV file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from ..base.errors import InputError, quoted
from ..base.files import FilePath, write_whole
from ..base.frames import as_csv, as_frame
from ..base.intervals import exact_interval, percentages
from ..engine.catalogue import title, titles
from ..engine.deals import DealNumber, checked_number, deal, number_order
from ..engine.narration import counted
from ..engine.rules import Rules
from ..pictures import html
from ..pictures.charts import budget_chart, paired_chart
from ..pictures.svg import Picture
from ..solver.solve import DEFAULT_MEMORY, LEAST_MEMORY, SOLVER_VERSION, solve
from .deal_result import FairResult, Result
from .store import SurveyFile

if TYPE_CHECKING:
    from ..table.widget import Solitaire
    from .boards import Boards

_VERDICTS = "winnable", "unwinnable", "unknown"
_AS_THE_TABLE_SAYS = {"won": "winnable", "lost": "unwinnable", "proved lost": "unwinnable"}
_COLUMNS = "game", *Result._fields
_DEALS_LISTED = 20
# A deal that another solver decided may take this one more than the budget that it had then.
_NODES_TO_REPEAT_A_VERDICT = 10**7
_SMALL_PRINT = (
    "The solver sees every card. The interval counts unknown deals as lost for its lower end, and "
    "as won for its upper end."
)


def _by_number(result: Result | FairResult) -> tuple[bool, int]:
    return number_order(result.number)


class _Tabular:
    """What one survey and several have in common."""

    def _surveys(self) -> Sequence["Survey"]:
        raise NotImplementedError

    def _named(self) -> list[tuple[str, "Survey"]]:
        surveys = self._surveys()
        return list(zip(titles(*(each.rules for each in surveys)), surveys, strict=True))

    def _rows(self) -> list[tuple[object, ...]]:
        has_fair_play = self._has_fair_play
        return [
            (name, *result, *[each.won_fairly(number)] * has_fair_play)
            for name, each in self._named()
            for number, result in each.results.items()
        ]

    @property
    def _has_fair_play(self) -> bool:
        return any(each.fair for each in self._surveys())

    @property
    def _columns(self) -> tuple[str, ...]:
        return _COLUMNS + ("won_fairly",) * self._has_fair_play

    def to_frame(self) -> Any:
        """A pandas frame with a row for each deal."""
        may_be_missing = dict.fromkeys(("moves", "memory", "solver"), "Int64")
        return as_frame(self._rows(), self._columns).astype(may_be_missing)

    def to_csv(self, path: FilePath | None = None) -> str:
        """The same rows as CSV, which is also written to ``path`` if one is given."""
        text = as_csv(self._rows(), self._columns)
        if path is not None:
            write_whole(path, text)
        return text

    def _table(self) -> str:
        rows = [
            (
                name + " (stopped early)" * (not each.is_complete),
                *(f"{count:,}" for count in (len(each), *each.counts.values())),
                escape(percentages(each.interval())),
                *[escape(percentages(each.fair_interval()))] * self._has_fair_play,
            )
            for name, each in self._named()
        ]
        heads = ["", "Deals", "Won", "Proved lost", "Unknown", "Winnable (95 %)"]
        return html.table(heads + ["Fair play wins (95 %)"] * self._has_fair_play, rows)


class Survey(_Tabular):
    """The verdicts on many deals of one game. ``results`` maps each number to its result.

    ``fair`` does the same for the deals that fair play has played.
    """

    def __init__(
        self,
        rules: Rules,
        results: Iterable[Result],
        is_complete: bool = True,
        fair: Iterable[FairResult] = (),
    ) -> None:
        self.rules = rules
        self.results = {each.number: each for each in sorted(results, key=_by_number)}
        self.fair = {each.number: each for each in sorted(fair, key=_by_number)}
        self.is_complete = is_complete

    @classmethod
    def load(cls, path: FilePath) -> "Survey":
        """All that a survey's file holds. Raises PositionError or OSError."""
        file = SurveyFile(path, None)
        return cls(file.rules, file.solved().values(), fair=file.played().values())

    @property
    def counts(self) -> dict[str, int]:
        tally = Counter[str](result.verdict for result in self.results.values())
        return {verdict: tally[verdict] for verdict in _VERDICTS}

    def interval(self) -> tuple[float, float]:
        """Exact 95 % bounds on the share winnable, with unknown deals counted against each end."""
        won, _, unknown = self.counts.values()
        return exact_interval(won, len(self))[0], exact_interval(won + unknown, len(self))[1]

    def fair_interval(self) -> tuple[float, float]:
        """Exact 95 % bounds on the share that fair play wins."""
        return exact_interval(sum(each.won for each in self.fair.values()), len(self.fair))

    def won_fairly(self, number: DealNumber) -> bool | None:
        """None if fair play has not played the deal."""
        return self.fair[number].won if number in self.fair else None

    def numbers(self, verdict: str) -> list[DealNumber]:
        """The deals with a verdict. ``"won"`` and ``"lost"`` will do for the first two."""
        word = str(verdict).strip().lower()
        if (verdict := _AS_THE_TABLE_SAYS.get(word, word)) not in _VERDICTS:
            raise InputError(
                "A verdict is 'winnable' or 'won', 'unwinnable' or 'lost', or 'unknown', "
                f"not {quoted(word)}."
            )
        return [number for number, result in self.results.items() if result.verdict == verdict]

    def open(self, number: DealNumber) -> "Solitaire":
        """A deal on a board. One that was decided is solved again, to show the line or verdict."""
        from ..table.widget import Solitaire  # slow to import, and workers never need it

        start = deal(self.rules, number := checked_number(number))
        if number not in self.results:
            raise InputError(f"Deal {number} is not in this survey.")
        result = self.results[number]
        if result.verdict == "unknown":
            return Solitaire(start)
        memory = max(result.memory or DEFAULT_MEMORY, LEAST_MEMORY)
        least = 1 if result.solver == SOLVER_VERSION else _NODES_TO_REPEAT_A_VERDICT
        return Solitaire(solve(start, nodes=max(result.budget, least), memory=memory))

    def plot(self) -> Picture:
        """The share of deals decided, against the budget."""
        return budget_chart(list(self.results.values()), title(self.rules))

    def __len__(self) -> int:
        return len(self.results)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.counts.items())
        early = ", stopped early" * (not self.is_complete)
        rates = percentages(self.interval())
        rates += f"; fair play wins {percentages(self.fair_interval())}" * bool(self.fair)
        return f"<Survey of {title(self.rules)}{early}: {counts}; {rates}>"

    def _repr_html_(self) -> str:
        return self._table() + self.plot()._repr_html_() + html.paragraph(_SMALL_PRINT)

    def _surveys(self) -> Sequence["Survey"]:
        return [self]


class PairedSurveys(_Tabular):
    """Surveys of several sets of rules over the same deals, in the order given."""

    def __init__(self, surveys: Sequence[Survey]) -> None:
        self._all = tuple(surveys)

    def differing(self, *, proved: bool = False) -> dict[DealNumber, tuple[str, ...]]:
        """The deals whose verdicts differ. With ``proved``, only those both won and lost."""
        shared = (n for n in self._all[0].results if all(n in each.results for each in self._all))
        rows = ((n, tuple(each.results[n].verdict for each in self._all)) for n in shared)
        return {n: row for n, row in rows if len(set(row) - ({"unknown"} if proved else set())) > 1}

    def open(self, number: DealNumber) -> "Boards":
        """A deal on a board for each set of rules, as ``Survey.open`` shows it, with its name."""
        from .boards import Boards  # slow to import, and workers never need it

        return Boards([(name, each.open(number)) for name, each in self._named()])

    def plot(self) -> Picture:
        """Each set's verdicts and interval, on one scale."""
        return paired_chart([(name, each.counts, each.interval()) for name, each in self._named()])

    def __getitem__(self, index: int) -> Survey:
        return self._all[index]

    def __iter__(self) -> Iterator[Survey]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self._all), self._differences()])

    def _repr_html_(self) -> str:
        words = html.paragraph(self._differences()) + html.paragraph(_SMALL_PRINT)
        return self._table() + self.plot()._repr_html_() + words

    def _differences(self) -> str:
        proved = list(self.differing(proved=True))
        listed = ", ".join(map(str, proved[:_DEALS_LISTED])) + ", …" * (len(proved) > _DEALS_LISTED)
        others = counted(len(self.differing()) - len(proved), "other deal")
        return (
            f"Deal numbers won under one set and proved lost under another: {listed or 'none'}. "
            f"Decided under one and unknown under another: {others}."
        )

    def _surveys(self) -> Sequence[Survey]:
        return self._all
