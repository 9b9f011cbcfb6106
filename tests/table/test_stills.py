"""The picture that a saved notebook keeps of each board."""

import subprocess
import sys

import pytest

# As in ipywidgets 7, where a widget displays itself and has no bundle.
VERSION_7 = """
bundle_of = ipywidgets.Widget._repr_mimebundle_
del ipywidgets.Widget._repr_mimebundle_
ipywidgets.Widget._ipython_display_ = lambda self: display(bundle_of(self), raw=True)
"""
SCRIPT = """
import ipywidgets
from IPython import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
InteractiveShell.instance()
{version}
import devils_widget as dw
board, label = dw.Solitaire(), ipywidgets.Label()
with capture_output() as shown:
    display(board, ipywidgets.HBox([label, board]), ipywidgets.HBox([label]))
for each in shown.outputs:
    print("picture" if "<img" in each.data.get("text/html", "") else "widget")
"""


@pytest.mark.slow
@pytest.mark.parametrize("version", [VERSION_7, ""], ids=["ipywidgets 7", "ipywidgets 8"])
def test_a_picture_comes_before_each_widget_that_holds_a_board(version, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shown = subprocess.check_output([sys.executable, "-c", SCRIPT.format(version=version)])
    assert shown.split() == b"picture widget picture widget widget".split()
