"""Turns a table into views, and sends as many of them as the throttle admits."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..base.steps import Steps, run_in_background
from ..base.turns import turn
from ..history.shown.deal import game_view
from .protocol import LightView, Status, View
from .rows import Batch, RowFeed
from .state import Table
from .throttle import INTERVAL, Throttle
from .verdicts import VERDICTS
from .view import blockage_view, board_view

THREAD_NAME = "devils-widget views"


@dataclass(frozen=True)
class Scene:
    """A table at one moment. Its view takes time to make, so that is done outside any turn."""

    serial: int
    game_id: int
    status: Status
    light: LightView
    progress: str
    is_unsettled: bool
    feed: RowFeed
    batch: Batch

    @classmethod
    def of(cls, table: Table, feed: RowFeed, *, is_heard: bool, is_crowded: bool) -> "Scene":
        return cls(
            table.serial,
            table.game_id,
            table.status(),
            table.light_view(),
            table.helper.progress(),
            table.helper.is_busy or bool(table.guest and table.guest.is_busy) or is_crowded,
            feed,
            feed.next_batch(is_heard),
        )


def _view_of(table: Table, scene: Scene) -> View:
    node, coach, trace = scene.batch.cursor, table.coach, table.trace
    why = None if coach else VERDICTS.why_at(node.position)
    marked = why.cards if why else table.helper.marked_cards()
    return View(
        **scene.status,
        game=game_view(scene.feed.game.start, scene.game_id),
        board=board_view(node.position, scene.feed.card_ids, assists=not coach),
        blockage=blockage_view(node.position, marked, scene.feed.card_ids) if marked else None,
        spot=trace.spot(node) if trace and trace.start == scene.feed.game.start else None,
        history=scene.feed.view(scene.batch),
        lesson=coach.panel(node).view(node.position) if coach else None,
        unsettled=scene.is_unsettled,
    )


class Publisher:
    """A burst of changes gives a few views, in order, and the last one always goes.

    Some hosts lose what a background thread sends. So a thread never leaves its view to another,
    and ``send`` is told when the last one is in doubt.
    """

    def __init__(self, table: Table, send: Callable[[Scene, View, bool], None]) -> None:
        self._table, self._send = table, send
        self._feed = RowFeed(table.game)
        self._is_heard = self._is_waiting = self._is_closed = False
        self._serial_sent, self._sender = -1, 0
        self._throttle = Throttle()

    def hear_browser(self, *, wants_all_rows: bool) -> None:
        self._is_heard = True
        if wants_all_rows:
            self._feed = RowFeed(self._table.game)

    def close(self) -> None:
        self._is_closed = True

    def publish(self, *, at_once: bool = False) -> None:
        """Call it outside any turn."""
        with turn():
            if at_once and self._throttle.is_crowded:
                self._throttle.admit_answer()
            elif (self._table.serial, threading.get_ident()) == (self._serial_sent, self._sender):
                return
            may_send = self._throttle.admits(time.monotonic(), is_behind=self._is_waiting)
            must_wait = not (may_send or self._is_waiting)
            self._is_waiting |= must_wait
        if may_send:
            self._send_view()
        elif must_wait:
            run_in_background(self._catch_up(), THREAD_NAME, INTERVAL)

    def _catch_up(self) -> Steps[None]:
        """Look again and again, until no change is left unsent."""
        with turn():
            self._is_waiting = self._table.serial != self._serial_sent and not self._is_closed
            if not self._is_waiting:
                return
        yield None
        try:
            self.publish()
        except Exception:  # the next change tries again
            self._is_waiting = False
            raise
        run_in_background(self._catch_up(), THREAD_NAME, INTERVAL)

    def _send_view(self) -> None:
        table, sender, began = self._table, threading.get_ident(), time.monotonic()
        with turn():
            if self._feed.game is not table.game:
                self._feed = RowFeed(table.game)
            is_crowded = self._throttle.is_crowded
            scene = Scene.of(table, self._feed, is_heard=self._is_heard, is_crowded=is_crowded)
        view = _view_of(table, scene)
        with turn():
            if scene.serial >= self._serial_sent and not self._is_closed:
                is_in_doubt = sender != self._sender
                self._serial_sent, self._sender = scene.serial, sender
                scene.feed.note_sent(scene.batch)
                table.parcels = [each for each in table.parcels if each not in view["parcels"]]
                self._send(scene, view, is_in_doubt)
            self._throttle.rest(began, time.monotonic())
