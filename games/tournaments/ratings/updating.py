"""Ratings: a cache of the rated results, in the order in which they finished.

They are worked out with no lock, and stored a few players at a time. A match stays marked as
uncounted until all that follows from it is stored, so work that is cut short is done again.
"""

import contextlib
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from math import isclose

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Min, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.common.pacing import paced
from games.engine.contract.statuses import ENDED
from games.matches.models import Match
from games.matches.store import event_store
from games.titles import TITLES
from games.tournaments.models import Ladder, Rating, Table
from games.tournaments.ratings.skill import Skill, after_match
from games.tournaments.reading.results import counted_outcome, in_force, ruled_outcomes

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 100
_MOST_CHECKS = 3
_RETRY_AFTER = timedelta(seconds=30)

_failed_at: dict[str, datetime] = {}

# Each player's ratings, the earliest first.
Histories = dict[int, list[Rating]]


class _Outdated(Exception):
    """A ruling or another worker has changed the ladder since it was read."""


def catch_up() -> None:
    """Take in the matches that have ended or been ruled on. Each moves ratings once."""
    for game in set(_uncounted().values_list("game", flat=True)) & set(TITLES):
        if game in _failed_at and timezone.now() < _failed_at[game] + _RETRY_AFTER:
            continue
        try:
            with contextlib.suppress(_Outdated):
                _catch_up(game)
        except (OperationalError, InterfaceError):
            raise
        # A fault in one title must not hold up the others' ratings.
        except Exception:
            log.exception("The ratings of %s cannot be brought up to date.", game)
            _failed_at[game] = timezone.now()


def rate_again(match_id: str) -> None:
    """After a ruling on a match: have the sweep work out again every rating from it on."""
    rated = Match.objects.filter(id=match_id, rated=True)
    for game in rated.values_list("game", flat=True):
        Ladder.objects.filter(pk=_ladder(game).pk).update(revision=F("revision") + 1)
        event_store.touch(rated, is_uncounted=True)


def rebuild(*, check_only: bool) -> list[str]:
    """The names of the titles whose ratings were not what their results give."""
    wrong = [game for game in TITLES if not _is_right(game)]
    for game in () if check_only else wrong:
        with transaction.atomic():
            Ladder.objects.select_for_update().get(game=game)
            Rating.objects.filter(game=game).delete()
            Rating.objects.bulk_create(_from_the_beginning(game), batch_size=_ROWS_AT_ONCE)
            Ladder.objects.filter(game=game).update(revision=F("revision") + 1)
    return [TITLES[game].name for game in wrong]


def leaders(game: str) -> QuerySet[Rating]:
    latest = Rating.objects.filter(game=game, is_latest=True, player__is_active=True)
    return latest.select_related("player").order_by("-shown", "player_id")


def _uncounted() -> QuerySet[Match]:
    return Match.objects.filter(is_uncounted=True, status__in=ENDED)


def _ladder(game: str) -> Ladder:
    return Ladder.objects.get_or_create(game=game)[0]


@contextlib.contextmanager
def _changing(ladder: Ladder) -> Iterator[None]:
    """Lock a title's ratings for one short change. Raises `_Outdated`."""
    with transaction.atomic():
        unchanged = Ladder.objects.filter(game=ladder.game, revision=ladder.revision)
        if not unchanged.update(revision=ladder.revision + 1):
            raise _Outdated
        yield
    ladder.revision += 1


def _catch_up(game: str) -> None:
    ladder = _ladder(game)
    if not (new := dict(_uncounted().filter(game=game).values_list("id", "updated_at"))):
        return
    since = min(new.values())
    later = list(Rating.objects.filter(game=game, at__gte=since).order_by("played"))
    ended = {rating.match_id: rating.at for rating in later} | new
    due, kept = _by_player(_worked_out(game, ended, since)), _by_player(later)
    changed = {
        player: due.get(player, [])
        for player in due.keys() | kept.keys()
        if not _all_agree(due.get(player, []), kept.get(player, []))
    }
    for histories in paced(_in_batches(changed)):
        with _changing(ladder):
            _replace(game, since, histories)
    # The latest first: while the earliest is marked, all that follow it are looked at again.
    match_ids = sorted(new, key=new.__getitem__, reverse=True)
    for first in paced(range(0, len(match_ids), _ROWS_AT_ONCE)):
        with _changing(ladder):
            event_store.mark_counted(match_ids[first : first + _ROWS_AT_ONCE])


def _by_player(ratings: Iterable[Rating]) -> Histories:
    histories = defaultdict(list)
    for rating in ratings:
        histories[rating.player_id].append(rating)
    return histories


