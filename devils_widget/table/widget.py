"""The widget: it keeps a game in Python and its boards in the browser in step."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..base.errors import InputError, quoted
from ..base.files import FilePath
from ..engine.deals import deal, random_number
from ..engine.position import Position
from ..engine.rules import Rules
from ..history.game import CHANGE_LOCK, Game
from ..solver.solve import Solution
from .autosave import Autosave
from .coach import Coach
from .commands import obey
from .jobs import DealJob, SolverJob
from .light import Light
from .page import rulebook
from .state import OPTIONS, Table
from .verdicts import attach

_STATIC = Path(__file__).parents[1] / "static"


class _GameTrait(traitlets.TraitType):  # type: ignore[type-arg]  # 5.7 takes no [...]
    def validate(self, obj: Any, value: object) -> Game:
        if not isinstance(value, Game):
            raise InputError(f"game must be a Game, not {quoted(value)}.")
        if obj._coach and value is not obj._table.game:
            raise InputError("A lesson's board keeps its game.")
        return value


class Solitaire(anywidget.AnyWidget):
    """A table to play on: ``Solitaire("forty_devils", 7)``.

    ``game`` is a game's name or its Rules, dealt by ``number`` (at random if that is left out),
    or else a Position, a Game or a Solution. With ``autosave``, a path, the table resumes from
    that file and keeps it up to date. Other keywords, such as ``layout``, go to ipywidgets.
    Raises InputError for an unknown game or a bad number.
    """

    _esm = _STATIC / "widget.js"
    _css = _STATIC / "widget.css"

    game: "traitlets.TraitType[Game, Game]" = _GameTrait(
        help="The game on the table. Play on it, or assign another."
    )
    position = traitlets.Instance(Position, read_only=True, help="Observe it to hear each move.")
    autoplay = traitlets.Bool(help="After each move on the board, send safe cards home.")
    light = traitlets.Bool(help="Show whether the position can be won.")
    four_colours = traitlets.Bool(help="Give each suit a colour of its own.")

    light_view: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(sync=True)
    view: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(sync=True)
    rulebook: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True).tag(sync=True)
    solver_progress = traitlets.Unicode(read_only=True).tag(sync=True)
    # An echo would double the traffic, and overwrite the queue of a second browser tab.
    commands: "traitlets.List[Any]" = traitlets.List().tag(sync=True, echo_update=False)

    # While a message from the browser is being handled: what to tell the player.
    _complaints: list[str] | None = None
    _coach: Coach | None = None

    def __init__(
        self,
        game: Rules | str | Position | Game | Solution = "forty_devils",
        number: int | None = None,
        *,
        autosave: FilePath | None = None,
        **kwargs: Any,
    ) -> None:
        first = _as_game(game, number)
        if self._coach and autosave is not None:
            raise InputError("A lesson's board has no autosave. Its game can be saved.")
        is_random = number is None and isinstance(game, Rules | str)
        request = repr(first.start.rules) + ("" if is_random else str(first.start))
        request += "".join(f" {node.parent}:{node.move}" for node in first._nodes[1:])
        self._autosave = None if autosave is None else Autosave(autosave, request)
        self._table = self._autosave.resume(first) if self._autosave else Table(first, self._coach)
        self._light = Light(lambda shown: self.set_trait("light_view", shown))
        first = self._table.game
        kwargs = self._table.options | kwargs
        self._acknowledged: dict[str, int] = {}
        self._stop_listening = first._listen(self._on_change)
        self.game = first
        self._on_change()
        super().__init__(**kwargs)

    def close(self) -> None:
        """Close the widget. Its game lives on."""
        if hasattr(self, "_stop_listening"):  # also called on a widget that was refused
            self._stop_listening()
            self._light.turn_off()
            if self._table.job:
                self._table.job.cancel()
            super().close()

    def __repr__(self) -> str:
        return f"<Solitaire: {repr(self.game)[1:-1]}>"

    def _still(self) -> str:
        """What stands for the board where no widget can show."""
        return self.game.position._repr_html_()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": self._still()}, metadata

    @traitlets.observe("game")
    def _on_new_game(self, change: traitlets.Bunch) -> None:
        with CHANGE_LOCK:
            if change.new is not self._table.game:
                self._stop_listening()
                self._table.bring_out(change.new)
                self._stop_listening = change.new._listen(self._on_change)
                self._on_change()
            self.set_trait("rulebook", rulebook(change.new.start))

    @traitlets.observe(*OPTIONS)
    def _on_option(self, change: traitlets.Bunch) -> None:
        with CHANGE_LOCK:
            self._table.options[change.name] = change.new
            self._on_change()

    def _on_change(self) -> None:
        self._table.tally.note(self.game)
        if self._complaints is None:
            self._publish()
        self.set_trait("position", self.game.position)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a message from the browser, and answer all its commands with one view."""
        with CHANGE_LOCK:
            complaints: list[str] = []
            self._complaints = complaints
            try:
                super().set_state(sync_data)
            finally:
                self._complaints = None
                self._publish(complaints[0] if complaints else None)

    def notify_change(self, change: traitlets.Bunch) -> None:
        """Keep an observer that fails from stopping play, or from showing only in the log."""
        try:
            super().notify_change(change)
        except Exception as error:
            self._complain(error)

    @traitlets.observe("commands")
    def _on_commands(self, change: traitlets.Bunch) -> None:
        for command in change.new:
            try:
                if self._acknowledge(command) and (
                    other := obey(self._table, command, self._start_job)
                ):
                    self.game = other
                for name in OPTIONS:
                    setattr(self, name, self._table.options[name])
            except Exception as error:
                self._complain(error)

    def _start_job(self, job: SolverJob) -> None:
        def report(text: str) -> None:
            self.set_trait("solver_progress", text)

        def on_end() -> None:
            if isinstance(job, DealJob) and job.dealt:
                self.game = job.dealt
            if self._complaints is None:
                self._publish(job.failure)
            elif job.failure:  # with no threads, the job ends while its command is being obeyed
                self._complaints.append(job.failure)

        report(job.label)
        job.start(report, on_end)

    def _acknowledge(self, command: object) -> bool:
        """False for a command that was seen before."""
        match command:
            case {"client": str(client), "seq": int(seq)}:
                last = self._acknowledged.get(client, 0)
                self._acknowledged[client] = max(seq, last)
                return seq > last
        raise InputError(f"Ignored a command with no sender: {quoted(command)}.")

    def _complain(self, error: Exception) -> None:
        """Tell whoever caused the error: the player on the board, or else the caller."""
        if self._complaints is None:
            raise error
        if isinstance(error, InputError):
            self._complaints.append(str(error))
        else:
            self.log.error("Python failed to handle a click", exc_info=error)
            self._complaints.append(f"Python raised {type(error).__name__}: {error}")

    def _publish(self, message: str | None = None) -> None:
        """Send the view, and only then do what can wait."""
        answer = {
            "acknowledged": dict(self._acknowledged),
            "message": message,
            "trouble": self._autosave and self._autosave.trouble,
        }
        self.set_trait("view", self._table.next_view() | answer)
        self._light.follow(self._table)
        if self._autosave:
            self._autosave.save(self._table, on_trouble=lambda: self._publish(message))


def _as_game(game: Rules | str | Position | Game | Solution, number: int | None) -> Game:
    if not isinstance(game, Position | Game | Solution):
        return Game(deal(game, random_number() if number is None else number))
    if number is not None:
        raise InputError(f"A {type(game).__name__} has its cards already: give no deal number.")
    if isinstance(game, Solution):
        solved = Game(game.position)
        attach(solved, solved._cursor, game)
        return solved
    return game if isinstance(game, Game) else Game(game)
