"""One browser and one JupyterLab serve all the tests. Only a test of a host needs the latter."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import devils_widget as dw

from ..positions import typed
from .bare import Bare, open_kernel
from .chromium import launch
from .lab import lab_server, open_notebook

STANDING_ALONE = "test_site", "test_start", "test_playing", "test_access"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a JupyterLab or a site go to one worker, so that each starts once."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            group = "site" if item.path.stem in STANDING_ALONE else "lab"
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def shared_kernel():
    with open_kernel() as kernel:
        yield kernel


@pytest.fixture
def kernel(shared_kernel):
    yield shared_kernel
    shared_kernel.offer()


@pytest.fixture(scope="package")
def shared_page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        yield context.new_page()


@pytest.fixture
def bare(shared_page, kernel):
    errors = []

    def note(error):
        errors.append(error.stack or error.message)

    shared_page.set_viewport_size({"width": 1200, "height": 1000})
    # Cards that glide keep a browser with no graphics card busy.
    shared_page.emulate_media(reduced_motion="reduce")
    shared_page.on("pageerror", note)
    yield Bare(shared_page, kernel)
    shared_page.remove_listener("pageerror", note)
    assert errors == []


@pytest.fixture
def table(bare):
    """Shows a typed position on the bare page, and gives its board."""
    return lambda text, rules="forty_devils": bare.show(dw.Solitaire(typed(rules, text)))


@pytest.fixture(scope="package")
def server():
    with lab_server() as started:
        yield started


@pytest.fixture(scope="package")
def shared_lab(browser, server):
    with browser.new_page(viewport={"width": 1400, "height": 1600}) as page:
        yield open_notebook(page, server)


@pytest.fixture
def lab(shared_lab):
    shared_lab.errors.clear()
    yield shared_lab
    # Widget code is loaded from a blob; JupyterLab's own errors are not ours.
    assert [error for error in shared_lab.errors if "blob:" in error] == []
