import gc
import json
import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from devils_widget.table.verdicts import VERDICTS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# With thousands of tests in memory, collecting as often as Python does is a large part of a run.
gc.set_threshold(20_000)

# A shell starts a background job with interrupts ignored, and some tests need them.
signal.signal(signal.SIGINT, signal.default_int_handler)

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def no_verdict_is_known():
    VERDICTS._known.clear()


@pytest.fixture(scope="session")
def shared():
    """Finds a file of reference data."""

    def find(name):
        if not (SHARED / name).exists():
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"the reference data ../shared/{name} is not beside this checkout")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def reference(shared):
    """Reads a file of games recorded from PySolFC."""

    def read(name):
        lines = shared(f"conformance/{name}").read_text().splitlines()
        assert lines
        return [json.loads(line) for line in lines]

    return read
