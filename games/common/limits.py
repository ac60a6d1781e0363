"""Rates and quotas (docs/limits.md). `SPYHOP_RATE_LIMIT=off` lifts them all."""

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextvars import ContextVar
from ipaddress import IPv6Address, IPv6Network
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from games.common.request_meta import CLIENT
from games.engine.refusals import OverLimit

if TYPE_CHECKING:
    from rest_framework.request import Request

PER_MINUTE = {
    "requests": 12_000,
    "moves": 6000,
    "requests with an Idempotency-Key": 600,
    "laid-out steps": 600,
    "new matches": 300,
    "exports": 120,
    "kits and new boards": 20,
    "analyses": 30,
    "hints": 60,
    "edits of variants": 600,
    "playtests": 10,
    "guests": 60,
    "messages": 60,
    "reports": 10,
    "new pairing codes": 30,
    "tries at a pairing code": 20,
    "device sign-ups": 20,
    "test pushes": 6,
    "changes to webhooks": 20,
    "tests of webhooks": 10,
}
MAX_TOKENS = 50
MAX_DEVICES = 10
MAX_WEBHOOKS = 10
MAX_MUTES = 1000
MAX_BLOCKS = 1000
MAX_WAITING_REPORTS = 50
MAX_UNFINISHED_TOURNAMENTS = 100
MAX_INVITATIONS_A_DAY = 20
MAX_SITE_INVITATIONS_A_DAY = 1000
MAX_UNFINISHED_MATCHES = 500
MAX_UNFINISHED_PLAYTESTS = 12
MAX_VARIANTS = 100
MAX_VARIANTS_A_DAY = 200


class _Minute:
    """Counts for the current minute, in this process: a move never waits on a shared counter."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._number = 0
        self._counts: Counter[tuple[str, object]] = Counter()

    def count(self, what: str, who: object, more: int = 1) -> int:
        with self._lock:
            if (number := int(time.time() // 60)) != self._number:
                self._number, self._counts = number, Counter()
            self._counts[what, who] += more
            return self._counts[what, who]

    def so_far(self, what: str, who: object) -> int:
        return self._counts[what, who] if self._number == time.time() // 60 else 0


_minute = _Minute()
# While the API answers a request, how much is left of each rate that it has counted against.
_rates_left: ContextVar[dict[str, int]] = ContextVar("rates_left")
_cost = ContextVar("cost", default=1)


def check_rate(what: str, who: object) -> None:
    """Count one more, and raise `OverLimit` if that is too many for this minute."""
    if not settings.SPYHOP_RATE_LIMIT:
        return
    left = _rates_left.get({})[what] = PER_MINUTE[what] - _minute.count(what, who, _cost.get())
    if left < 0:
        detail = f"Too many {what}: the limit is {PER_MINUTE[what]:,} a minute."
        raise OverLimit("rate_limited", detail, retry_after=seconds_to_next_minute())


def count_shared_request(who: object) -> None:
    """Count a request that reached no view, because it was given another's answer."""
    if settings.SPYHOP_RATE_LIMIT:
        _minute.count("requests", who)


def requests_left(who: object) -> int:
    return max(0, PER_MINUTE["requests"] - _minute.so_far("requests", who))


@contextlib.contextmanager
def noting_rates(left: dict[str, int]) -> Iterator[None]:
    """Have `check_rate` note in `left` how much is left of each rate that it counts against."""
    before = _rates_left.set(left)
    try:
        yield
    finally:
        _rates_left.reset(before)


@contextlib.contextmanager
def already_counted() -> Iterator[None]:
    """Check rates without adding to them, for a request that we run a second time."""
    before = _cost.set(0)
    try:
        yield
    finally:
        _cost.reset(before)


def seconds_to_next_minute() -> int:
    """How long it is until every rate is counted from nothing again."""
    return 60 - int(time.time() % 60)


def check_quota(held: QuerySet[Any], most: int, what: str, *, wanted: int = 1) -> None:
    """Raise `OverLimit` if a player would hold more of something than they may."""
    if settings.SPYHOP_RATE_LIMIT and (count := held[:most].count()) + wanted > most:
        raise OverLimit("over_quota", f"You already have {count} {what}.", retry_after=60)


def client_of(request: "Request | HttpRequest") -> object:
    """Whom a request counts against: its player, or else its address."""
    client = request.META[CLIENT] = request.user.pk or network_of(
        request.META.get("REMOTE_ADDR", "")
    )
    return client


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    with contextlib.suppress(ValueError):
        if ":" in address and not IPv6Address(address).ipv4_mapped:
            return str(IPv6Network((address, 64), strict=False))
    return address
