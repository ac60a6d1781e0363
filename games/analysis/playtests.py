"""Playtests: bots play a set of options in Celery, to find its length and balance.

Those who ask take turns, a short stint each, in one child process of low priority.
"""

import hashlib
import logging
import threading
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from games.analysis.models import Playtest
from games.common.limits import MAX_UNFINISHED_PLAYTESTS, check_quota, check_rate
from games.common.round_robin import RoundRobin
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.match.simulation import SimulationTotals
from games.lab.playtest import is_complete, play_stint
from games.lab.playtest_sentences import describe
from games.matches.bots import process_pool
from games.matches.live import wakeups

log = logging.getLogger(__name__)

_STINT_SECONDS = 60
# A stint that a worker took up and never finished is taken up again after this.
RETRY_AFTER = timedelta(seconds=_STINT_SECONDS + 30)

_worker_lock, _askers = threading.Lock(), RoundRobin()

# A title's options, read and checked, by the number of seats.
OptionsBySeats = Mapping[int, Any]


class Finding(NamedTuple):
    """What the bots have found so far at one number of seats."""

    seats: int
    matches: int
    sentences: list[str]
    is_running: bool
    has_failed: bool


def options_of(title: AnyTitle, variant: Variant) -> OptionsBySeats:
    """A variant's options at each number of seats that it is for."""
    counts = title.seat_counts_of(variant)
    return {seats: title.options.read(variant.options_for(seats), seats) for seats in counts}


def request_playtests(title: AnyTitle, options: OptionsBySeats, client: object) -> None:
    """Queue whatever has not been played of these options and the standard game.

    Raises `OverLimit`.
    """
    wanted = {
        _key(title, seats, one): (seats, one)
        for seats, own in options.items()
        for one in (own, title.options.read({}, seats))
    }
    known = Playtest.objects.filter(pk__in=wanted)
    for key in known.filter(has_failed=False).values_list("pk", flat=True):
        del wanted[key]
    if not wanted:
        return
    check_rate("playtests", client)
    unfinished = Playtest.objects.filter(asked_by=str(client))
    what = "playtests that the bots have yet to finish. Try again in a minute"
    check_quota(unfinished, MAX_UNFINISHED_PLAYTESTS, what, wanted=len(wanted))
    known.filter(has_failed=True).delete()
    rows = [
        Playtest(
            key=key,
            game=title.slug,
            options=msgspec.to_builtins(one),
            totals=_encoded(SimulationTotals(0, [0] * seats)),
            due_at=timezone.now(),
            asked_by=str(client),
        )
        for key, (seats, one) in wanted.items()
    ]
    Playtest.objects.bulk_create(rows, ignore_conflicts=True)
    transaction.on_commit(lambda: wakeups.nudge_task("analysis.playtest"))


def findings(title: AnyTitle, options: OptionsBySeats) -> list[Finding]:
    """What is known so far, at each number of seats at which a playtest was asked for."""
    keys = {
        seats: (_key(title, seats, own), _key(title, seats, title.options.read({}, seats)))
        for seats, own in options.items()
    }
    rows = Playtest.objects.in_bulk([key for pair in keys.values() for key in pair])
    return [
        _finding(title, rows[own], None if own == standard else rows.get(standard))
        for own, standard in keys.values()
        if own in rows
    ]


def play_due() -> bool:
    """Play one stint for whoever's turn it is, and say whether there was one to play."""
    if not _worker_lock.acquire(blocking=False):
        return False
    try:
        due = Playtest.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        if waiting := list(due.values_list("pk", "asked_by", "due_at")):
            key, _, due_at = waiting[_askers.choose([asker for _, asker, _ in waiting])]
            # Of two workers, one gets the stint.
            if due.filter(pk=key, due_at=due_at).update(due_at=timezone.now() + RETRY_AFTER):
                _play(Playtest.objects.get(pk=key))
    finally:
        _worker_lock.release()
    return bool(waiting)


def _play(row: Playtest) -> None:
    rows, done = Playtest.objects.filter(pk=row.pk), {"due_at": None, "asked_by": ""}
    try:
        totals = process_pool.background_experts.call(
            play_stint, row.game, row.options, _totals(row), seconds=_STINT_SECONDS
        )
    # A fault in one playtest must not keep the others waiting.
    except Exception:
        log.exception("Playtest %s failed.", row.pk)
        rows.update(has_failed=True, **done)
    else:
        then = done if is_complete(totals) else {"due_at": timezone.now()}
        rows.update(totals=_encoded(totals), **then)


def _finding(title: AnyTitle, row: Playtest, standard: Playtest | None) -> Finding:
    own, usual = _totals(row), _totals(standard) if standard else None
    sentences = (
        describe(title, own, usual if usual and usual.matches else None) if own.matches else []
    )
    is_running = any(one.due_at for one in (row, standard) if one)
    return Finding(len(own.wins), own.matches, sentences, is_running, row.has_failed)


def _key(title: AnyTitle, seats: int, options: object) -> str:
    played = msgspec.json.encode([title.slug, title.rules.version, seats, options], order="sorted")
    return hashlib.sha256(played).hexdigest()


def _totals(row: Playtest) -> SimulationTotals:
    totals = msgspec.json.decode(row.totals)
    rounds = Counter({int(n): count for n, count in totals.pop("rounds").items()})
    return SimulationTotals(**totals, rounds=rounds)


def _encoded(totals: SimulationTotals) -> str:
    return msgspec.json.encode(totals).decode()
