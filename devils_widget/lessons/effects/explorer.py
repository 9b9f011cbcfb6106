"""The chart, in which a click on a row opens its deal."""

from collections.abc import Sequence

import ipywidgets

from ...pictures.svg import Picture
from ...table.stills import PicturedBox
from ..closing import close_within
from .chart import PITCH, TOP
from .rows import Row
from .witness import Witness


class Explorer(PicturedBox):
    """``witness`` is the deal that is open beneath the chart. It starts as the first row's."""

    def __init__(self, chart: Picture, rows: Sequence[Row]) -> None:
        self._picture = chart._repr_html_()
        self._buttons = [self._button(row, n) for n, row in enumerate(rows) if row.example]
        self.witness: Witness | None = None
        rows_box = ipywidgets.Box([ipywidgets.HTML(self._picture), *self._buttons])
        rows_box.add_class("dw-rows")
        super().__init__([ipywidgets.VBox([rows_box])])
        if self._buttons:
            self._buttons[0].click()

    def still(self) -> str:
        return self._picture + (self.witness.still() if self.witness else "")

    def close(self) -> None:
        close_within(self)
        super().close()

    def __repr__(self) -> str:
        return "<What each rule is worth, with a deal for each>"

    def _button(self, row: Row, index: int) -> ipywidgets.Button:
        def show(button: ipywidgets.Button) -> None:
            assert row.example
            for each in self._buttons:
                (each.add_class if each is button else each.remove_class)("dw-row-open")
            earlier, self.witness = self.witness, Witness(row.example)
            self.children: Sequence[ipywidgets.Widget] = self.children[0], self.witness
            if earlier:
                earlier.close()

        words = f"{row.topic}: show a deal that this rule decides"
        place = {"top": f"{TOP + PITCH * index}px", "height": f"{PITCH}px"}
        button = ipywidgets.Button(description=words, tooltip=words, layout=place)
        button.on_click(show)
        return button
