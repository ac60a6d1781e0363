"""Choosing which bot plays next. The queue is the matches' own rows, so it cannot outgrow them.

Matches in which a person waits have threads that the others never get. Within each kind, the
matches' owners take turns.
"""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.common.periodic import Queue
from games.common.round_robin import RoundRobin
from games.matches.bots import turns
from games.matches.live import wakeups
from games.matches.models import BotQueue, Match

# A worker's threads for each queue, by whether a person waits. A core is left for the people.
THREADS = {True: 3, False: min(4, max(1, (os.cpu_count() or 1) - 1))}
_THREADS_FOR_ONE_OWNER = {True: THREADS[True] - 1, False: THREADS[False]}
# Other workers leave a match alone for this long. After it, at worst a move is chosen twice.
_LEASE = timedelta(seconds=10)
_TASK_SECONDS = 0.5
_HEARTBEAT = timedelta(seconds=5)
_SLACK_SECONDS = 15

_choosing = threading.Lock()
# By queue and whether a person waits: the owner of each match that this process is playing.
_playing: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
_round_robins: dict[tuple[str, bool], RoundRobin] = defaultdict(RoundRobin)


def work(queue: str) -> None:
    """Play a queue's due turns for a moment, and nudge for what is left."""
    until, has_played = time.monotonic() + _TASK_SECONDS, False
    while time.monotonic() < until:
        with _next_match(queue) as match_id:
            if match_id is None:
                break
            next_queue, has_played = turns.play_due(match_id, queue), True
        if next_queue and next_queue != queue:
            wakeups.nudge_queue(next_queue)
    # A nudge that found no work or no free thread ends here, so nudges never multiply.
    if has_played:
        wakeups.nudge_queue(queue)
        _note_progress(queue)


def nudge_due() -> None:
    """Ask the workers to look at each queue that has a turn due."""
    for queue in _due().values_list("bot_queue", flat=True).distinct():
        wakeups.nudge_queue(queue)


def stalled_queues() -> list[str]:
    """The queues in which a turn has waited, with none played, for longer than a bot may think."""
    served = dict(BotQueue.objects.values_list("name", "served_at"))
    oldest = _due().values_list("bot_queue").annotate(since=Min("bot_due_at"))
    thinking = {Queue.BOTS: settings.BOT_SECONDS, Queue.EXPERTS: settings.EXPERT_SECONDS}
    return [
        queue
        for queue, since in oldest
        if (timezone.now() - max(since, served.get(queue, since))).total_seconds()
        > thinking[Queue(queue)] + _SLACK_SECONDS
    ]


def _due() -> QuerySet[Match]:
    return Match.objects.filter(bot_due_at__lte=timezone.now())


@contextmanager
def _next_match(queue: str) -> Iterator[str | None]:
    with _choosing:
        match_id = _take(queue, is_person_waiting=True) or _take(queue, is_person_waiting=False)
    try:
        yield match_id
    finally:
        with _choosing:
            for is_person_waiting in THREADS:
                _playing[queue, is_person_waiting].pop(match_id or "", None)


def _take(queue: str, *, is_person_waiting: bool) -> str | None:
    playing = _playing[queue, is_person_waiting]
    if len(playing) >= THREADS[is_person_waiting]:
        return None
    served = list(playing.values())
    waiting = (
        _due()
        .filter(bot_queue=queue, is_person_waiting=is_person_waiting)
        .exclude(id__in=[match_id for kind in THREADS for match_id in _playing[queue, kind]])
    )
    longest_first = waiting.values_list("owner").annotate(since=Min("bot_due_at")).order_by("since")
    most = _THREADS_FOR_ONE_OWNER[is_person_waiting]
    while owners := [owner for owner, _ in longest_first.all() if served.count(owner) < most]:
        owner = owners[_round_robins[queue, is_person_waiting].choose(owners)]
        oldest = waiting.filter(owner=owner).order_by("bot_due_at").values_list("id", flat=True)
        # No writer reads this column, so the revision stays. Of two workers, one gets the match.
        for match_id in oldest[:1]:
            if _due().filter(id=match_id).update(bot_due_at=timezone.now() + _LEASE):
                playing[match_id] = owner
                return match_id
    return None


def _note_progress(queue: str) -> None:
    now = timezone.now()
    if not BotQueue.objects.filter(name=queue, served_at__range=(now - _HEARTBEAT, now)).exists():
        BotQueue.objects.update_or_create(name=queue, defaults={"served_at": now})
