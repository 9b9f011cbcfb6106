import subprocess
import sys
import threading

import pytest

import devils_widget as dw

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

    dw.solve(dw.deal("canfield", 1), nodes=1)  # the solver is still this machine's
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    for name in "loky", "filelock":
        monkeypatch.setitem(sys.modules, name, None)
