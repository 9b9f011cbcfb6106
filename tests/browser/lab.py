"""A real JupyterLab in Chromium, for the tests, the benchmarks and the pictures."""

import ast
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat
from playwright.sync_api import sync_playwright

from .board import Board
from .chromium import launch

PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
IS_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected"
        && !document.querySelector("#jupyterlab-splash");
}"""


class Server(NamedTuple):
    address: str
    token: str
    root: Path

    def add_notebook(self, name, *sources):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [*map(nbformat.v4.new_code_cell, sources)]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.root / name)

    def link(self, path):
        return f"{self.address}/{path}?token={self.token}"


@contextmanager
def lab_server():
    """A server with folders of its own, and an empty notebook. It serves Notebook and Voilà too."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "notebooks")
        root.mkdir()
        command = [sys.executable, "-m", "jupyterlab", "--allow-root", f"--notebook-dir={root}"]
        command.append("--JupyterNotebookApp.expose_app_in_browser=True")
        with serve(command, Path(folder)) as (address, token):
            server = Server(address, token, root)
            server.add_notebook("play.ipynb")
            yield server


def open_notebook(page, server, path="lab/tree/play.ipynb"):
    page.goto(server.link(path))
    lab = Lab(page)
    lab.wait_until_ready()
    return lab


@contextmanager
def open_lab(width=1400, height=1000, scale=1, notebook=None):
    """Start a server and a browser, and open a notebook: a given one, or an empty one."""
    with lab_server() as server, sync_playwright() as playwright, launch(playwright) as browser:
        if notebook is not None:
            nbformat.write(notebook, server.root / "play.ipynb")
        viewport = {"width": width, "height": height}
        yield open_notebook(browser.new_page(viewport=viewport, device_scale_factor=scale), server)


def serve(command, folder):
    """Run a command that starts JupyterLab."""
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        "--port={port}",
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return run_server([*command, *options], folder)


@contextmanager
def run_server(command, folder):
    """Fill in {port} and {token}, and yield the address and the token once the server answers."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    command = [str(w).replace("{port}", str(port)).replace("{token}", token) for w in command]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=_private_environment(folder), stdout=output, stderr=output
        )
    try:
        address = f"http://127.0.0.1:{port}"
        _wait_for_server(server, address, log)
        yield address, token
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _private_environment(folder):
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    settings = folder / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    return os.environ | {name: str(folder / name) for name in names}


def _wait_for_server(server, address, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 300
    while server.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{address}/api", timeout=5).close()
            return
        except urllib.error.HTTPError:
            return  # it answers, though it has no such page
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


class Lab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("dialog", lambda dialog: dialog.accept())

    def wait_until_ready(self):
        self.page.wait_for_function(IS_READY, timeout=120_000)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def show(self, *cells, boards=1):
        """Make the notebook hold just these cells, run them, and return the first board."""
        self.replace_cells(*cells)
        self.command("notebook:run-all-cells")
        for index in range(boards):
            self.board(index).wait()
        return self.board()

    def replace_cells(self, *cells):
        sources = [f"import devils_widget as dw\n{cells[0]}", *cells[1:]]
        self.page.evaluate(
            f"""sources => {{
                const model = {PANEL}.content.model.sharedModel;
                const old = model.cells.length;
                model.insertCells(old, sources.map(source => ({{cell_type: "code", source}})));
                model.deleteCellRange(0, old);
            }}""",
            sources,
        )
        self.page.wait_for_function("!document.querySelector('.dw-root')")

    def board(self, index=0):
        return Board(self.page.locator(".dw-root").nth(index))

    def cell_count(self):
        return self.page.evaluate(f"{PANEL}.content.model.cells.length")

    def start(self, code):
        """Have the kernel run code, without waiting for it to end."""
        self.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}); }}", code)

    def run(self, code="", value="None"):
        """Run code in the kernel; return the value of an expression, which must be a literal."""
        reply = self.page.evaluate(
            f"""async request => (await {KERNEL}.requestExecute(request).done).content""",
            {"code": code, "user_expressions": {"value": f"repr({value})"}},
        )
        assert reply["status"] == "ok", reply
        result = reply["user_expressions"]["value"]
        assert result["status"] == "ok", result
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def value(self, expression):
        return self.run(value=expression)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_until_ready()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {KERNEL}.restart(); }}")
        self.wait_until_ready()

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f"[data-jp-theme-name='JupyterLab {name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
