"""The package's shape, and its documentation."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import devils_widget as dw

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "devils_widget"


def test_the_engine_loads_no_other_library():
    heavy = "{'anywidget', 'ipywidgets', 'traitlets', 'wasmtime', 'tqdm', 'filelock', 'loky'}"
    code = f"import sys, devils_widget; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_bundle_is_at_most_160_kb():
    assert 0 < sum(path.stat().st_size for path in (PACKAGE / "static").glob("widget.*")) <= 160_000


def test_every_public_name_is_documented():
    api = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in dw.__all__ if not re.search(rf"\b{name}\b", api)] == []


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    page.name: blocks
    for page in PAGES
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
}


@pytest.mark.slow
@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in EXAMPLES[page]:
        exec(block, names)
    assert names["dw"] is dw


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
