"""A game as one HTML file, which steps through it with no kernel and no network."""

import json
from html import escape
from importlib.resources import files
from typing import Any

from ..engine.catalogue import title
from ..engine.position import Position
from ..engine.rule_words import topics
from ..history.game import CHANGE_LOCK, Game
from ..pictures.differences import sample_deal_diagram
from .coach import Panel
from .state import Table
from .view import supports_view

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
showOffline(document.querySelector("main"), {traits});
</script>
</html>
"""


def rulebook(start: Position) -> dict[str, Any]:
    picture = sample_deal_diagram(start.rules).svg
    return {"topics": topics(start.rules), "picture": picture, "supports": supports_view(start)}


def as_page(game: Game) -> str:
    start, static = game.start, files("devils_widget") / "static"
    name = title(start.rules) + f", deal {start.number}" * bool(start.number)
    with CHANGE_LOCK:
        view = Table(game).next_view()
    view["history"]["review"] = True
    view["lesson"] = Panel(name, "", "This is the end of the line.").view(start)
    view |= {"acknowledged": {}, "message": None, "trouble": None}
    return _PAGE.format(
        title=escape(name),
        css=(static / "widget.css").read_text(encoding="utf-8"),
        code=_as_script((static / "widget.js").read_text(encoding="utf-8")),
        traits=_as_script({"view": view, "rulebook": rulebook(start)}),
    )


def _as_script(value: object) -> str:
    """JSON in which no user's text can end the script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
