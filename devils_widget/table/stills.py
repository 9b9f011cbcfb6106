"""A board's picture as an output of its own, which a notebook still shows with no kernel.

A picture bundled with a widget is never shown in its place: JupyterLab says "model not found".
"""

from functools import partial
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

IS_PICTURED = "devils_widget_pictured"
"""In the metadata of a widget's output, if the output before it is its picture."""

# The picture gives way to the live board, and the widget's "model not found" to the picture.
UNTIL_LIVE = (
    '<p style="opacity:.7">This is a picture. To play, choose Run ▸ Run All Cells.</p><style>'
    ".jp-OutputArea:has(.dw-root) > .jp-OutputArea-child:has(.dw-still):not(:has(.dw-root)),"
    ":root:has(.dw-root) .dw-still:not(.jp-OutputArea *),"
    ".jp-OutputArea-child:has(.dw-still) + * > .jp-OutputArea-output:not(:has(*), .jp-RenderedText)"
    "{display:none}</style>"
)


def keep_stills(board_type: type) -> None:
    """From now on, IPython shows a picture before each board, and each box that holds one."""
    shell: Any = get_ipython()
    if shell:
        for kind in (board_type, ipywidgets.Box):
            shell.display_formatter.mimebundle_formatter.for_type(kind, partial(_show, board_type))


def _show(board_type: type, widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    data, metadata = _bundle(widget)
    if not _holds(board_type, widget):
        return data, metadata
    picture = data.pop("text/html", None) or _picture(widget)
    display({"text/html": f'<div class="dw-still">{picture}{UNTIL_LIVE}</div>'}, raw=True)  # type: ignore[no-untyped-call]
    return data, metadata | {IS_PICTURED: True}


def _holds(board_type: type, widget: Any) -> bool:
    return isinstance(widget, board_type) or any(_holds(board_type, c) for c in _children(widget))


def _picture(widget: Any) -> str:
    return _bundle(widget)[0].get("text/html") or "".join(map(_picture, _children(widget)))


def _children(widget: Any) -> tuple[Any, ...]:
    return widget.children if isinstance(widget, ipywidgets.Box) else ()


def _bundle(widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    bundle = widget._repr_mimebundle_() or {}
    return bundle if isinstance(bundle, tuple) else (bundle, {})
