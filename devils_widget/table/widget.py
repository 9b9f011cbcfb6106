"""The widget: it ties a table to its traits, its boards in the browser, and its file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets
import traitlets

from ..base.errors import InputError, quoted, suggestion
from ..base.files import FilePath
from ..base.turns import afterwards, turn
from ..engine.deals import DealNumber, deal, random_number
from ..engine.position import Position, Seen, require_position
from ..engine.rules import Rules
from ..history.game import Game
from ..history.shown.deal import rulebook
from ..history.trace import Trace
from ..pictures.diagram import Diagram
from ..solver.solve import Solution
from .coach import Coach
from .commands import is_quiet, obey
from .front_end import FrontEndWidget
from .keeper import Keeper
from .played import Record
from .protocol import View
from .publisher import Publisher, Scene
from .searches import attach
from .state import OPTIONS, Table
from .stills import keep_stills
from .subshell import hear_during_cells
from .tracing import TraceOnShow


def _sendable(value: object, widget: object) -> object:
    """Half an emoji, as in a note that a program cut short, would make Jupyter refuse a view."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


_SENT = {"sync": True, "to_json": _sendable}


class _ObserversWait(traitlets.HasTraits):
    """It comes after ipywidgets' classes: a change is sent within the turn, and observed after."""

    def notify_change(self, change: traitlets.Bunch) -> None:
        afterwards(partial(super().notify_change, change))


class _GameTrait(traitlets.TraitType):  # type: ignore[type-arg]  # 5.7 takes no [...]
    def set(self, obj: Any, value: Game) -> None:
        if not isinstance(value, Game):
            raise InputError(f"game must be a Game, not {quoted(value)}.")
        with turn():
            obj.table.bring_out(value)
            super().set(obj, value)


