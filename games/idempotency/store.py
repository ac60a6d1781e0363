"""The saved answers. They are in the database, so that every web process sees the same ones."""

import contextlib
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Collection
from datetime import datetime, timedelta
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.idempotency.models import SavedAnswer

# If a process dies in a request, its claim lapses after this long.
CLAIM_LIFETIME = timedelta(minutes=2)
# These changed nothing, and trying again may work. Anyone can get them, so they must take no room.
_NOT_SAVED = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS)


class StillRunning(Exception):
    """The same request is being answered elsewhere."""


class Slot:
    """The place for one request's answer.

    `identity` is whatever a repeat has in common with the first request. It is never stored, and
    the answer cannot be read without it, so it must include a secret of the caller's.
    """

    def __init__(self, identity: bytes) -> None:
        self.digest = salted_hmac("idempotency.digest", identity, algorithm="sha256").hexdigest()
        key = salted_hmac("idempotency.key", identity, algorithm="sha256").digest()
        self._cipher = Fernet(urlsafe_b64encode(key))

    def claim(self, arrived_at: datetime) -> bytes | None:
        """Return the saved answer, or else None, after which the caller must `save` or `release`.

        Raises `StillRunning` if another request holds the claim. Time that a repeat has spent
        in a queue since `arrived_at` does not count against it.
        """
        row = SavedAnswer.objects.filter(pk=self.digest)
        while (found := row.first()) is None or _has_expired(found, arrived_at):
            # The key is unique, so of two requests that get here at once, one goes round again.
            with contextlib.suppress(IntegrityError):
                with transaction.atomic():
                    row.filter(expires_at__lte=timezone.now()).delete()
                    row.create(digest=self.digest, expires_at=timezone.now() + CLAIM_LIFETIME)
                return None
        if found.encrypted is None:
            raise StillRunning
        return self._decrypt(found.encrypted)

    def read(self) -> bytes | None:
        """The saved answer, if there is one, with no claim made."""
        found = SavedAnswer.objects.filter(pk=self.digest, expires_at__gt=timezone.now()).first()
        return self._decrypt(found.encrypted) if found and found.encrypted else None

    def save(self, answer: bytes, lifetime: timedelta) -> None:
        """Keep the answer for repeats."""
        encrypted = self._cipher.encrypt(zlib.compress(answer))
        expiry = timezone.now() + lifetime
        SavedAnswer(digest=self.digest, encrypted=encrypted, expires_at=expiry).save()

    def release(self) -> None:
        """Give up the claim, so that a repeat runs as a new request."""
        SavedAnswer.objects.filter(pk=self.digest).delete()

    def _decrypt(self, encrypted: bytes | memoryview) -> bytes:
        return zlib.decompress(self._cipher.decrypt(bytes(encrypted)))


def is_worth_saving(response: HttpResponse) -> bool:
    """Say whether a repeat should get this response, and not run as a new request."""
    status = response.status_code
    return status < 500 and status not in _NOT_SAVED and not response.streaming


def running_among(digests: Collection[str]) -> list[str]:
    """Those of some requests that are claimed and have no answer yet."""
    running = SavedAnswer.objects.filter(
        pk__in=digests, encrypted=None, expires_at__gt=timezone.now()
    )
    return list(running.values_list("pk", flat=True))


def _has_expired(found: SavedAnswer, arrived_at: datetime) -> bool:
    return found.expires_at <= (timezone.now() if found.encrypted is None else arrived_at)
