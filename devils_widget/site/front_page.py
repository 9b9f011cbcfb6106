"""The page that a student sees first: a link to each notebook."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import quote

_LINK = '<li><a href="notebooks/index.html?path={path}">{title}</a>'
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Patience</title>
<link rel="icon" href="lab/favicon.ico">
{settings}
<style>
:root {{ color-scheme: light dark; font: 18px/1.5 system-ui, sans-serif; }}
body {{ max-width: 36em; margin: 2em auto; padding: 0 1em; }}
ul {{ padding: 0; list-style: none; }}
li a {{ display: block; margin: 6px 0; padding: 8px 14px; border-radius: 8px; color: inherit;
  background: #1f8a5e2a; text-decoration: none; }}
li a:hover {{ background: #1f8a5e55; }}
</style>
<h1>Patience</h1>
<p>Open a notebook, and choose <b>Run ▸ Run All Cells</b> to bring its boards alive.
Python starts inside your browser, which takes a moment.</p>
<ul>{links}</ul>
<p>What you change is kept in this browser, and is sent nowhere.</p>
</html>
"""


def front_page(stock_page: str, notebooks: Mapping[str, Any]) -> str:
    """JupyterLite reads settings from the page that this replaces, so they are carried over."""
    settings = re.findall(r'(?s)<script\s+id="jupyter-config-data".*?</script>', stock_page)
    links = (
        _LINK.format(path=quote(name), title=escape(_title(notebook) or name))
        for name, notebook in notebooks.items()
    )
    return _PAGE.format(settings="".join(settings), links="\n".join(links))


def _title(notebook: Any) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next(iter(re.findall(r"(?m)^# +(.+)", text)), None)