def _in_batches(histories: Histories) -> Iterator[Histories]:
    batch: Histories = {}
    rows = 0
    for player, history in histories.items():
        batch[player], rows = history, rows + max(1, len(history))
        if rows >= _ROWS_AT_ONCE:
            yield batch
            batch, rows = {}, 0
    if batch:
        yield batch


def _replace(game: str, since: datetime, histories: Histories) -> None:
    """Replace some players' ratings from a moment on."""
    theirs = Rating.objects.filter(game=game, player__in=list(histories))
    theirs.filter(at__gte=since).delete()
    theirs.filter(is_latest=True).update(is_latest=False)
    Rating.objects.bulk_create(rating for history in histories.values() for rating in history)
    if emptied := [player for player, history in histories.items() if not history]:
        own = Rating.objects.filter(game=game, player=OuterRef("player"))
        last = own.order_by("-played").values("played")[:1]
        theirs.filter(player__in=emptied, played=Subquery(last)).update(is_latest=True)


def _from_the_beginning(game: str) -> list[Rating]:
    ended = Match.objects.filter(game=game, rated=True, status__in=ENDED)
    return _worked_out(game, dict(ended.values_list("id", "updated_at")), None)


def _worked_out(game: str, ended: dict[str, datetime], since: datetime | None) -> list[Rating]:
    """The ratings that some matches add to those stored before a moment, or else to none."""
    rulings = ruled_outcomes(in_force().filter(kind="result", tournament__game=game))
    ruled_tables = Table.objects.filter(rulings__tournament__game=game).values_list("id", "match")
    ruled = {match_id: rulings.get(table) for table, match_id in ruled_tables}
    latest: dict[int, Rating | None] = {}
    made = []
    # Sorted here, since databases do not agree on the order of ids.
    for at, match_id in sorted((at, match_id) for match_id, at in ended.items()):
        stored = event_store.read(match_id)
        if not (outcome := counted_outcome(stored.state.result, ruled.get(match_id))):
            continue
        people = {seat: one.player for seat, one in enumerate(stored.state.seats) if one.player}
        for player in (one for one in people.values() if one not in latest):
            own = Rating.objects.filter(game=game, player=player).order_by("played")
            latest[player] = own.filter(at__lt=since).last() if since else None
        before = [latest[player] for player in people.values()]
        skills = after_match(
            [Skill(one.mu, one.sigma) if one else Skill() for one in before],
            [stored.title.rules.side_of(seat) for seat in people],
            [outcome.places[seat] for seat in people],
        )
        for player, last, skill in zip(people.values(), before, skills, strict=True):
            if last:
                last.is_latest = False
            latest[player] = rating = Rating(
                game=game,
                player_id=player,
                match_id=match_id,
                at=at,
                played=last.played + 1 if last else 1,
                shown=skill.shown,
                is_latest=True,
                **skill._asdict(),
            )
            made.append(rating)
    return made


def _is_right(game: str) -> bool:
    """Compare with no lock. A difference counts once the ladder has stood still for a check."""
    for _ in range(_MOST_CHECKS):
        revision, began = _ladder(game).revision, timezone.now()
        pending = [_earliest_uncounted(game)]
        kept = list(Rating.objects.filter(game=game).order_by("played"))
        due = _from_the_beginning(game)
        pending.append(_earliest_uncounted(game))
        is_still = _ladder(game).revision == revision
        # A match that ended a moment ago may be counted or not, and so may all that follow it.
        if not (is_settled := is_still and not any(pending)):
            horizon = min(filter(None, (*pending, began)))
            due, kept = ([one for one in rows if one.at < horizon] for rows in (due, kept))
        due, kept = (sorted(rows, key=lambda one: one.player_id) for rows in (due, kept))
        if (is_right := _all_agree(due, kept, is_settled=is_settled)) or is_still:
            return is_right
    return False


def _earliest_uncounted(game: str) -> datetime | None:
    earliest: datetime | None = _uncounted().filter(game=game).aggregate(at=Min("updated_at"))["at"]
    return earliest


def _all_agree(
    due: Collection[Rating], kept: Collection[Rating], *, is_settled: bool = True
) -> bool:
    return len(due) == len(kept) and all(
        _agree(*pair, is_settled=is_settled) for pair in zip(due, kept, strict=True)
    )


def _agree(due: Rating, kept: Rating, *, is_settled: bool) -> bool:
    is_same = _identity(due) == _identity(kept)
    figures = ((due.mu, kept.mu), (due.sigma, kept.sigma), (due.shown, kept.shown))
    is_marked = due.is_latest == kept.is_latest or not is_settled
    return is_same and is_marked and all(isclose(*pair, abs_tol=1e-9) for pair in figures)


def _identity(rating: Rating) -> tuple[object, ...]:
    return rating.player_id, rating.played, rating.match_id, rating.at
