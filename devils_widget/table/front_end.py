"""How the front end gets to the browser: once for a page, or else with each board."""

import os
import sys
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

_STATIC = Path(__file__).parents[1] / "static"
_CODE, _STYLES, _LOADER = (
    (_STATIC / name).read_text(encoding="utf-8")
    for name in ("widget.js", "widget.css", "loader.js")
)


class Carrier(anywidget.AnyWidget):
    """It is never shown. Its styles serve the whole page, and each board's loader runs its code."""

    _esm = "export default {};\n"
    _css = _STYLES
    code = traitlets.Unicode(_CODE, read_only=True).tag(sync=True)

    _current: "Carrier | None" = None

    @classmethod
    def shared(cls) -> "Carrier":
        if cls._current is None or cls._current.comm is None:
            cls._current = cls()
        return cls._current


class FrontEndWidget(anywidget.AnyWidget):
    """A widget that is drawn by ``js/src/widget.ts``."""

    front_end = traitlets.Instance(Carrier, allow_none=True).tag(
        sync=True, **ipywidgets.widget_serialization
    )

    _esm: Path | str = _CODE
    _css: Path | str = _STYLES
    # anywidget watches a path for live reload, and then never lets go of a widget.
    if os.environ.get("ANYWIDGET_HMR") == "1":
        _esm, _css = _STATIC / "widget.js", _STATIC / "widget.css"

    def __init__(self, **kwargs: Any) -> None:
        if self._esm is _CODE and _outputs_share_a_page():
            self._esm, self._css, self.front_end = _LOADER, "", Carrier.shared()
        super().__init__(**kwargs)
        self.on_msg(self._send_whole)

    def _send_whole(self, _: object, message: object, buffers: object) -> None:
        if message == {"wants": "front end"}:
            self._css, self._esm = _STYLES, _CODE


def _outputs_share_a_page() -> bool:
    """Colab gives each output a frame, and marimo, which has no IPython, a shadow root."""
    return get_ipython() is not None and "google.colab.output" not in sys.modules
