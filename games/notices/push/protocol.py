"""Encrypting a push (RFC 8291), signing for it (RFC 8292), and posting it (RFC 8030)."""

import time
from email.utils import parseaddr
from urllib.parse import urlsplit

import http_ece
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid02

from games.common import guarded_http
from games.engine.refusals import BadInput
from games.notices.push.messages import Message
from games.notices.push.models import Device

_CURVE = ec.SECP256R1()
_POINT_BYTES, _AUTH_BYTES = 65, 16
_TOKEN_SECONDS = 12 * 3600
# How long a service may keep a push for a device that is switched off.
_KEEP_SECONDS = 7 * 86_400


def public_key() -> str:
    """The site's VAPID key, as a page gives it to `subscribe`."""
    key = _private_key().public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def read_keys(p256dh: str, auth: str) -> tuple[str, str]:
    """Return a subscription's keys in their usual spelling. Raises `BadInput` if one is unfit."""
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
        raise BadInput("p256dh must be a P-256 public key and auth 16 bytes, in URL-safe base64.")
    return urlsafe_base64_encode(point), urlsafe_base64_encode(secret)


def send(device: Device, message: Message, *, is_urgent: bool) -> guarded_http.Answer:
    """Post a message to a device's push service. It raises what `guarded_http.post` does."""
    body = http_ece.encrypt(
        msgspec.json.encode(message),
        private_key=ec.generate_private_key(_CURVE),
        dh=urlsafe_base64_decode(device.p256dh),
        auth_secret=urlsafe_base64_decode(device.auth),
    )
    claims = {"aud": device.service, "sub": _contact(), "exp": int(time.time()) + _TOKEN_SECONDS}
    headers = {
        # Its strict check of the contact would refuse a site whose host name has no dot.
        **Vapid02(_private_key(), conf={"no-strict": True}).sign(claims),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(_KEEP_SECONDS),
        "Urgency": "high" if is_urgent else "normal",
        # The service can read this, so it names neither the match nor who shares it.
        "Topic": salted_hmac("push.topic", f"{device.pk} {message.tag}").hexdigest()[:32],
    }
    return guarded_http.post(device.endpoint, body, headers)


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that every process and every restored backup has it."""
    digest = salted_hmac("push.vapid", "key", algorithm="sha256").digest()
    # One bit less than the curve's order, so that every value is a valid key.
    return ec.derive_private_key(1 + (int.from_bytes(digest) >> 1), _CURVE)


def _contact() -> str:
    """Whom a push service can write to. Apple's refuses an address at localhost."""
    sender, site = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], urlsplit(settings.SPYHOP_URL)
    if sender.endswith("@localhost") and site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{sender}"
