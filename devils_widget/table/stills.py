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

_VIEW = "application/vnd.jupyter.widget-view+json"

# The picture gives way to the live board, and the widget's "model not found" to the picture.
UNTIL_LIVE = (
    '<p style="opacity:.7">This is a picture. To play, choose Run ▸ Run All Cells.</p><style>'
    ".jp-OutputArea:has(.dw-root) > .jp-OutputArea-child:has(.dw-still):not(:has(.dw-root)),"
    ":root:has(.dw-root) .dw-still:not(.jp-OutputArea *),"
    ".jp-OutputArea-child:has(.dw-still) + * > .jp-OutputArea-output:not(:has(*), .jp-RenderedText)"
    "{display:none}</style>"
)


class PicturedBox(ipywidgets.VBox):  # type: ignore[misc]
    """A box of boards that has a picture of its own."""

    def still(self) -> str:
        """The HTML that stands for it where no widget can show."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {"text/plain": repr(self), "text/html": self.still(), _VIEW: self.get_view_spec()}


def keep_stills(board_type: type) -> None:
    """From now on, IPython shows a picture before each board, and each box that holds one."""
    shell: Any = get_ipython()
    for kind in (board_type, ipywidgets.Box) if shell else ():
        formats = shell.display_formatter
        if hasattr(kind, "_ipython_display_"):  # ipywidgets 7, whose widgets display themselves
            formats.ipython_display_formatter.for_type(kind, partial(_display, board_type))
        else:
            formats.mimebundle_formatter.for_type(kind, partial(_bundle_after_picture, board_type))


def _display(board_type: type, widget: Any) -> None:
    if _holds(board_type, widget):
        _show(_picture(widget))
    widget._ipython_display_()


def _bundle_after_picture(board_type: type, widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    data, metadata = _bundle(widget)
    if not _holds(board_type, widget):
        return data, metadata
    _show(data.pop("text/html", None) or _picture(widget))
    return data, metadata | {IS_PICTURED: True}


def _show(picture: str) -> None:
    display({"text/html": f'<div class="dw-still">{picture}{UNTIL_LIVE}</div>'}, raw=True)  # type: ignore[no-untyped-call]


def _holds(board_type: type, widget: Any) -> bool:
    return isinstance(widget, board_type) or any(_holds(board_type, c) for c in _children(widget))


def _picture(widget: Any) -> str:
    if hasattr(widget, "still"):
        return str(widget.still())
    return "".join(map(_picture, _children(widget)))


def _children(widget: Any) -> tuple[Any, ...]:
    return widget.children if isinstance(widget, ipywidgets.Box) else ()


def _bundle(widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    bundle = widget._repr_mimebundle_() or {}
    return bundle if isinstance(bundle, tuple) else (bundle, {})
