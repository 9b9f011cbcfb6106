import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from devils_widget.solver import runtime

from .inline import survey


@pytest.fixture(scope="package")
def plain():
    return survey()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "survey.jsonl"


@pytest.fixture
def browser(monkeypatch):
    """As in Pyodide: no thread, no process, and none of the packages that need them."""

    def refuse(*arguments, **options):
        raise RuntimeError("A browser cannot start that.")

    # The solver alone still runs as on this machine.
    runtime.prepare()
    monkeypatch.setattr(runtime, "sys", SimpleNamespace(platform=sys.platform))
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    for name in "loky", "filelock":
        monkeypatch.setitem(sys.modules, name, None)
