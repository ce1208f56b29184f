"""build/site on a plain file server, in a sub-folder."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[4]
SITE = ROOT / "build/site"
FOLDER = "some/cards"


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return super().guess_type(path if self.server.knows_wasm else path.removesuffix(".wasm"))

    def end_headers(self):
        if self.server.lasts:
            self.send_header("Cache-Control", "max-age=31536000")
        super().end_headers()

    def log_request(self, code, size=None):
        self.server.log.append((self.path, code))

    def log_error(self, *words):
        pass


@contextmanager
def hosting(root):
    """The server has the `url` of the site, the `folder` of its copy, and a `log`."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=root))
    server.url, server.log = f"http://127.0.0.1:{server.server_port}/{FOLDER}/", []
    server.knows_wasm = False  # Not every host does.
    server.lasts = False  # Whether browsers are told to keep each answer for a year.
    server.folder = shutil.copytree(SITE, root / FOLDER)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        yield server
    finally:
        go_down(server)


def go_down(server):
    server.shutdown()
    server.server_close()


def send(page, route, body):
    """Asks as the page does."""
    return page.evaluate(
        """async ([route, body]) =>
            (await import(new URL("js/host.js", document.baseURI))).send(route, body)""",
        [route, body],
    )
