"""Change the rules with controls, and see what that does."""

from html import escape
from typing import Any

import ipywidgets
import traitlets

from ..base.errors import InputError
from ..base.files import FilePath
from ..engine.catalogue import rules_for, title
from ..engine.deals import DealNumber, deal, random_number
from ..engine.rules import Rules
from ..history.game import Game
from ..pictures import html
from ..pictures.differences import diff
from ..table.stills import PicturedBox
from ..table.widget import Solitaire
from .export import unless_exporting
from .knobs import KNOBS, MAIN_KNOBS, MORE_KNOBS, Knob, as_python, in_labels
from .rate_meter import RateMeter


class _RulesTrait(traitlets.TraitType):  # type: ignore[type-arg]  # 5.7 takes no [...]
    def validate(self, obj: Any, value: Rules | str) -> Rules:
        return rules_for(value)


class RuleLab(PicturedBox):
    """Controls for the rules, with a live board, what has changed, and how often the game is won.

    ``game`` is the starting game. ``number`` is the deal on the board, random if left out.
    With ``autosave``, a path, the lab comes back with the rules and the game that it was left with.
    """

    rules: "traitlets.TraitType[Rules, Rules | str]" = _RulesTrait(
        help="The rules on the board. Observe them, or assign others."
    )

    def __init__(
        self,
        game: Rules | str = "forty_devils",
        number: DealNumber | None = None,
        *,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        self.start = rules_for(game)
        self.board = Solitaire(self.start, number, autosave=unless_exporting(autosave))
        self._controls = {knob.name: self._control(knob) for knob in KNOBS}
        self._objection, self._rates, self._changes = (ipywidgets.HTML() for _ in range(3))
        self._meter = RateMeter(lambda words: setattr(self._rates, "value", words))
        super().__init__(self._parts(), **kwargs)
        self.add_class("dw-lab")
        self._set_controls(self.start)
        self.rules = self.board.game.start.rules
        self.board.observe(self._on_game, "game")

    @property
    def code(self) -> str:
        """The Python that makes the rules."""
        return as_python(self.rules)

    def close(self) -> None:
        """Close the lab and its board. The rules and the game live on."""
        if hasattr(self, "_meter"):  # also called on a widget that was refused
            self._meter.stop()
            _close_within(self)
            super().close()

    def __repr__(self) -> str:
        return f"<RuleLab: {title(self.rules)}>"

    def still(self) -> str:
        words = html.paragraph(f"Rule lab: {title(self.rules)}", bold=True)
        return words + self.board.still()

    # The parts

    def _control(self, knob: Knob) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=knob.label)
        control.observe(self._on_control, "value")
        return control

    def _parts(self) -> list[ipywidgets.Widget]:
        def column(knobs: tuple[Knob, ...]) -> ipywidgets.VBox:
            return ipywidgets.VBox([self._controls[knob.name] for knob in knobs])

        reset = ipywidgets.Button(description="Reset", tooltip="Go back to the starting rules")
        reset.on_click(lambda _: self._reset())
        pages = ipywidgets.Tab([column(MAIN_KNOBS), column(MORE_KNOBS)])
        pages.set_title(0, "Rules")
        pages.set_title(1, "More")
        side = ipywidgets.VBox([pages, reset, self._objection, self._rates])
        bench = ipywidgets.Box([side, self.board])
        classes = {"side": side, "bench": bench, "objection": self._objection, "rates": self._rates}
        for name, part in classes.items():
            part.add_class(f"dw-lab-{name}")
        self._changes.add_class("dw-differences")
        return [bench, self._changes]

    # The controls, the rules and the board follow each other

    def _set_controls(self, rules: Rules) -> None:
        """From now on the controls make changes to these rules."""
        self._base: Rules | None = None
        for knob in KNOBS:
            choices, control = knob.choices_for(rules), self._controls[knob.name]
            control.options = [*choices]
            control.value = next(key for key in choices if choices[key] == knob.value_in(rules))
        self._base = self._made = rules
        self._object(None)

    def _on_control(self, change: traitlets.Bunch) -> None:
        if (base := self._base) is None:
            return
        changes = {}
        for knob in KNOBS:
            value = knob.choices_for(base)[self._controls[knob.name].value]
            if value != knob.value_in(base):
                changes[knob.name] = value
        try:
            self._made = base.replace(**changes)
        except InputError as error:
            self._object(f"{in_labels(str(error))} The board keeps the last rules that made sense.")
        else:
            self._object(None)
            self.rules = self._made

    def _object(self, words: str | None) -> None:
        self._objection.value = f'<p role="alert">{escape(words)}</p>' if words else ""

    def _reset(self) -> None:
        self._set_controls(self.start)
        self.rules = self.start

    def _on_game(self, change: traitlets.Bunch) -> None:
        self.rules = self.board.game.start.rules

    @traitlets.observe("rules")
    def _on_rules(self, change: traitlets.Bunch) -> None:
        rules, on_board = self.rules, self.board.game.start
        if rules != self._made:
            self._set_controls(rules)
        if rules != on_board.rules:
            self.board.game = Game(deal(rules, on_board.number or random_number()))
        code = f"<pre>rules = {escape(self.code)}</pre>"
        self._changes.value = code + (diff(self.start, rules)._repr_html_() * (rules != self.start))
        self._meter.measure(self.start, rules)


def _close_within(box: ipywidgets.Box) -> None:
    for child in getattr(box, "children", ()):
        _close_within(child)
        for part in (child.layout, getattr(child, "style", None), child):
            if isinstance(part, ipywidgets.Widget):
                part.close()
