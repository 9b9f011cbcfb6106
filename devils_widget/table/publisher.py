"""Turns a table into views, and sends few of them: Jupyter drops messages past 1,000 a second."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..base.turns import turn
from .jobs import in_background
from .protocol import LightView, Status, View
from .rows import Batch, RowFeed
from .state import Table
from .verdicts import VERDICTS
from .view import blockage_view, board_view, game_view

THREAD_NAME = "devils-widget views"
_BURST, _VIEWS_A_SECOND = 12, 20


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
            table.helper.is_busy or is_crowded,
            feed,
            feed.next_batch(is_heard),
        )


def view_of(table: Table, scene: Scene) -> View:
    node, coach, trace = scene.batch.cursor, table.coach, table.trace
    why = None if coach else VERDICTS.why_at(node.position)
    return View(
        **scene.status,
        game=game_view(scene.feed.game.start, scene.game_id),
        board=board_view(node.position, scene.feed.card_ids, assists=not coach),
        blockage=blockage_view(node.position, why, scene.feed.card_ids) if why else None,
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
        self._allowance, self._allowed_at = float(_BURST), time.monotonic()

    def hear_browser(self, *, wants_all_rows: bool) -> None:
        self._is_heard = True
        if wants_all_rows:
            self._feed = RowFeed(self._table.game)

    def close(self) -> None:
        self._is_closed = True

    def publish(self, *, at_once: bool = False) -> None:
        """Call it outside any turn."""
        table, sender = self._table, threading.get_ident()
        with turn():
            is_sent = (table.serial, sender) == (self._serial_sent, self._sender)
            if is_sent or not (self._may_send() or at_once):
                return
            if self._feed.game is not table.game:
                self._feed = RowFeed(table.game)
            self._allowance = max(self._allowance - 1, 0)
            is_crowded = self._allowance < 1
            scene = Scene.of(table, self._feed, is_heard=self._is_heard, is_crowded=is_crowded)
        view = view_of(table, scene)
        with turn():
            if scene.serial >= self._serial_sent and not self._is_closed:
                is_in_doubt = sender != self._sender
                self._serial_sent, self._sender = scene.serial, sender
                self._allowed_at = time.monotonic()  # or slow views would fill all the time
                scene.feed.note_sent(scene.batch)
                table.parcels = [each for each in table.parcels if each not in view["parcels"]]
                self._send(scene, view, is_in_doubt)

    def _may_send(self) -> bool:
        """If not, a view is sent a little later."""
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._allowed_at) * _VIEWS_A_SECOND, _BURST)
        self._allowed_at = now
        if self._allowance >= 1:
            return True
        self._is_waiting = self._is_waiting or in_background(self._publish_later, THREAD_NAME)
        return not self._is_waiting

    def _publish_later(self) -> None:
        time.sleep(1 / _VIEWS_A_SECOND)
        with turn():
            self._is_waiting = False
        self.publish()
