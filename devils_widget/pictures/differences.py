"""Rules as a page, and two sets of rules as a table of what differs."""

import textwrap
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from ..engine.catalogue import rules_for, title, titles
from ..engine.deals import deal
from ..engine.rule_words import topics
from ..engine.rules import Rules
from . import html
from .diagram import Diagram
from .rule_pictures import picture_of
from .svg import as_image

_COLUMN = 38


@dataclass(frozen=True, repr=False)
class Diff:
    """What differs between two sets of rules. It is false if nothing does."""

    a: Rules
    b: Rules

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """For each difference: its topic, and the rule on either side."""
        theirs = topics(self.b)
        return [(t, words, theirs[t]) for t, words in topics(self.a).items() if words != theirs[t]]

    def __bool__(self) -> bool:
        return self.a != self.b

    def __repr__(self) -> str:
        if not self:
            return self._no_difference()
        rule = "-" * _COLUMN
        lines = []
        for row in [("", *titles(self.a, self.b)), ("", rule, rule), *self.rows]:
            wrapped = (textwrap.wrap(cell, _COLUMN) for cell in row)
            for topic, ours, theirs in zip_longest(*wrapped, fillvalue=""):
                lines.append(f"{topic:17}{ours:{_COLUMN + 3}}{theirs}".rstrip())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        if not self:
            return html.paragraph(self._no_difference())
        rows = [
            (topic, _illustrated(topic, ours, self.a), _illustrated(topic, theirs, self.b))
            for topic, ours, theirs in self.rows
        ]
        return html.table(["", *titles(self.a, self.b)], rows)

    def _no_difference(self) -> str:
        return f"{title(self.a)} and {title(self.b)} have the same rules."


def diff(a: Rules | str, b: Rules | str) -> Diff:
    """Only what differs between two sets of rules: a table in a notebook, and text if printed."""
    return Diff(rules_for(a), rules_for(b))


def sample_deal_diagram(rules: Rules) -> Diagram:
    return Diagram(deal(rules, 1), title="An example: deal 1")


def rules_as_text(rules: Rules) -> str:
    lines = [
        textwrap.fill(words, 88, initial_indent=f"{topic:17}", subsequent_indent=" " * 17)
        for topic, words in topics(rules).items()
    ]
    return "\n".join([title(rules), "", *lines])


def rules_as_html(rules: Rules) -> str:
    rows = [(topic, escape(words)) for topic, words in topics(rules).items()]
    picture = sample_deal_diagram(rules)._repr_html_()
    return html.paragraph(title(rules), bold=True) + picture + html.table([], rows)


def _illustrated(topic: str, words: str, rules: Rules) -> str:
    picture = picture_of(topic, rules)
    return escape(words) + (f"<br>{as_image(picture, topic)}" if picture else "")
