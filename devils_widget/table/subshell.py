"""Lets a board hear clicks while a cell runs, in a kernel that routes messages to subshells.

ipykernel has no public way to ask for this. Where its internals differ, a click waits for the cell.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython


class _Subshell:
    def __init__(self, shell: Any) -> None:
        self._id: str | None = None
        self._is_cell_running = True
        channel = shell.kernel.shell_channel_thread
        self._manager = channel.manager
        channel.io_loop.add_callback(self._start)
        shell.events.register("pre_run_cell", lambda _: self._note_cell(is_running=True))
        shell.events.register("post_run_cell", lambda _: self._note_cell(is_running=False))

    def route(self, data: Any, default: str | None) -> str | None:
        """Observers stay on the main thread, None, unless a cell has it."""
        match data:
            case {"content": {"commands": _}} if self._is_cell_running:
                return self._id if self._id in self._manager.list_subshell() else None
        return None

    async def _start(self) -> None:
        created = self._manager._create_subshell()  # noqa: SLF001
        # A subshell that seems busy does not report on each click, which would tell the browser
        # and the server that the kernel is idle.
        await self._manager.get_subshell_asyncio_lock(created).acquire()
        self._id = created

    def _note_cell(self, *, is_running: bool) -> None:
        if threading.current_thread() is threading.main_thread():
            self._is_cell_running = is_running


@cache
def _subshell() -> _Subshell | None:
    shell: Any = get_ipython()
    try:
        return _Subshell(shell)
    except AttributeError:
        return None


def hear_during_cells(comm: Any, handle: Callable[[Any], None]) -> None:
    """``handle`` is the comm's callback."""
    if not hasattr(comm, "_reply_subshell_for") or (subshell := _subshell()) is None:
        return
    with_events = comm.handle_msg

    def handle_msg(message: Any) -> None:
        # IPython's events would have matplotlib close the figure that the cell is drawing.
        is_main = threading.current_thread() is threading.main_thread()
        (with_events if is_main else handle)(message)

    comm._reply_subshell_for, comm.handle_msg = subshell.route, handle_msg  # noqa: SLF001
