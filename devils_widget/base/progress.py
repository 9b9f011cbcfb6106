"""Progress bars: a widget in a notebook, and a line on stderr elsewhere."""

from contextlib import AbstractContextManager
from typing import Any

_FORMAT = "{desc} |{bar}| {remaining} left"


class ProgressBar(AbstractContextManager["ProgressBar"]):
    """A bar that appears with the first ``show``, so that quick work shows none."""

    def __init__(self, wanted: bool, total: float = 1) -> None:
        self._wanted, self._total = wanted, total
        self._bar: Any = None
        self._cell_output: Any = None

    def show(self, done: float, words: str) -> None:
        if not self._wanted:
            return
        done = min(done, self._total)
        if self._bar is None:
            self._open(done, words)
        else:
            self._bar.set_description_str(words, refresh=False)
            self._bar.update(done - self._bar.n)

    def __exit__(self, *_: object) -> None:
        if self._bar is None:
            return
        self._bar.bar_format = "{desc}"
        self._bar.close()
        if self._cell_output:  # a widget would be dead in a saved or exported notebook
            self._cell_output.update({"text/plain": self._bar.desc}, raw=True)
            self._bar.container.close()

    def _open(self, done: float, words: str) -> None:
        from tqdm import auto, autonotebook, std

        is_widget = autonotebook.tqdm is not std.tqdm
        options: dict[str, Any] = {"display": False} if is_widget else {"dynamic_ncols": True}
        # tqdm's monitor is a thread, which a browser lacks, and with miniters=0 it has no work.
        unmonitored = type("Bar", (auto.tqdm,), {"monitor_interval": 0})
        self._bar = unmonitored(
            total=self._total, initial=done, desc=words, bar_format=_FORMAT, miniters=0, **options
        )
        if is_widget:
            from IPython.display import display

            # Spelt out, since ipywidgets 7 would show the bar itself, and ignore the display's id.
            view = {"model_id": self._bar.container.model_id, "version_major": 2}
            bundle = {"application/vnd.jupyter.widget-view+json": view, "text/plain": words}
            self._cell_output = display(bundle, raw=True, display_id=True)  # type: ignore[no-untyped-call]
