"""The HTML of a worksheet and of its key."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from ...engine.catalogue import titles
from ...engine.moves import Move
from ...engine.narration import describe
from ...engine.position import Position
from ...engine.rule_words import topics
from ...engine.rules import Rules
from ...pictures import svg
from ...pictures.paper import columns_needed, on_paper
from ..task import Task

_MOST_LINES, _LINES_IF_UNKNOWN, _COLUMNS_IN_HALF_A_PAGE = 40, 12, 11

_STYLE = """
.dw-paper { font: 10pt/1.3 system-ui, sans-serif; color: #111; background: #fff;
  max-width: 186mm; margin: auto; overflow-wrap: anywhere }
.dw-paper header { display: flex; flex-wrap: wrap; justify-content: space-between;
  align-items: baseline; gap: 2mm 8mm }
.dw-paper h1 { font-size: 16pt; margin: 0; color: inherit }
.dw-paper h2 { font-size: 10.5pt; margin: 0; color: inherit }
.dw-paper p { margin: 0.5mm 0; white-space: pre-line; text-align: left }
.dw-paper .name { width: 75mm; border-bottom: 1px solid #777 }
.dw-paper .legend { font-size: 8.5pt; border: 1px solid #777; border-radius: 2mm;
  padding: 1.5mm 3mm; margin: 2.5mm 0 0 }
.dw-paper .items { display: grid; grid-template-columns: repeat(auto-fill, minmax(80mm, 1fr));
  gap: 0 7mm }
.dw-paper section { break-inside: avoid; padding-top: 3.5mm; display: flex; flex-direction: column }
.dw-paper .wide { grid-column: 1 / -1 }
.dw-paper b { white-space: nowrap }
.dw-paper img { margin: 1mm auto auto 0 }
.dw-paper ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(25mm, 1fr));
  gap: 0 3mm; margin: 0; padding: 0; list-style: decimal inside; font-size: 8.5pt }
