"""Change the rules with controls, and see what that does."""

from html import escape
from typing import Any

import ipywidgets
import traitlets

from ..base.errors import InputError, quoted
from ..base.files import FilePath
from ..engine.catalogue import GAMES, rules_for, title, titles
from ..engine.deals import DealNumber, deal, random_number
from ..engine.rules import Rules
from ..history.game import Game
from ..pictures import html
from ..pictures.differences import diff
from ..table.stills import PicturedBox
from ..table.widget import Solitaire
from .closing import close_within
from .export import unless_exporting
from .knobs import as_python, in_labels, rules_from, turned
from .lab_parts import Controls, Headline
from .rate_meter import RateMeter


class _RulesTrait(traitlets.TraitType):  # type: ignore[type-arg]  # 5.7 takes no [...]
    def validate(self, obj: Any, value: Rules | str) -> Rules:
        return rules_for(value)


class RuleLab(PicturedBox):
    """Controls for the rules, with a live board, what has changed, and what that is worth.

    ``game`` is the starting game. ``number`` is the deal on the board, random if left out.
    With ``guess``, each change asks for a guess before it shows what it is worth.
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
        guess: bool = False,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(guess, bool):
            raise InputError(f"guess is True or False, not {quoted(guess)}.")
        self.start = self._baseline = rules_for(game)
        self.board = Solitaire(self.start, number, autosave=unless_exporting(autosave))
        self._controls = Controls(self._on_turn)
        self._objection, self._named, self._changes = (ipywidgets.HTML() for _ in range(3))
        self._meter = RateMeter(lambda words: setattr(self._headline.result, "value", words))
        self._headline = Headline(guess, self._meter.take_guess)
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
            close_within(self)
            super().close()

    def __repr__(self) -> str:
        return f"<RuleLab: {title(self.rules)}>"

    def still(self) -> str:
        words = html.paragraph(f"Rule lab: {title(self.rules)}", bold=True)
        return words + self.board.still()

    def _parts(self) -> list[ipywidgets.Widget]:
        reset = ipywidgets.Button(description="Reset", tooltip="Go back to the starting rules")
        reset.on_click(lambda _: self._reset())
        self._from_here = ipywidgets.Button(
            description="Measure from here", tooltip="Compare further changes with these rules"
        )
        self._from_here.on_click(lambda _: self._measure_from(self.rules))
        options = ipywidgets.Box([self._headline.switch, self._from_here])
        side = ipywidgets.VBox([self._controls, reset, self._objection, self._named, options])
        bench = ipywidgets.Box([side, self.board])
        classes = {"side": side, "bench": bench, "options": options}
        for name, part in (classes | {"objection": self._objection, "named": self._named}).items():
            part.add_class(f"dw-lab-{name}")
        self._changes.add_class("dw-differences")
        return [self._headline, bench, self._changes]

    # The controls, the rules and the board follow each other

    def _set_controls(self, rules: Rules) -> None:
        self._controls.set_to(rules)
        self._made = rules
        self._object(None)

    def _on_turn(self, values: dict[str, object]) -> None:
        try:
            self._made = self._with_a_name(rules_from(values, self._made))
        except InputError as error:
            self._object(f"{in_labels(str(error))} The board keeps the last rules that made sense.")
        else:
            self._object(None)
            self.rules = self._made

    def _with_a_name(self, rules: Rules) -> Rules:
        """A game that has a name is dealt as it always is. Others take the nearer of two names."""
        for game in (self._baseline, self.start, *GAMES.values()):
            if rules.replace(deal_order=game.deal_order) == game:
                return game
        namesakes = (game for game in GAMES.values() if game.name == rules.name)
        kin = [game for game in (self.start, *namesakes) if game.deal_order == rules.deal_order]
        nearest = min(kin, key=lambda game: len(turned(game, rules)), default=rules)
        return rules.replace(name=nearest.name)

    def _object(self, words: str | None) -> None:
        self._objection.value = f'<p role="alert">{escape(words)}</p>' if words else ""

    def _reset(self) -> None:
        self._set_controls(self.start)
        self.rules = self.start
        self._measure_from(self.start)

    def _measure_from(self, rules: Rules) -> None:
        if rules != self._baseline:
            self._baseline = rules
            self._compare()

    def _on_game(self, change: traitlets.Bunch) -> None:
        self.rules = self.board.game.start.rules

    @traitlets.observe("rules")
    def _on_rules(self, change: traitlets.Bunch) -> None:
        rules, on_board = self.rules, self.board.game.start
        if rules != self._made:
            self._set_controls(rules)
        if rules != on_board.rules:
            self.board.game = Game(deal(rules, on_board.number or random_number()))
        name = next((game.name for game in GAMES.values() if game == rules != self.start), None)
        self._named.value = f'<p role="status">You have reached <b>{name}</b>.</p>' * bool(name)
        self._compare()

    def _compare(self) -> None:
        baseline, rules = self._baseline, self.rules
        differs = rules != baseline
        self._headline.ask(titles(baseline, rules)[0] if differs else None)
        self._meter.measure(baseline, rules)
        self._controls.draw(baseline, rules)
        self._from_here.disabled = not differs
        code = f"<pre>rules = {escape(self.code)}</pre>"
        self._changes.value = code + diff(baseline, rules)._repr_html_() * differs
