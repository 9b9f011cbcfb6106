import threading

import nbclient
import nbformat
import pytest
from tqdm import tqdm

from devils_widget.base.progress import ProgressBar


def test_a_terminal_shows_a_bar_and_ends_on_the_last_words(capsys):
    with ProgressBar(True, 4) as bar:
        bar.show(2, "half {way}")
        bar.show(9, "done")
    first, *_, last = capsys.readouterr().err.strip().split("\r")
    assert first.startswith("half {way} |")
    assert last == "done"


def test_a_bar_that_is_unwanted_or_never_moved_shows_nothing(capsys):
    with ProgressBar(False) as unwanted, ProgressBar(True):
        unwanted.show(1, "done")
    assert capsys.readouterr() == ("", "")


def test_a_bar_needs_no_thread(monkeypatch, recwarn):
    monkeypatch.setattr(tqdm, "monitor", None)
    monkeypatch.delattr(threading.Thread, "start")
    with ProgressBar(True) as bar:
        bar.show(1, "done")
    assert not recwarn


@pytest.mark.slow
def test_a_notebook_shows_a_widget_and_keeps_only_the_last_words():
    code = """from devils_widget.base.progress import ProgressBar
with ProgressBar(True, 10**20) as bar:
    bar.show(0, "begun")
    bar.show(10**20, "done")"""
    shown = []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            if message["msg_type"] == "display_data":
                shown.extend(message["content"]["data"])
            return super().process_message(message, *rest)

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    Client(notebook).execute()
    assert "application/vnd.jupyter.widget-view+json" in shown
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{"text/plain": "done"}]
