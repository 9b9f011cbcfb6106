import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

CONFORMANCE = Path(__file__).parents[2] / "shared" / "conformance"


@pytest.fixture(scope="session")
def reference():
    """Reads a file of games recorded from PySolFC."""

    def read(name):
        path = CONFORMANCE / name
        if not path.exists():
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"the reference data ../shared/conformance/{name} is not beside this checkout")
        records = [json.loads(line) for line in path.read_text().splitlines()]
        assert records
        return records

    return read
