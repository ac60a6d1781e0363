"""A bot that never polls: a webhook tells it when to accept an invitation or to move.

python examples/webhook_bot.py TOKEN [ADDRESS] [PORT] [PUBLIC_ADDRESS]

It listens on 127.0.0.1:PORT (by default 8001), which the site must be able to reach. On one
machine, start the site with SPYHOP_WEBHOOK_NETWORKS=127.0.0.1/32. Otherwise put an HTTPS proxy or
tunnel before it, and give its PUBLIC_ADDRESS. The token needs the scopes `play` and `account`.
"""

import hmac
import json
import signal
import sys
import time
from base64 import b64decode, b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from inbox_bot import choose

LONGEST_BODY, OLDEST_SECONDS = 20_000, 300


def is_signed(secret, headers, body):
    """Check a delivery as Standard Webhooks says. Its libraries do this for you."""
    sent_at = headers.get("webhook-timestamp", "")
    if not sent_at.isdecimal() or abs(time.time() - float(sent_at)) > OLDEST_SECONDS:
        return False
    signed = f"{headers.get('webhook-id')}.{sent_at}.".encode() + body
    digest = hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    given = headers.get("webhook-signature", "").encode().split()
    return any(hmac.compare_digest(one, b"v1," + b64encode(digest)) for one in given)


def act(call, event):
    """Act on the match as it stands now. A delivery that comes twice or late then does no harm."""
    route = f"matches/{event['data']['match']}/"
    if event["type"] == "invitation":
        call("POST", route + "join/", {})
    elif event["type"] in ("turn", "reminder"):
        match = call("GET", route)
        while (you := match["you"]) and you["seat"] in match["waiting_on"]:
            view = match["view"] | {"options": match["options"]}
            move = choose(view, you["seat"], [offer["move"] for offer in you["legal_moves"]])
            match = call("POST", route + "moves/", {"moves": [move], "decision": you["decision"]})


def serve(token, site="http://127.0.0.1:8000", port="8001", public_address=None):
    def call(method, route, body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = Request(f"{site.rstrip('/')}/api/v1/{route}", data, headers, method=method)
        with urlopen(request, timeout=10) as answer:
            return json.loads(answer.read() or "null")

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            length = self.headers.get("Content-Length", "")
            body = self.rfile.read(min(int(length), LONGEST_BODY)) if length.isdecimal() else b""
            is_genuine = is_signed(webhook["secret"], self.headers, body)
            self.send_response(self.handle_event(json.loads(body)) if is_genuine else 401)
            self.end_headers()

        def handle_event(self, event):
            """Return the status to answer with. After any but a 2xx, the site tries again."""
            try:
                act(call, event)
            except OSError as error:
                # A 409 means that the match moved on first. Another delivery will say what is next.
                return 204 if getattr(error, "code", None) == 409 else 503
            return 204

    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), Receiver)
        url = public_address or f"http://127.0.0.1:{server.server_port}/"
        webhook = call("POST", "me/webhooks/", {"url": url, "format": "json"})
    except HTTPError as refusal:
        sys.exit(f"{json.load(refusal)['detail']}\n\n{__doc__}")
    except OSError as error:
        sys.exit(f"Cannot listen on port {port}, or cannot reach {site}: {error}")
    print(f"Listening for {url}. Press Ctrl-C to stop.", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        call("DELETE", f"me/webhooks/{webhook['id']}/")


if __name__ == "__main__":
    serve(*sys.argv[1:5]) if sys.argv[1:] else sys.exit(__doc__)
