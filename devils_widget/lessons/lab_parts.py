"""Parts of the rule lab: the controls under their pictures, and the guess before a result."""

from collections.abc import Callable
from html import escape

import ipywidgets

from ..engine.rules import Rules
from ..pictures.svg import as_image
from .knob_pictures import knob_picture
from .knobs import KNOBS, PAGES, Knob, turned


class Tile(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, knob: Knob) -> None:
        self._knob, self._picture = knob, ipywidgets.HTML()
        self._choices = {**knob.choices}
        self.control = ipywidgets.Dropdown(description=knob.label, options=[*knob.choices])
        super().__init__([self._picture, self.control])
        self.add_class("dw-tile")

    @property
    def value(self) -> object:
        return self._choices[self.control.value]

    def set_to(self, rules: Rules) -> None:
        own = self._knob.own_choice(rules)
        self._choices |= own
        if len(self._choices) != len(self.control.options):
            self.control.options = [*self._choices]
        (self.control.value,) = own

    def draw(self, rules: Rules, is_changed: bool) -> None:
        self._picture.value = as_image(knob_picture(self._knob.name, rules), "")
        (self.add_class if is_changed else self.remove_class)("dw-tile-changed")


class Controls(ipywidgets.Tab):  # type: ignore[misc]
    """``on_turn`` is given all the values whenever the user changes one."""

    def __init__(self, on_turn: Callable[[dict[str, object]], None]) -> None:
        self.tiles = {knob.name: Tile(knob) for knob in KNOBS}
        pages = [ipywidgets.Box([self.tiles[k.name] for k in knobs]) for knobs in PAGES.values()]
        super().__init__(pages)
        self._on_turn, self._is_being_set = on_turn, False
        for page in pages:
            page.add_class("dw-tiles")
        for tile in self.tiles.values():
            tile.control.observe(self._on_control, "value")

    def set_to(self, rules: Rules) -> None:
        self._is_being_set = True
        for tile in self.tiles.values():
            tile.set_to(rules)
        self._is_being_set = False

    def draw(self, start: Rules, rules: Rules) -> None:
        """Those that differ from the start stand out, and each page's title counts them."""
        changed = turned(start, rules)
        for index, (name, knobs) in enumerate(PAGES.items()):
            count = sum(knob in changed for knob in knobs)
            self.set_title(index, name + f" ({count})" * bool(count))
            for knob in knobs:
                self.tiles[knob.name].draw(rules, knob in changed)

    def _on_control(self, change: object) -> None:
        if not self._is_being_set:
            self._on_turn({name: tile.value for name, tile in self.tiles.items()})


class Headline(ipywidgets.VBox):  # type: ignore[misc]
    """While ``switch`` is on, the ``result`` of each change is hidden until a guess is made."""

    def __init__(self, is_on: bool, on_guess: Callable[[int], None]) -> None:
        self.switch = ipywidgets.Checkbox(is_on, description="Guess first", indent=False)
        self.slider = ipywidgets.IntSlider(0, -100, 100, description="Your guess")
        self.button = ipywidgets.Button(description="Show the result")
        self.result, self._words = ipywidgets.HTML(), ipywidgets.HTML()
        self._question = ipywidgets.Box([self._words, self.slider, self.button])
        super().__init__([self._question, self.result])
        self.add_class("dw-lab-headline")
        self.result.add_class("dw-lab-rates")
        self._question.add_class("dw-lab-question")
        self._on_guess = on_guess
        self.switch.observe(lambda _: self._show(is_asking=False), "value")
        self.button.on_click(lambda _: self._reveal())

    def ask(self, rival: str | None) -> None:
        """``rival`` names the game from which the change is measured. None if there is none."""
        words = f"How many more deals in 100 will fair play win than in {rival}?"
        self._words.value, self.slider.value = f"<b>{escape(words)}</b>", 0
        self._show(is_asking=rival is not None and self.switch.value)

    def _reveal(self) -> None:
        self._on_guess(self.slider.value)
        self._show(is_asking=False)

    def _show(self, is_asking: bool) -> None:
        self._question.layout.display = None if is_asking else "none"
        self.result.layout.display = "none" if is_asking else None
