"""A static host for a built site, and a Chromium that can reach nothing else."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def visit(browser, folder, **options):
    """Yield a page on the site, which is under a sub-path, and a list of the requests refused.

    The server is also the page's proxy, so it gets every request, those of workers too.
    """
    refused = []

    class Host(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def parse_request(self):
            if not super().parse_request():
                return False
            if not self.path.startswith(address):
                if self.path != f"{origin}/favicon.ico":  # the browser's own guess
                    refused.append(self.path)
                self.send_error(403)
                return False
            self.path = "/" + self.path.removeprefix(address)
            return True

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        origin = f"http://127.0.0.1:{server.server_port}"
        address = f"{origin}/maths/circle/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with browser.new_context(proxy={"server": origin}, **options) as context:
                page = context.new_page()
                page.goto(address)
                yield page, refused
        finally:
            server.shutdown()
