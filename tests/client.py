"""The browser's part, played by hand."""

import threading


class Client:
    def __init__(self, widget, name="tab"):
        self.widget, self.name, self.seq = widget, name, 0

    def send(self, *actions):
        commands = []
        for action in actions:
            self.seq += 1
            commands.append({"client": self.name, "seq": self.seq} | action)
        self.widget.receive(commands)
        assert self.widget.view["acknowledged"][self.name] == self.seq
        return self.widget.view["message"]


STOCK = {"do": "stock"}


def move(notation, node=0, via=(), game=0):
    return {"do": "move", "move": notation, "on": {"game": game, "node": node, "via": [*via]}}


def settle():
    """Wait for every search, and for the views and saves that were put off."""
    while ours := [each for each in threading.enumerate() if each.name.startswith("devils-widget")]:
        ours[0].join()
