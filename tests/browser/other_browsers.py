"""Firefox and WebKit, through WebDriver. Selenium is never left to download anything."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

# Where run.py puts a driver, if there is none on the PATH.
OWN_DRIVER = Path(sys.prefix, "geckodriver", "bin")
NAMES = ("firefox", "webkit")


def started(name, proxy=None):
    """A context manager that gives the driver. If the browser is missing, the test is skipped."""
    return {"firefox": _firefox, "webkit": _webkit}[name](proxy)


def _firefox(proxy):
    options = webdriver.FirefoxOptions()
    if proxy:
        options.accept_insecure_certs = True
        manual = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
        options.set_capability("proxy", manual)
    options.binary_location = os.environ.get("DW_FIREFOX") or _found("firefox-esr", "firefox")
    for argument in ("--headless", "--width=1400", "--height=1200"):
        options.add_argument(argument)
    driver = _found("geckodriver", OWN_DRIVER / "geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(executable_path=driver))


@contextmanager
def _webkit(proxy):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    options, driver = webdriver.WebKitGTKOptions(), _found("WebKitWebDriver")
    environment = dict(os.environ)
    if proxy:  # given as a capability, it would be spoken to in TLS
        options.accept_insecure_certs = True
        environment |= dict.fromkeys(("http_proxy", "https_proxy"), f"http://{proxy}")
        environment["no_proxy"] = "127.0.0.1"  # the driver's line to the browser
    command = [_found("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            service = webdriver.WebKitGTKService(executable_path=driver, env=environment)
            with webdriver.WebKitGTK(options, service) as browser:
                browser.set_window_size(1400, 1200)
                yield browser
        finally:
            screen.terminate()


def _found(*programs):
    for path in filter(None, map(shutil.which, programs)):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"{programs[0]} is not installed. See docs/architecture.md.")