.dw-paper .reply { font-size: 8.5pt }
.dw-paper li, .dw-paper .reply { border-bottom: 1px solid #777; padding-top: 3.5mm }
.dw-paper .key { display: block; font-size: 10pt; margin-top: 1mm }
.dw-paper .key li { border: 0; padding: 0 }
.dw-paper .key span { display: inline-block; min-width: 19mm; font-weight: 600 }
@media screen { .dw-paper { padding: 4mm } }
"""


@dataclass(frozen=True)
class Item:
    task: Task
    title: str
    prompt: str
    answer: list[Move] | None
    reply: str
    """To a question in the prompt, if there is one."""


def document(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>@page {{ margin: 12mm }} body {{ margin: 0 }}"
        f"</style>{body}</html>\n"
    )


def questions(title: str, items: Sequence[Item]) -> str:
    games = _games(items)
    legend = [_how_to_answer(items), *(_rules(rules, name, items) for rules, name in games.items())]
    sections = (_question(number, item, games) for number, item in enumerate(items, 1))
    head = f'<header><h1>{escape(title)}</h1><div class="name">Name</div></header>'
    return _sheet(f'{head}<div class="legend">{"".join(legend)}</div>', sections)


def key(title: str, items: Sequence[Item]) -> str:
    games = _games(items)
    sections = (
        f"<section>{_heading(number, item, games)}{_answer(item)}</section>"
        for number, item in enumerate(items, 1)
    )
    return _sheet(f"<h1>{escape(title)}</h1>", sections)


def _sheet(head: str, sections: Iterable[str]) -> str:
    return (
        f'<style>{_STYLE}</style><div class="dw-paper tex2jax_ignore mathjax_ignore">{head}'
        f'<div class="items">{"".join(sections)}</div></div>'
    )


def _games(items: Sequence[Item]) -> dict[Rules, str]:
    rules = list(dict.fromkeys(item.task.start.rules for item in items))
    return dict(zip(rules, titles(*rules), strict=True))


def _heading(number: int, item: Item, games: dict[Rules, str]) -> str:
    """A sheet numbers its own exercises, so it leaves out a title that is only a number."""
    task, is_numbered = item.task, item.title.removeprefix("Puzzle ").isdecimal()
    title = task.words if is_numbered else item.title
    game = f" ({games[task.start.rules]})" * (len(games) > 1)
    goal = f"<p>{escape(task.words)}.</p>" * (title != task.words)
    return f"<h2>{number}. {escape(title + game)}</h2>{goal}"


def _question(number: int, item: Item, games: dict[Rules, str]) -> str:
    task = item.task
    picture = svg.as_image(on_paper(task.start, task.within), f"The cards of exercise {number}")
    # Where there is no limit, the lines must not give away the answer's length.
    lines = task.within or (len(item.answer) // 6 * 6 + 6 if item.answer else _LINES_IF_UNKNOWN)
    is_wide = columns_needed(task.start) > _COLUMNS_IN_HALF_A_PAGE or lines > _MOST_LINES
    return (
        ('<section class="wide">' if is_wide else "<section>")
        + f"{_heading(number, item, games)}<p>{escape(item.prompt)}</p>{picture}"
        + f"<ol>{'<li></li>' * min(lines, 4 * _MOST_LINES)}</ol>"
        + '<div class="reply">Why?</div>' * bool(item.reply)
        + "</section>"
    )


def _answer(item: Item) -> str:
    if item.answer is None:
        return "<p>No answer is known.</p>"
    reply = f"<p><i>Why?</i> {escape(item.reply)}</p>" * bool(item.reply)
    return f'<ol class="key">{"".join(_steps(item.task.start, item.answer))}</ol>{reply}'


def _steps(position: Position, moves: list[Move]) -> Iterator[str]:
    for move in moves:
        yield f"<li><span>{move}</span> {describe(position, move)}</li>"
        position = position.play_unchecked(move)


def _how_to_answer(items: Sequence[Item]) -> str:
    starts = [item.task.start for item in items]
    ways = {
        "<b>t3-t7</b> moves a card from pile t3 to pile t7": True,
        "<b>t3-f</b> sends it home, to a foundation": True,
        "<b>t3-t7/2</b> moves two cards together": any(
            pile.groups != "single" for start in starts for pile in start.rules.tableau
        ),
        "<b>c1</b> is a free cell": any(start.cells for start in starts),
        "<b>r</b> is the reserve": any(start.reserve for start in starts),
        "<b>w</b> is the waste": any(start.waste or start.stock for start in starts),
        "<b>draw</b> turns the stock": any(start.stock or _may_redeal(start) for start in starts),
        "<b>redeal</b> turns the waste over": any(map(_may_redeal, starts)),
    }
    hides = any(start.stock or start.reserve[1:] or any(start.face_down) for start in starts)
    return (
        f"<p>Write one move on each line: {'; '.join(w for w in ways if ways[w])}.</p>"
        "<p>The card at the foot of a column is on top of its pile. Hollow suits are red. "
        "Each foundation shows its top card, and full ones are left out."
        + " Shaded cards are face down until they are drawn or uncovered." * hides
        + "</p>"
    )


def _rules(rules: Rules, name: str, items: Sequence[Item]) -> str:
    """Those that bear on the positions."""
    starts = [item.task.start for item in items if item.task.start.rules == rules]
    draws = any(start.stock or _may_redeal(start) for start in starts)
    wanted = {
        "Building": True,
        "King on ace": rules.wrap,
        "On a base card": not rules.build_on_base,
        "What moves": True,
        "Spaces": True,
        "Free cells": rules.cells > 0,
        "Foundations": True,
        "Base": rules.base != 1,
        "Draw": draws,
        "When to draw": draws and rules.strict_draw,
        "Redeals": draws,
    }
    words = topics(rules)
    listed = (f"<i>{topic}:</i> {escape(words[topic])}" for topic in wanted if wanted[topic])
    return f"<p><strong>{escape(name)}.</strong> {' '.join(listed)}</p>"


def _may_redeal(start: Position) -> bool:
    return start.redeals_left != 0 and bool(start.stock or start.waste)