class Solitaire(FrontEndWidget, _ObserversWait):
    """A table to play on: ``Solitaire("forty_devils", 7)``.

    ``game`` is a game's name or its Rules, dealt by ``number`` (at random if that is left out),
    or else a Position, a Game, a Solution or a Trace. With ``autosave``, a path, the table resumes
    from that file and keeps it up to date. Other keywords, such as ``layout``, go to ipywidgets.
    Raises InputError for an unknown game or keyword, or a bad number.
    """

    game: "traitlets.TraitType[Game, Game]" = _GameTrait(
        help="The game on the table. Play on it, or assign another."
    )
    position = traitlets.Instance(Position, read_only=True, help="Observe it to hear each move.")
    autoplay = traitlets.Bool(help="After each move on the board, send safe cards home.")
    light = traitlets.Bool(help="Show whether the position can be won.")
    four_colours = traitlets.Bool(help="Give each suit a colour of its own.")
    analysis = traitlets.Bool(help="Show the chance of a win, and the best moves.")

    light_view: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(**_SENT)
    view: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(**_SENT)
    rulebook: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(**_SENT)
    trace_view: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(**_SENT)
    solver_progress = traitlets.Unicode(read_only=True).tag(**_SENT)

    _coach: Coach | None = None
    _keeper: Keeper
    """A lesson's board brings its own."""
    _is_open = False

    def __init__(
        self,
        game: Rules | str | Position | Game | Solution | Trace = "forty_devils",
        number: DealNumber | None = None,
        *,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        _require_playable(game)
        for name in kwargs.keys() - {*self.trait_names(), "model_id"}:
            hint = suggestion(name, ("number", "autosave", "layout", *OPTIONS))
            raise InputError(f"Solitaire has no option {name!r}.{hint}")
        if number is not None and isinstance(game, Position | Game | Solution | Trace):
            raise InputError(f"A {type(game).__name__} has its cards already: give no deal number.")
        shown = TraceOnShow(game) if isinstance(game, Trace) else game
        first = _as_game(shown, number)
        if not hasattr(self, "_keeper"):
            is_random = number is None and isinstance(game, Rules | str)
            self._keeper = Keeper(first, autosave, is_random=is_random)
        kwargs = self._keeper.options | kwargs
        self.table = Table(self._keeper.record, self._keeper.entry, self, self._coach)
        if isinstance(shown, TraceOnShow):
            self.table.trace = shown
            self.set_trait("trace_view", shown.view())
        self._publisher = Publisher(self.table, self._send_view)
        self._rulebook_for: Game | None = None
        self._owns_layout = not isinstance(kwargs.get("layout"), ipywidgets.Layout)
        for name in kwargs.keys() & OPTIONS:
            setattr(self, name, kwargs.pop(name))
        self._copy_to_traits()
        self._publisher.publish()
        super().__init__(**kwargs)
        self.on_msg(self._on_message)
        hear_during_cells(self.comm, self._handle_msg)
        # Only now can an answer reach the browser, so only now may a search start.
        self._is_open = True
        self.table.open(self._on_change)

    @property
    def record(self) -> Record:
        """Every game played on this table, and on those that it has replaced."""
        return self.table.record

    def close(self) -> None:
        """Close the widget. Its game lives on."""
        if self._is_open:  # it is also called on a widget that was refused
            self._is_open = False
            self.table.close()
            self._publisher.close()
            self._keeper.close()
            if self._owns_layout:
                self.layout.close()
            super().close()

    def __repr__(self) -> str:
        return f"<Solitaire: {repr(self.game)[1:-1]}>"

    def still(self) -> str:
        """The HTML that stands for the board where no widget can show."""
        node = self.game.node
        arrows = self._coach.panel(node).arrows if self._coach else ()
        return Diagram(node.position, arrows=arrows)._repr_html_()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": self.still()}, metadata

    # From the table

    @traitlets.observe(*OPTIONS)
    def _on_option(self, change: traitlets.Bunch) -> None:
        self.table.refresh()

    def _on_change(self) -> None:
        """The player sees the change first. Then it is saved, and then the observers hear of it."""
        afterwards(self._publisher.publish)
        afterwards(partial(self._keeper.save, self.table))
        self._copy_to_traits()

    def _copy_to_traits(self) -> None:
        self.game = self.table.game
        self.set_trait("position", self.table.game.position)

    def _send_view(self, scene: Scene, view: View, is_in_doubt: bool) -> None:
        if self._rulebook_for is not scene.feed.game:
            self._rulebook_for = scene.feed.game
            self.set_trait("rulebook", rulebook(scene.feed.game.start))
        sent = {"solver_progress": scene.progress, "light_view": scene.light, "view": view}
        for name, value in sent.items():
            if is_in_doubt and value == getattr(self, name):
                self.send_state(name)
            self.set_trait(name, value)

    # From the browser

    def _on_message(self, _: object, message: object, buffers: object) -> None:
        match message:
            case {"commands": list(commands)}:
                self.receive(commands)

    def receive(self, commands: list[Any]) -> None:
        """Obey the browser's commands, each of them once however often it comes, and answer."""
        if not any(map(self._is_new, commands)):  # the answer may have been lost
            with turn():
                self.send_state(["rulebook", "light_view", "solver_progress", "view"])
            return
        is_first = True
        for command in commands:
            with self._errors_shown(), self.table.change(), self._errors_shown():
                if self._is_new(command):
                    self.table.acknowledged[command["client"]] = command["seq"]
                    if is_first and not is_quiet(command):
                        self.table.message, is_first = None, False
                    self._obey(command)
        with self._errors_shown():
            self._publisher.publish(at_once=True)

    def _is_new(self, command: object) -> bool:
        match command:
            case {"client": str(client), "seq": int(seq)}:
                return seq > self.table.acknowledged.get(client, 0)
        return False

    def _obey(self, command: dict[str, Any]) -> None:
        self._publisher.hear_browser(wants_all_rows=command.get("do") == "history")
        if command.get("do") == "history":  # this browser has missed something
            self.send_state(["light_view", "solver_progress", "rulebook"])
        if not is_quiet(command):
            obey(self.table, command)

    @contextmanager
    def _errors_shown(self) -> Iterator[None]:
        """Left alone, an error in handling a click would show only in Jupyter's log."""
        try:
            yield
        except InputError as error:
            self._complain(str(error))
        except Exception as error:
            self.log.error("Python failed to handle a click", exc_info=error)
            self._complain(f"Python raised {type(error).__name__}: {error}")

    def _complain(self, message: str) -> None:
        try:
            self.table.say(message)
        except Exception as error:  # the same observer has failed again, on hearing of this
            self.log.error("An observer failed", exc_info=error)


keep_stills(Solitaire)


def _require_playable(game: object) -> None:
    if isinstance(game, Seen):
        require_position(game, "Solitaire")
    if not isinstance(game, Rules | str | Position | Game | Solution | Trace):
        hint = " A solution has a trace only with solve(…, trace=True)." * (game is None)
        raise InputError(
            "Solitaire takes a game's name, Rules, a Position, a Game, a Solution or a Trace, "
            f"not {quoted(game)}.{hint}"
        )


def _as_game(
    game: Rules | str | Position | Game | Solution | TraceOnShow, number: DealNumber | None
) -> Game:
    if isinstance(game, TraceOnShow):
        return game.new_game()
    if not isinstance(game, Position | Game | Solution):
        return Game(deal(game, random_number() if number is None else number))
    if isinstance(game, Solution):
        solved = Game(game.position)
        attach(solved, solved.root, game)
        return solved
    return game if isinstance(game, Game) else Game(game)
