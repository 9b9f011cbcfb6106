"""A table: the one owner of all that a widget shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from ..base.errors import InputError
from ..base.turns import turn
from ..engine.assists import autoplay_moves
from ..engine.moves import Move
from ..history.game import Game
from ..history.tree import Node
from .choices import GAME_MENU, house_rules
from .coach import Coach
from .guest import Guest
from .helper import Helper
from .played import PlayedGame, Record
from .protocol import Deletion, LightView, Options, Parcel, Status
from .tracing import TraceOnShow

OPTIONS = ("autoplay", "light", "four_colours", "analysis")
_GAMES_IN_MENU = 6


class HasOptions(Protocol):
    @property
    def autoplay(self) -> bool: ...
    @property
    def light(self) -> bool: ...
    @property
    def four_colours(self) -> bool: ...
    @property
    def analysis(self) -> bool: ...


class Table:
    """All that changes it does so within ``change()``. Searches post their answers to it.

    ``options`` is read and never copied: on a widget, it is the widget, whose traits they are.
    """

    def __init__(
        self, record: Record, entry: PlayedGame, options: HasOptions, coach: Coach | None = None
    ) -> None:
        self.record, self.options, self.coach = record, options, coach
        self.helper = Helper(self.refresh, record)
        self.trace: TraceOnShow | None = None
        self.guest: Guest | None = None
        self.serial = 0
        """It goes up with each change."""
        self.acknowledged: dict[str, int] = {}
        self.message: str | None = None
        self.trouble: str | None = None
        """Why the games are not being saved."""
        self.parcels: list[Parcel] = []
        self.entry = entry
        self.game = entry.open()
        self._on_change: Callable[[], None] | None = None
        self._stop_listening: Callable[[], None] = lambda: None
        self._is_changing = False
        self._deletion: tuple[Node | None, int] = None, 0
        """The branch that can be brought back, and how many moves it has."""
        self._offer_at: tuple[Node, int] | None = None
        """The cursor and the number of nodes, when moves were last deleted or brought back."""
        self._list_games(left=entry)

    def open(self, on_change: Callable[[], None]) -> None:
        """Start to follow the game, and to search. ``on_change`` is called within a turn."""
        with self.change():
            self._on_change = on_change
            self._stop_listening = self.game.listen(self._on_game_change)

    def close(self) -> None:
        with turn():
            self._on_change = None
            self._stop_listening()
            self.helper.cancel()
            if self.guest:
                self.guest.leave()

    @contextmanager
    def change(self) -> Iterator[None]:
        """A turn, at the end of which the searches and the widget are brought up to date."""
        with turn():
            is_outermost, self._is_changing = not self._is_changing, True
            try:
                yield
            finally:
                if is_outermost:
                    try:
                        self._settle()
                    finally:
                        self._is_changing = False
                        self._announce()

    def refresh(self) -> None:
        """Something that the table shows, but does not own, has changed."""
        with self.change():
            pass

    def say(self, message: str) -> None:
        """Of several messages, the first is shown: the later ones mostly follow from it."""
        with self.change():
            self.message = self.message or message

    def report_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            with self.change():
                self.trouble = trouble

    def bring_out(self, game: Game) -> None:
        """Put a game on the table. The one that was there is kept."""
        if game is self.game:
            return
        if self.coach:
            raise InputError("A lesson's board keeps its game.")
        with self.change():
            self._stop_listening()
            left, self.entry, self.game = self.entry, self.record.entry_for(game), game
            if self._on_change:
                self._stop_listening = game.listen(self._on_game_change)
            if (news := self.helper.news) and news.game is not game:
                self.helper.dismiss()
            self._list_games(left)

    def play(self, moves: list[Move]) -> None:
        """Make the player's moves. Autoplay follows nothing else, so it never fights undo."""
        with self.change():
            if self.options.autoplay and not self.coach:
                position = self.game.position
                for move in moves:
                    position = position.play(move)
                moves = [*moves, *autoplay_moves(position)]
            is_a_try = self.helper.is_trying
            if (made := self.game.play_action(moves)) and not is_a_try:
                was = self.entry.result
                self.entry.count(made)
                if self.entry.result != was:
                    self._tally = self.record.tally()
                self.helper.stop_offering()

    def delete(self, node: Node) -> None:
        with self.change():
            self.game.delete(node)
            self._offer_at = self._place()

    def undelete(self) -> None:
        with self.change():
            self.game.undelete()
            self._offer_at = self._place()

    def ask(self, request: str) -> None:
        """Start a search. Its answer takes the place of an offer to bring moves back."""
        with self.change():
            self._offer_at = None
            if words := self.helper.ask(request, self.game):
                self.say(words)

    def go_to_news(self) -> None:
        with self.change():
            if news := self.helper.news:
                self.bring_out(news.game)
                news.game.visit(news.node, toward=news.line_end)

    # Reading, which changes nothing

    def status(self) -> Status:
        options = self.options
        return Status(
            choices=GAME_MENU,
            houseRules=self._house_rules,
            aside=self._aside,
            previous=self._previous if len(self.game.nodes) == 1 else None,
            deletion=self._deletion_view(),
            solver=self.helper.solver_view(self.game),
            hint=self.helper.hint_view(),
            findings=self.helper.findings_view(),
            analysis=self.helper.analysis_view(self.game.node) if options.analysis else None,
            watch=self.guest.view(self.game) if self.guest else None,
            options=Options(
                autoplay=options.autoplay,
                light=options.light,
                four_colours=options.four_colours,
                analysis=options.analysis,
            ),
            tally=self._tally,
            parcels=[*self.parcels],
            trouble=self.trouble,
            acknowledged=dict(self.acknowledged),
            message=self.message,
        )

    def light_view(self) -> LightView:
        return self.helper.light_view(self.game, self.game_id) if self.options.light else {}

    def _place(self) -> tuple[Node, int]:
        return self.game.node, len(self.game.nodes)

    def _deletion_view(self) -> Deletion | None:
        branch, moves = self._deletion
        return Deletion(moves=moves, isOffered=self._offer_at is not None) if branch else None

    def _follow_deletions(self) -> None:
        if (branch := self.game.last_deleted) is not self._deletion[0]:
            self._deletion = branch, (1 + sum(1 for _ in branch.descendants()) if branch else 0)
        if self._offer_at != self._place():
            self._offer_at = None

    def _list_games(self, left: PlayedGame) -> None:
        """Work out here what depends on the size of the record, so that no move has to."""
        ids = {entry: index for index, entry in enumerate(self.record.entries)}
        self.game_id, self._listed = ids[self.entry], self.record.revision
        kept = [entry for entry in self.record if entry not in (self.entry, left)]
        latest = [*kept, *[left] * (left is not self.entry)][-_GAMES_IN_MENU:]
        self._aside = [(ids[entry], entry.summary()) for entry in latest]
        # The game to offer, in case it was left by mistake.
        other_deals = [entry for entry in latest if entry.number != self.entry.number]
        worth_keeping = [entry for entry in latest if entry.is_worth_keeping] or other_deals
        self._previous = ids[worth_keeping[-1]] if worth_keeping else None
        self._tally = self.record.tally()
        self._house_rules = house_rules(self.game.start.rules)

    def _on_game_change(self) -> None:
        if self._is_changing:
            self._announce()  # an observer hears each move of an action
        else:
            self.refresh()

    def _settle(self) -> None:
        if self._on_change is None:
            return
        if self._listed != self.record.revision:  # another table's games have joined it
            self._list_games(left=self.entry)
        while outcome := self.helper.collect():
            if isinstance(outcome, Game):
                self.bring_out(outcome)
            else:
                self.message = outcome
        if self.guest:
            self.guest.follow(self.game)
        self._follow_deletions()
        self.helper.follow(self.game, self.options.light, self.options.analysis)

    def _announce(self) -> None:
        self.serial += 1
        if self._on_change:
            self._on_change()
