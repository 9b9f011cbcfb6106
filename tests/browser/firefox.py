"""Finds Firefox and its driver, and starts them."""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver

# Where run.py puts a driver, if there is none on the PATH.
OWN_DRIVER = Path(sys.prefix, "geckodriver", "bin")


def launch():
    """Raises FileNotFoundError if either is missing. Selenium is never left to download them."""
    browser = os.environ.get("DW_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver") or shutil.which("geckodriver", path=OWN_DRIVER)
    if not (browser and driver):
        raise FileNotFoundError(f"{'geckodriver' if browser else 'Firefox'} is not installed.")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    for argument in ("--headless", "--width=1400", "--height=1200"):
        options.add_argument(argument)
    return webdriver.Firefox(options, webdriver.FirefoxService(executable_path=driver))
