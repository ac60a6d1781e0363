"""The one way to react to play: notices and ratings are followers of the matches.

A write only stamps its match's `undispatched_since`, in the statement that it runs anyway. When a
follower next wants that match, the stamp is exchanged for a `News` row for each follower. Each
deletes its own rows as it handles them. No follower keeps a cursor, so it does not matter in which
order transactions commit.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from games.common.due_work import NOW
from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.matches.models import Match, News
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=1)
EVERY_MATCH = Q()
# For rows with a `match`. Only a tournament's has no creator. With a join, SQLite reads them all.
IS_TOURNAMENT_MATCH = Exists(Match.objects.filter(id=OuterRef("match"), creator=None))
_DISPATCHED_AT_ONCE = 100
# A tournament starts thousands of matches at once, so they have a share of each pass to themselves.
_PLAYERS_MATCHES_A_PASS, _TOURNAMENT_MATCHES_A_PASS = 200, 100

_followers: dict[str, "Follower"] = {}


@dataclass(frozen=True)
class Follower:
    """Something that reacts to play. Pass it to `register` in its app's `ready`.

    `name` is stored, so it must not change. `follows` selects the matches that it cares about.
    Most followers only call `catch_up`; the other methods serve one that works in batches.
    """

    name: str
    follows: Q = EVERY_MATCH

    def catch_up(
        self, handle: Callable[[StoredMatch], object], wanted: Callable[[], Q] = Q
    ) -> None:
        """Call `handle` for the matches that have news, each in a transaction of its own.

        It is given the match as it stands, which may be several moves on, or unchanged. A match
        for which it raises is logged and tried again later. `wanted` is as for `fetch_news`.
        """
        due = self.fetch_news(wanted)
        if not due.exists():
            return
        match_ids = due.order_by("due_at", "id").values_list("match_id", flat=True)
        chosen = [
            *match_ids.exclude(IS_TOURNAMENT_MATCH)[:_PLAYERS_MATCHES_A_PASS],
            *match_ids.filter(IS_TOURNAMENT_MATCH)[:_TOURNAMENT_MATCHES_A_PASS],
        ]
        for match_id in paced(dict.fromkeys(chosen)):
            with self.retrying([match_id]), transaction.atomic():
                # Deleted before the match is read, so a later change leaves a row of its own.
                # Of two workers, only one finds rows to delete.
                deleted, _ = self._news().filter(match=match_id).delete()
                if deleted:
                    handle(event_store.read(match_id))

    def fetch_news(self, wanted: Callable[[], Q] = Q) -> QuerySet[News]:
        """Return this follower's due rows, which it must delete once it has handled them.

        `wanted` can leave some changed matches for later, so that live play causes no work. They
        come all the same if another follower wants them now.
        """
        # Most passes find nothing, and the full query takes long to build.
        if _undispatched().exists():
            _dispatch(_narrow(_undispatched(), self.follows & wanted()))
        return self._news().filter(due_at__lte=timezone.now())

    def due_work(self) -> list[QuerySet[Match] | QuerySet[News]]:
        """The queries for `register_due_work`, in the task that runs this follower."""
        return [_narrow(_undispatched(), self.follows), self._news().filter(due_at__lte=NOW)]

    def add_news(self, matches: QuerySet[Match]) -> None:
        """Have this follower handle some matches again, whether or not they have changed."""
        match_ids = _narrow(matches, self.follows).values_list("id", flat=True)
        News.objects.bulk_create(News(follower=self.name, match_id=one) for one in match_ids)

    def unhandled(self) -> QuerySet[Match]:
        """Return the matches that this follower has yet to handle, due or not."""
        changed = _narrow(_undispatched(), self.follows).values("id")
        return Match.objects.filter(id__in=changed.union(self._news().values("match_id")))

    @contextmanager
    def retrying(self, match_ids: Collection[str]) -> Iterator[None]:
        """If the block raises, log it and put these matches off. A database outage is re-raised."""
        try:
            yield
        except Exception as error:
            if is_database_outage(error):
                raise
            log.exception("The follower %s failed on match %s.", self.name, ", ".join(match_ids))
            later = timezone.now() + RETRY_AFTER
            with transaction.atomic():
                self._news().filter(match__in=match_ids).delete()
                News.objects.bulk_create(
                    News(follower=self.name, match_id=one, due_at=later) for one in match_ids
                )

    def _news(self) -> QuerySet[News]:
        return News.objects.filter(follower=self.name)


def register(follower: Follower) -> None:
    """Give a follower the news from now on. Every process must register the same followers."""
    _followers[follower.name] = follower


def _undispatched() -> QuerySet[Match]:
    return Match.objects.filter(undispatched_since__isnull=False)


def _narrow(few: QuerySet[Match], condition: Q) -> QuerySet[Match]:
    # As a plain filter, SQLite would use the condition's index, and read every finished match.
    return few.filter(Case(When(condition, then=True), default=False)) if condition else few


def _dispatch(changed: QuerySet[Match]) -> None:
    """Exchange the stamps of some matches for a `News` row for each follower."""
    match_ids = list(changed.order_by("undispatched_since").values_list("id", flat=True))
    for first in paced(range(0, len(match_ids), _DISPATCHED_AT_ONCE)):
        batch = _undispatched().filter(id__in=match_ids[first : first + _DISPATCHED_AT_ONCE])
        with transaction.atomic():
            # A match that is being written to keeps its stamp for the next pass.
            locked = batch.select_for_update(no_key=True, skip_locked=True)
            matches = Match.objects.filter(id__in=list(locked.values_list("id", flat=True)))
            for follower in _followers.values():
                follower.add_news(matches.order_by("undispatched_since"))
            # No writer reads this column, so the revision stays.
            matches.update(undispatched_since=None)
