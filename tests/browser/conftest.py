import pytest

from .lab import open_lab


@pytest.fixture(scope="package")
def shared_lab():
    with open_lab(height=1600) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    shared_lab.errors.clear()
    yield shared_lab
    # Widget code is loaded from a blob; JupyterLab's own errors are not ours.
    assert [error for error in shared_lab.errors if "blob:" in error] == []


@pytest.fixture
def table(lab):
    """Shows a typed position as the widget `w`, and gives its board."""

    def show(text, rules="forty_devils"):
        lines = text.replace("|", "\n") + ("" if "rest" in text else "\nstock: rest")
        return lab.show(f"w = dw.Solitaire(dw.Position.parse({rules!r}, {lines!r}))\nw")

    return show
