"""What each rule was found to be worth: rows, a chart and a table."""

import math
from collections.abc import Iterator
from dataclasses import astuple
from typing import TYPE_CHECKING, Any

from ...analysis.paired import mean_change, rate_change, rate_interval, winnable_change
from ...base.errors import InputError, quoted, suggestion
from ...base.frames import as_frame
from ...base.intervals import percentages
from ...engine.catalogue import titles
from ...engine.narration import counted
from ...engine.rules import Rules
from ...pictures.svg import Picture
from .chart import effects_chart
from .evidence import Evidence
from .plan import Pair, Plan
from .rows import Effect, Example, Row

if TYPE_CHECKING:
    from .explorer import Explorer
    from .witness import Witness

_MEASURES = "winnable", "fair", "length"


class Effects:
    """``rows`` has one for each rule that differs, largest first. ``effects[topic]`` finds one."""

    def __init__(self, plan: Plan, evidence: Evidence, is_complete: bool = True) -> None:
        self.a, self.b, self.numbers = plan.a, plan.b, evidence.numbers
        self.is_complete = is_complete
        self.evidence = evidence
        rows = (self._row(topic, *pairs) for topic, pairs in plan.pairs.items())
        self.rows = sorted(rows, key=lambda row: -row.size)

    def __getitem__(self, topic: str) -> Row:
        rows = {row.topic.lower(): row for row in self.rows}
        if (key := str(topic).strip().lower()) not in rows:
            raise InputError(
                f"No rule called {quoted(topic)} differs.{suggestion(key, rows)} "
                f"Those that do are {', '.join(row.topic for row in self.rows)}."
            )
        return rows[key]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def open(self, topic: str | None = None) -> "Witness | Explorer":
        """A deal that the rule decides, on two boards, at the move where it is first needed.

        With no topic, the chart, in which a click on a row opens its deal.
        """
        from .explorer import Explorer  # these are slow to import
        from .witness import Witness

        if topic is None:
            return Explorer(self.plot(), self.rows)
        row = self[topic]
        if row.example is None:
            raise InputError(
                f"In {counted(len(self.numbers), 'deal')}, none was found that the rule "
                f"{quoted(row.topic)} decides. Try more numbers, or more nodes."
            )
        return Witness(row.example)

    def plot(self) -> Picture:
        """Each rule's effects, with their intervals."""
        return effects_chart(self.rows, self._extent, [*map(self._rates, (self.a, self.b))])

    def to_frame(self) -> Any:
        """A pandas frame with a row for each rule, and columns such as ``added_fair_low``."""
        figures = [measure + end for measure in _MEASURES for end in ("", "_low", "_high")]
        figures += ["unknown", "same_cards"]
        columns = [f"{side}_{figure}" for side in ("added", "removed") for figure in figures]

        def cells(effect: Effect | None) -> list[object]:
            if effect is None:
                return [None] * len(figures)
            changes = (getattr(effect, measure) for measure in _MEASURES)
            ends = (end for each in changes for end in (astuple(each)[:3] if each else [None] * 3))
            return [*ends, effect.unknown, effect.same_cards]

        rows = [(r.topic, len(self.numbers), *cells(r.added), *cells(r.removed)) for r in self.rows]
        return as_frame(rows, ["topic", "deals", *columns])

    def __repr__(self) -> str:
        head = "From {} to {}".format(*titles(self.a, self.b))
        return "\n".join([f"{head}, in deals in 100 ({self._extent})", *map(repr, self.rows)])

    def _repr_html_(self) -> str:
        chart = self.plot()._repr_html_()  # on a phone it scrolls, since shrunk it is unreadable
        return f'<div style="overflow-x:auto"><div style="min-width:700px">{chart}</div></div>'

    def _rates(self, rules: Rules) -> str:
        fair = 100 * sum(self.evidence.found[rules].won_fairly) / max(len(self.numbers), 1)
        winnable = percentages(rate_interval(self.evidence.winnable[rules]), 0)
        return f"Fair play wins {fair:.0f} %, and {winnable} are winnable"

    @property
    def _extent(self) -> str:
        deals = len(self.numbers)
        return f"{deals:,} deal{'s' * (deals != 1)}{' so far' * (not self.is_complete)}"

    def _row(self, topic: str, *pairs: Pair | None) -> Row:
        added, removed = (pair and self._effect(pair) for pair in pairs)
        examples = (each for side in (added, removed) if side for each in self._examples(side))
        _, example = min(examples, key=lambda each: each[0], default=(None, None))
        return Row(topic, added, removed, example, (self.a, self.b))

    def _effect(self, pair: Pair) -> Effect:
        known, may_differ = self.evidence.winnable, pair.without != pair.having
        old, new = (self.evidence.found[rules] for rules in pair)
        lengths = zip(old.fair_wins, new.fair_wins, strict=True)
        return Effect(
            *pair,
            winnable_change(*pair, known),
            rate_change(old.won_fairly, new.won_fairly, may_gain=may_differ, may_lose=may_differ),
            mean_change([after - before for before, after in lengths if before and after]),
            sum(None in both for both in zip(*(known[rules] for rules in pair), strict=True)),
            sum(old.won_fairly) / max(len(self.numbers), 1),
        )

    def _examples(self, effect: Effect) -> Iterator[tuple[tuple[float, ...], Example]]:
        """Each with its faults, the gravest first.

        They are: no proof, other cards, going against the rule's trend, and a hard deal.
        """
        found, pair = self.evidence.found, (effect.without, effect.having)
        better = effect.without if effect.fair.value + effect.winnable.value < 0 else effect.having
        fair = {rules: found[rules].won_fairly for rules in pair}
        for is_proved, outcomes in ((True, self.evidence.winnable), (False, fair)):
            for lost, won in (pair, pair[::-1]):
                faults = not is_proved, not effect.same_cards, won != better
                sides = zip(outcomes[lost], outcomes[won], found[won].kilonodes, strict=True)
                for number, (old, new, kilonodes) in zip(self.numbers, sides, strict=True):
                    if old is False and new:
                        effort = math.inf if kilonodes is None else kilonodes
                        yield (*faults, effort), Example(lost, won, number, is_proved, kilonodes)
