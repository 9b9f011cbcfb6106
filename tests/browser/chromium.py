"""Finds a Chromium and starts it. Run as a module, it says whether that worked."""

import os
import shutil
import sys

from playwright.sync_api import Error, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


# A browser that asks no server of its own about the forms on a page.
ARGUMENTS = ["--disable-quic", "--disable-features=AutofillServerCommunication"]
# With no graphics card, painting by hand costs less than imitating one.
ARGUMENTS += ["--disable-gpu"]


def launch(playwright):
    found = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    chosen = os.environ.get("DW_CHROMIUM")
    failures = []
    for path in [chosen] if chosen else filter(None, found):
        try:
            return playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        except Error as error:
            failures.append(error.message.splitlines()[0])
    raise RuntimeError("No Chromium would start: " + "; ".join(failures))


if __name__ == "__main__":
    with sync_playwright() as playwright:
        try:
            print("Chromium", launch(playwright).version)
        except RuntimeError as error:
            sys.exit(str(error))
