"""What a build refuses. tests/browser/test_site.py uses a site that was built."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

import devils_widget as dw
from devils_widget.site.build import build_site
from devils_widget.site.front_page import front_page


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    nbformat.write(new_notebook(), folder / "a.ipynb")
    return folder


def test_no_file_of_the_users_is_replaced(source, tmp_path):
    with pytest.raises(dw.InputError, match="holds other files"):
        build_site(source, tmp_path)
    (tmp_path / ".devils-widget-site").touch()
    with pytest.raises(dw.InputError, match="must be outside it"):
        build_site(source, tmp_path)
    assert (source / "a.ipynb").exists()


def test_what_is_missing_is_named(source, tmp_path, monkeypatch):
    target = tmp_path / "site"
    with pytest.raises(dw.InputError, match="There is no notebook in"):
        build_site(tmp_path, target)
    with pytest.raises(dw.InputError, match=r"it has no pyodide\.mjs"):
        build_site(source, target, pyodide=source)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(dw.InputError, match="Install Node"):
        build_site(source, target)
    (source / "b.ipynb").write_text("Notes")
    with pytest.raises(dw.InputError, match=r"b\.ipynb is not a notebook"):
        build_site(source, target)
    assert not target.exists()


def test_titles_and_file_names_stay_text():
    titled = new_notebook(cells=[new_markdown_cell("# <b> & co")])
    page = front_page("", {'a "1" & 2.ipynb': titled, "bare.ipynb": new_notebook()})
    assert 'path=a%20%221%22%20%26%202.ipynb">&lt;b&gt; &amp; co</a>' in page
    assert ">bare.ipynb</a>" in page
