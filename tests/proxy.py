"""A reverse proxy that serves a site under a path, as a club's web server would."""

import contextlib
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.service import Service

_PER_CONNECTION = ("connection", "transfer-encoding", "content-length")


class Proxy(ThreadingHTTPServer):
    """While it `strips`, the site never sees its path. Requests beside the path are `strays`."""

    def __init__(self, path):
        super().__init__(("127.0.0.1", 0), _Forward)
        self.path, self.port, self.site_port = path, self.server_port, None
        self.strips, self.strays = False, []


class _Forward(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server
        if not f"{self.path}/".startswith(f"{proxy.path}/"):
            proxy.strays.append(self.path)
            self.send_error(404)
            return
        path = (self.path.removeprefix(proxy.path) or "/") if proxy.strips else self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        link = HTTPConnection("127.0.0.1", proxy.site_port, timeout=60)
        # A browser hangs up on its long poll when it leaves the page.
        with contextlib.closing(link), contextlib.suppress(ConnectionError):
            link.request(self.command, path, body, dict(self.headers))
            answer = link.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in _PER_CONNECTION:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_GET = do_POST = do_PATCH = forward  # noqa: N815

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def site_under(path, home, host="127.0.0.1", **settings):
    """A running service whose `address` is its `proxy`'s, with a path."""
    with Proxy(path) as proxy:
        address = f"http://{host}:{proxy.port}{path}"
        with Service(home, is_migrated=True, SPYHOP_URL=address, **settings) as site:
            site.address, site.proxy, proxy.site_port = address, proxy, site.port
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            site.callback(proxy.shutdown)
            yield site.start()
