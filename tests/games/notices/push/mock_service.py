"""A push service on loopback, and the browser's side of a subscription."""

import json
import os
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.notices.push import protocol

LOOPBACK = "127.0.0.1/32"


class Subscription:
    """An endpoint and the keys that only its browser holds."""

    def __init__(self, endpoint="https://push.example/never-called"):
        self.endpoint, self.auth = endpoint, os.urandom(16)
        self.private_key = ec.generate_private_key(ec.SECP256R1())

    @property
    def keys(self):
        point = self.private_key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.auth)}

    def register(self, browser, status=200, **fields):
        """Send it to Spyhop as a page's script does."""
        browser.get("/settings/")
        fields = {"endpoint": self.endpoint, "key": protocol.public_key(), **self.keys, **fields}
        return post_as_script(browser, "/push/subscribe/", fields, status)


def post_as_script(browser, path, fields, status=200):
    token = browser.cookies[settings.CSRF_COOKIE_NAME].value
    response = browser.post(path, fields, headers={"X-CSRFToken": token})
    assert response.status_code == status, response.text
    return response.json()


@dataclass
class Received:
    subscription: Subscription
    headers: dict
    body: bytes

    @property
    def text(self):
        keys = {"private_key": self.subscription.private_key, "auth_secret": self.subscription.auth}
        return http_ece.decrypt(self.body, **keys).decode()

    @property
    def message(self):
        return json.loads(self.text)

    def claims(self, site_key):
        """The token's claims, once its signature has been checked against the page's key."""
        scheme, _, parameters = self.headers["Authorization"].partition(" ")
        given = dict(part.strip().split("=", 1) for part in parameters.split(","))
        assert (scheme, given["k"]) == ("vapid", site_key)
        head, claims, signature = given["t"].split(".")
        assert json.loads(urlsafe_base64_decode(head))["alg"] == "ES256"
        raw = urlsafe_base64_decode(signature)
        key = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_base64_decode(site_key)
        )
        der = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        key.verify(der, f"{head}.{claims}".encode(), ec.ECDSA(hashes.SHA256()))
        return json.loads(urlsafe_base64_decode(claims))


class PushService(ThreadingHTTPServer):
    """Answers with `status` and `headers`, and stays silent while `may_answer` is clear."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers = 201, {}
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.subscriptions, self.received = {}, []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def subscribe(self):
        path = f"/send/{len(self.subscriptions)}"
        self.subscriptions[path] = Subscription(self.origin + path)
        return self.subscriptions[path]

    def take(self):
        taken, self.received = self.received, []
        return taken


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        subscription = service.subscriptions.get(self.path)
        service.received.append(Received(subscription, dict(self.headers), body))
        service.may_answer.wait()
        self.send_response(service.status if len(body) <= 4096 else 413)
        for name, value in service.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
