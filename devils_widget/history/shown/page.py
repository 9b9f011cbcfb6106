"""A game as one HTML file, which steps through it with no kernel and no network."""

import json
from html import escape
from importlib.resources import files

from ...base.turns import turn
from ...engine.deals import caption
from ..tree import Tree
from .deal import game_view, rulebook
from .rows import HistoryView, Row, card_ids, step_of, words_of

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 8px auto; max-width: 1300px; }}
@media (prefers-color-scheme: dark) {{
  :root {{ color-scheme: dark; --jp-layout-color1: #212121; --jp-ui-font-color1: #eee; }}
}}
{css}
</style>
<main></main>
<script type="module">
const code = new Blob([{code}], {{ type: "text/javascript" }});
const {{ showOffline }} = await import(URL.createObjectURL(code));
showOffline(document.querySelector("main"), {saved});
</script>
</html>
"""


def as_page(tree: Tree) -> str:
    start, static = tree.nodes[0].position, files("devils_widget") / "static"
    saved = {"game": game_view(start, 0), "rulebook": rulebook(start), "history": _history(tree)}
    return _PAGE.format(
        title=escape(caption(start)),
        css=(static / "widget.css").read_text(encoding="utf-8"),
        code=_as_script((static / "widget.js").read_text(encoding="utf-8")),
        saved=_as_script(saved | {"caption": caption(start)}),
    )


def _history(tree: Tree) -> HistoryView:
    """As in a saved game, deleted moves are left out."""
    with turn():
        numbers = tree.numbering()
        cursor, tip = numbers[tree.cursor], numbers[tree.line[-1]]
    ids = card_ids(tree.nodes[0].position)
    rows = [Row(**step_of(node, ids), **words_of(node)) for node in numbers]
    for row in rows[1:]:
        row["parent"] = numbers[tree.nodes[row["parent"]]]
    return HistoryView(
        first=0, rows=rows, since=0, edition=0, edited=[], cursor=cursor, tip=tip, review=True
    )


def _as_script(value: object) -> str:
    """JSON in which no user's text can end the script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
