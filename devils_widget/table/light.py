"""The light that shows whether the position on the board can be won."""

from collections.abc import Callable
from typing import Any

from .jobs import LightJob
from .state import Table
from .verdicts import known_verdict


class Light:
    def __init__(self, show: Callable[[dict[str, Any]], None]) -> None:
        self._show = show
        self._job: LightJob | None = None

    def follow(self, table: Table) -> None:
        """Say what is known of the position at the cursor, and search if that is nothing."""
        game, node = table.game, table.game._cursor
        if not table.options["light"]:
            self.turn_off()
            return
        verdict = known_verdict(game, node)
        if self._job and (self._job.node is not node or verdict != "unknown"):
            self.turn_off()
        if verdict == "unknown" and self._job is None:
            self._job = LightJob(game)
            self._job.start(lambda text: None, lambda: self.follow(table))
        job = self._job
        state = "searching" if job and job.is_running else node.verdict
        failure = job and job.failure
        self._show({"game": table.game_id, "node": node.index, "state": state, "failure": failure})

    def turn_off(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
