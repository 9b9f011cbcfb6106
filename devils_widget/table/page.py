"""A game as one HTML file, which steps through it with no kernel and no network."""

import json
from html import escape
from importlib.resources import files

from ..base.turns import turn
from ..engine.deals import caption
from ..history.game import Game
from .coach import Panel
from .played import Record
from .publisher import Scene, view_of
from .rows import RowFeed
from .rulebook import rulebook
from .state import NoOptions, Table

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


def as_page(game: Game) -> str:
    start, static = game.start, files("devils_widget") / "static"
    name = caption(start)
    record = Record()
    table = Table(record, record.entry_for(game), NoOptions())
    with turn():
        scene = Scene.of(table, RowFeed(game), is_heard=False, is_crowded=False)
    view = view_of(table, scene)
    view["history"]["review"] = True
    view["lesson"] = Panel(name, "", "This is the end of the line.").view(start)
    return _PAGE.format(
        title=escape(name),
        css=(static / "widget.css").read_text(encoding="utf-8"),
        code=_as_script((static / "widget.js").read_text(encoding="utf-8")),
        traits=_as_script({"view": view, "rulebook": rulebook(start)}),
    )


def _as_script(value: object) -> str:
    """JSON in which no user's text can end the script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
