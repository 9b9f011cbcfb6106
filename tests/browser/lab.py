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

import nbformat
from playwright.sync_api import sync_playwright

from .board import Board
from .chromium import launch

PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
WIDGET_MANAGER = "**/jupyterlab-manager/static/*.js*"
GIVE_UP = 'throw Error("widget model not found")'


@contextmanager
def open_lab(width=1400, height=1000, scale=1, notebook=None):
    """Start a server with folders of its own, and open a notebook: a given one, or an empty one."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder, "notebooks")
        root.mkdir()
        if notebook is None:
            kernel = {"name": "python3", "display_name": "Python 3"}
            notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        nbformat.write(notebook, root / "play.ipynb")
        command = [sys.executable, "-m", "jupyterlab", "--allow-root", f"--notebook-dir={root}"]
        with serve(command, Path(folder)) as (address, token):
            browser = launch(playwright)
            viewport = {"width": width, "height": height}
            page = browser.new_page(viewport=viewport, device_scale_factor=scale)
            page.goto(f"{address}/lab/tree/play.ipynb?token={token}")
            lab = Lab(page)
            lab.wait_until_ready()
            yield lab
            browser.close()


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


def _look_once_more(route):
    """Close a race in ipywidgets 8.1, which polls two seconds for a widget and then gives up.

    If the kernel's widgets are restored just before it gives up, it never looks again.
    """
    look = "if(this.has_model(arguments[0]))return this._models[arguments[0]];"
    response = route.fetch()
    route.fulfill(response=response, body=response.text().replace(GIVE_UP, look + GIVE_UP))


class Lab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("dialog", lambda dialog: dialog.accept())

    def wait_until_ready(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.status === "idle" && kernel.connectionStatus === "connected"
                    && !document.querySelector("#jupyterlab-splash");
            }""",
            timeout=120_000,
        )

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
        self.page.route(WIDGET_MANAGER, _look_once_more)
        self.page.reload()
        self.wait_until_ready()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {KERNEL}.restart(); }}")
        self.wait_until_ready()

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f"[data-jp-theme-name='JupyterLab {name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
