"""A static host for a built site, which is also the proxy of a browser that can reach nothing else.

So it gets every request, those of workers too. It answers to a name and not to 127.0.0.1, which a
browser would trust even over plain HTTP.
"""

import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import trustme

NAME, PATH = "school.test", "/maths/circle/"


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.refused = folder, []
        self.proxy = f"127.0.0.1:{self.server_port}"
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert(NAME).configure_cert(self.tls)

    def link(self, scheme, notebook=None):
        return f"{scheme}://{NAME}{PATH}" + (
            f"notebooks/index.html?path={notebook}" if notebook else ""
        )


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, request, address, host):
        with suppress(ConnectionError, ssl.SSLError):  # a tab was closed
            super().__init__(request, address, host, directory=host.folder)

    def parse_request(self):
        if not super().parse_request():
            return False
        path = self.path.removeprefix(f"http://{NAME}")
        if path == f"{NAME}:443" or path.startswith(PATH):
            self.path = "/" + path.removeprefix(PATH)
            return True
        if not path.startswith("/"):
            self.server.refused.append(path)
        self.send_error(403)
        return False

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as secure:
            _Handler(secure, self.client_address, self.server)
        self.close_connection = True

    def log_message(self, *_):
        pass
