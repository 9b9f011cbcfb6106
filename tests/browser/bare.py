"""The real front end on a bare page, wired to widgets in the test's own process."""

import json
import threading
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from websockets import ConnectionClosed
from websockets.sync.server import serve

from devils_widget.base.turns import turn

from .board import Board

PAGE = Path(__file__).with_name("bare.html")


@contextmanager
def open_kernel():
    kernel = Kernel()
    options = {"process_request": _serve_page, "max_size": None, "compression": None}
    with serve(kernel.talk, "127.0.0.1", 0, **options) as server:
        kernel.address = f"http://127.0.0.1:{server.socket.getsockname()[1]}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield kernel


def _serve_page(connection, request):
    if request.path == "/kernel":
        return None
    response = connection.respond(200, PAGE.read_text(encoding="utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html"
    return response


class Kernel:
    """Serves the page, and handles its messages one at a time, on a thread."""

    def __init__(self):
        self.widgets = []
        self.busy = threading.Lock()
        """Hold it to stand for a cell that keeps the kernel from answering."""
        self.to_lose = {"commands": 0, "view": 0}
        """So many of the next messages of each kind go missing."""

    def offer(self, *widgets):
        """Close the last widgets. The page will have a view for each of these."""
        for widget in {*self.widgets} - {*widgets}:
            widget.close()
        self.widgets = widgets
        return self.address

    def talk(self, socket):
        widgets = {widget.model_id: widget for widget in self.widgets}
        comms = {name: widget.comm for name, widget in widgets.items()}
        with turn():
            for name, comm in comms.items():
                comm.send = partial(self._send, socket, name)
            states = {name: widget.get_state() for name, widget in widgets.items()}
            socket.send(json.dumps({"states": states, "views": [w.model_id for w in self.widgets]}))
        with suppress(ConnectionClosed):
            for text in socket:
                message = json.loads(text)
                with self.busy:
                    if "echo" in message:
                        socket.send(text)
                    elif not self._loses(message["data"]["content"]):
                        comms[message["id"]].handle_msg({"content": message, "buffers": []})

    def _send(self, socket, name, data, buffers):
        if not self._loses(data["state"]):
            with suppress(ConnectionClosed):
                socket.send(json.dumps({"id": name, "state": data["state"]}))

    def _loses(self, content):
        kinds = [kind for kind, count in self.to_lose.items() if count and kind in content]
        for kind in kinds:
            self.to_lose[kind] -= 1
        return bool(kinds)


class BareBoard(Board):
    def __init__(self, root, widget):
        super().__init__(root)
        self._widget = widget

    @property
    def widget(self):
        """The widget, once it has answered all that was done on the page."""
        self.page.evaluate("caughtUp()")
        return self._widget

    @property
    def game(self):
        return self.widget.game

    def unpainted(self):
        """For a long game. With no graphics card, painting is half the cost of a move."""
        self.root.evaluate("root => root.style.opacity = 0")
        return self


class Bare:
    """The page in Chromium."""

    def __init__(self, page, kernel):
        self.page, self.kernel = page, kernel

    def show(self, *widgets):
        """Load the page afresh with a view of each widget, and return the first board."""
        self.page.goto(self.kernel.offer(*widgets))
        return [self.board(index).wait() for index in reversed(range(len(widgets)))][-1]

    def board(self, index=0):
        return BareBoard(self.page.locator(".dw-root").nth(index), self.kernel.widgets[index])
