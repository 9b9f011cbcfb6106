"""HTML for outputs. Styles are inline, since an untrusted notebook drops style sheets."""

from collections.abc import Iterable, Sequence
from html import escape

_CELL = "text-align:left;vertical-align:top;padding:6px 12px"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """``heads`` is text. A row is a heading, as text, then cells of HTML."""
    head = "".join(f'<th style="{_CELL}">{escape(text)}</th>' for text in heads)
    body = "".join(
        f'<tr><th style="{_CELL}">{escape(topic)}</th>'
        + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells)
        + "</tr>"
        for topic, *cells in rows
    )
    thead = f"<thead><tr>{head}</tr></thead>" if heads else ""
    return _no_maths(
        '<div style="overflow-x:auto">'
        '<table style="margin-left:0;font-size:13px;table-layout:auto">'
        f"{thead}<tbody>{body}</tbody></table></div>"
    )


def unbroken(value: object) -> str:
    """For a figure, which a narrow table must not break across lines."""
    return f'<span style="white-space:nowrap">{escape(str(value))}</span>'


def paragraph(text: str, *, bold: bool = False) -> str:
    words = escape(text).replace("\n", "<br>")
    return _no_maths(f"<p>{f'<b>{words}</b>' if bold else words}</p>") if text else ""


def side_by_side(*parts: str) -> str:
    """Stacked where there is no room."""
    style = "display:inline-block;vertical-align:top;width:49%;min-width:330px;margin-right:1%"
    return "".join(f'<div style="{style}">{part}</div>' for part in parts)


def _no_maths(html: str) -> str:
    """Keep MathJax from reading dollar signs in users' text."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
