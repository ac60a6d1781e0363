"""Answering a POST with a used `Idempotency-Key` as it was answered the first time.

Every REST view that has a `post` is a `RetryableView`. A test fails if one is not.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.limits import check_rate, client_of
from games.common.routes import options_of
from games.engine.refusals import BadInput, Conflict, KeyReused
from games.idempotency.store import CLAIM_LIFETIME, Slot, StillRunning, is_worth_saving

KEY_LIFETIME = timedelta(hours=24)
MAX_KEY_LENGTH = 255
# An answer with one of these fields is never stored.
SECRET_FIELDS = frozenset({"token", "secret", "device_code"})

_KEY = "HTTP_IDEMPOTENCY_KEY"
_RUNNING = "The first request with this Idempotency-Key has no answer yet. Try again in a moment."


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    content: bytes


class _Attempt(msgspec.Struct):
    """The first request with a key. It has no `answer` until it ends, or if that held a secret."""

    fingerprint: str
    began: datetime
    answer: _Answer | None = None
    gave_secret: bool = False


# It has no docstring, which the schema would show for each subclass.
class RetryableView(APIView):
    post: Callable[..., Any]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Only now, so that a repeat has its token checked as any request does.
        if _KEY in request.META and hasattr(self, "post"):
            self.post = partial(self._post_once, self.post)

    def _post_once(self, post: Callable[..., Response], request: Request, **kwargs: Any) -> Any:
        act = partial(post, request, **kwargs)
        route = options_of(request.resolver_match and request.resolver_match.func)
        # Such a move leaves its own receipt, at no further cost.
        if route.is_move and _names_a_decision(request.data):
            return act()
        return _answer_once(request, partial(_respond, self, act), is_slow=route.pool is not None)


def _names_a_decision(body: object) -> bool:
    # The serializer reads one that holds only spaces as left out.
    return isinstance(body, dict) and bool(str(body.get("decision") or "").strip())


def _respond(view: APIView, act: Callable[[], Response]) -> HttpResponse:
    """Make the whole response, which may be a refusal. A fault is raised."""
    try:
        response = act()
    except Exception as error:
        response = view.handle_exception(error)
        if response.status_code >= 500:
            raise
    response = view.finalize_response(view.request, response)
    if isinstance(response, Response):
        response.render()
    return response


def _answer_once(
    request: Request, respond: Callable[[], HttpResponse], *, is_slow: bool
) -> HttpResponse:
    key, client = _read_key(request.META[_KEY]), client_of(request)
    check_rate("requests with an Idempotency-Key", client)
    attempt = _Attempt(_fingerprint(request), timezone.now())
    slot = Slot(ascii(["api", client, key]).encode())
    try:
        saved = slot.claim(attempt.began)
    except StillRunning:
        raise Conflict("still_running", _RUNNING) from None
    if saved is not None:
        return _repeat(msgspec.msgpack.decode(saved, type=_Attempt), attempt.fingerprint)
    try:
        # A quick route's change and its answer are stored together or not at all. A slow one may
        # hold no transaction open, so if it is cut short, the attempt stays behind with no answer.
        with contextlib.nullcontext() if is_slow else transaction.atomic():
            slot.save(msgspec.msgpack.encode(attempt), KEY_LIFETIME)
            response = respond()
            _conclude(slot, attempt, response, is_player=bool(request.user.pk))
    except Exception:
        if slot.read() is None:
            slot.release()
        raise
    return response


def _read_key(header: str) -> str:
    """The standard puts a key in quotation marks, and most programs do not."""
    key = header.strip().removeprefix('"').removesuffix('"').strip()
    if not re.fullmatch(f"[ -~]{{1,{MAX_KEY_LENGTH}}}", key):
        raise BadInput(
            f"An Idempotency-Key must be 1 to {MAX_KEY_LENGTH} characters of printable ASCII, "
            "such as a UUID."
        )
    return key


def _fingerprint(request: Request) -> str:
    """A hash of the request in which neither spacing nor the order of fields counts."""
    # The first answer may hold what a token with other limits is not shown.
    limits = [str(getattr(request.auth, limit, None)) for limit in ("scopes", "match")]
    sent = json.dumps([request.path_info, request.data, limits], sort_keys=True)
    return hashlib.sha256(sent.encode()).hexdigest()


def _conclude(slot: Slot, attempt: _Attempt, response: HttpResponse, *, is_player: bool) -> None:
    data = msgspec.to_builtins(getattr(response, "data", None), enc_hook=str)
    fields = data if isinstance(data, dict) else {}
    # `busy` asks for a retry, and a stranger who waits for an approval is refused until it comes.
    may_change = response.status_code >= 400 and (fields.get("code") == "busy" or not is_player)
    if may_change or not is_worth_saving(response):
        slot.release()
        return
    if SECRET_FIELDS & fields.keys():
        attempt.gave_secret = True
    else:
        attempt.answer = _Answer(response.status_code, dict(response.headers), response.content)
    slot.save(msgspec.msgpack.encode(attempt), KEY_LIFETIME)


def _repeat(first: _Attempt, fingerprint: str) -> HttpResponse:
    if first.fingerprint != fingerprint:
        raise KeyReused(
            "This Idempotency-Key was used for another route or body, or by a token with other "
            "limits. Use a new key for each new request."
        )
    if answer := first.answer:
        headers = answer.headers | {"Idempotent-Replayed": "true"}
        return HttpResponse(answer.content, status=answer.status, headers=headers)
    if first.gave_secret:
        raise Conflict(
            "already_created",
            "The first request with this Idempotency-Key succeeded. Its answer held a secret, "
            "which we do not store. If you lost it, delete what it made and use a new key.",
        )
    if timezone.now() < first.began + CLAIM_LIFETIME:
        raise Conflict("still_running", _RUNNING)
    raise Conflict(
        "outcome_unknown",
        "The first request with this Idempotency-Key has not been answered, and may have taken "
        "effect. Check whether it did before you send it with a new key.",
    )
