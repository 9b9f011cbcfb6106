"""Small surveys that run on the spot, and players for arenas."""

import os
import time
from concurrent.futures import Executor, Future

import devils_widget as dw

GAME, DEALS, NODES = "canfield", range(1, 41), 2_000


class Inline(Executor):
    """Solves on the spot, and notes what it was asked. It can be interrupted."""

    def __init__(self, interrupt_after=None):
        self.asked, self.limit = [], interrupt_after

    def submit(self, function, rules, numbers, *rest):
        if self.limit is not None and len(self.asked) >= self.limit:
            raise KeyboardInterrupt
        self.asked += numbers
        future = Future()
        future.set_result(function(rules, numbers, *rest))
        return future


def as_in_a_notebook(source):
    """The function ``f``, which no other process can import."""
    exec(source, names := {"__name__": "__main__", "dw": dw, "os": os, "time": time})
    return names["f"]


def survey(numbers=DEALS, rules=GAME, **options):
    return dw.survey(rules, numbers, **{"nodes": NODES, "executor": Inline()} | options)
