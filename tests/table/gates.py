"""Real searches, which wait until a test lets them run."""

import threading

from devils_widget.table import searches

from ..client import settle


class Gate(threading.Event):
    def __init__(self):
        super().__init__()
        self.has_begun = threading.Event()
        self.begun = []

    def let_it_finish(self):
        self.set()
        settle()


def gated(monkeypatch, name):
    gate, real = Gate(), getattr(searches, name)

    def steps(subject, *given, **options):
        gate.begun.append(subject)
        gate.has_begun.set()
        while not gate.wait(0.01):
            yield None
        return (yield from real(subject, *given, **options))

    monkeypatch.setattr(searches, name, steps)
    return gate
