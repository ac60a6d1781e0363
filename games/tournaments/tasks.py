"""The sweep of tournaments and ratings. It is safe to lose, and safe to run twice."""

import contextlib
import threading

from celery import shared_task

from games.engine.refusals import Refusal
from games.tournaments import ratings, running, tables
from games.tournaments.models import Tournament

_sweeping = threading.Lock()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    # A large draw takes seconds, and must not tie up a second thread.
    if not _sweeping.acquire(blocking=False):
        return
    try:
        ratings.catch_up()
        under_way = list(Tournament.objects.filter(status=Tournament.Status.RUNNING))
        if under_way:
            tables.adjudicate_overdue()
        for tournament in under_way:
            tables.start_waiting(tournament)
            unfinished = tables.unfinished().filter(round__tournament=tournament)
            if tournament.auto_advance and not unfinished.exists():
                # The organiser or another worker got there first, or the desk says what is wrong.
                with contextlib.suppress(Refusal):
                    running.advance(tournament)
    finally:
        _sweeping.release()
