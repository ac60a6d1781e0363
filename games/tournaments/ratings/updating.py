"""Ratings: a cache of the rated results, in the order in which they finished.

They are worked out with no lock, and stored a few players at a time. A match's news is deleted
only once all that follows from it is stored, so work that is cut short is done again.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from math import isclose
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Min, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.common.pacing import paced
from games.engine.match.event_stream import timestamp
from games.matches.models import Event, Match, News
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch
from games.titles import TITLES
from games.tournaments.models import Ladder, Rating
from games.tournaments.ratings.follower import RATINGS
from games.tournaments.ratings.skill import Skill, after_match

_ROWS_AT_ONCE = 100
_MOST_CHECKS = 3

# Each player's ratings, the earliest first.
Histories = dict[int, list[Rating]]


class _EndedMatch(NamedTuple):
    at: datetime
    match_id: str
    news_id: int


class _Outdated(Exception):
    """A ruling or another worker has changed the ladder since it was read."""


def catch_up() -> None:
    """Take in the matches that have ended or been ruled on. Each moves ratings once."""
    due = RATINGS.fetch_news()
    for game in set(due.values_list("match__game", flat=True)) & set(TITLES):
        # Read before the news, so that a ruling in between is noticed.
        ladder = _ladder(game)
        news = _read_news(due.filter(match__game=game))
        with RATINGS.retrying({one.match_id for one in news}), contextlib.suppress(_Outdated):
            _count(ladder, news)


def rate_again(match_id: str) -> None:
    """After a ruling on a match: have the sweep work out again every rating from it on."""
    rated = Match.objects.filter(id=match_id, rated=True)
    for game in rated.values_list("game", flat=True):
        Ladder.objects.filter(pk=_ladder(game).pk).update(revision=F("revision") + 1)
        RATINGS.add_news(rated)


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


def _read_news(news: QuerySet[News]) -> list[_EndedMatch]:
    return list(map(_EndedMatch._make, news.values_list("match__updated_at", "match_id", "id")))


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


def _count(ladder: Ladder, news: list[_EndedMatch]) -> None:
    """Work a title's ratings out again from the earliest of some matches on."""
    if not news:
        return
    game, new = ladder.game, {one.match_id: one.at for one in news}
    since = min(new.values())
    later = list(Rating.objects.filter(game=game, at__gte=since).order_by("played"))
    ended = {rating.match_id: rating.at for rating in later} | new
    # A match that fails is left out for now. When it is tried again, so are all that follow it.
    ratings = _worked_out(game, ended, since, guard=lambda match_id: RATINGS.retrying([match_id]))
    due, kept = _by_player(ratings), _by_player(later)
    changed = {
        player: due.get(player, [])
        for player in due.keys() | kept.keys()
        if not _all_agree(due.get(player, []), kept.get(player, []))
    }
    for histories in paced(_in_batches(changed)):
        with _changing(ladder):
            _replace(game, since, histories)
    # The latest first: while the earliest has news, all that follow it are looked at again.
    news_ids = [one.news_id for one in sorted(news, reverse=True)]
    for first in paced(range(0, len(news_ids), _ROWS_AT_ONCE)):
        with _changing(ladder):
            News.objects.filter(id__in=news_ids[first : first + _ROWS_AT_ONCE]).delete()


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
    ended = Match.objects.filter(RATINGS.follows, game=game)
    return _worked_out(game, dict(ended.values_list("id", "updated_at")), None)


def _worked_out(
    game: str,
    ended: dict[str, datetime],
    since: datetime | None,
    guard: Callable[[str], contextlib.AbstractContextManager[object]] = contextlib.nullcontext,
) -> list[Rating]:
    """The ratings that some matches add to those stored before a moment, or else to none.

    Each match is rated inside `guard(match_id)`, which may swallow its error.
    """
    latest: dict[int, Rating] = {}

    def last_rating(player: int) -> Rating | None:
        if player in latest or since is None:
            return latest.get(player)
        earlier = Rating.objects.filter(game=game, player=player, at__lt=since)
        return earlier.order_by("played").last()

    made = []
    # Sorted here, since databases do not agree on the order of ids.
    for at, match_id in sorted((at, match_id) for match_id, at in ended.items()):
        with guard(match_id):
            ratings = _rate(event_store.read(match_id), at, last_rating)
            latest |= {rating.player_id: rating for rating in ratings}
            made += ratings
    for rating in latest.values():
        rating.is_latest = True
    return made


def _rate(
    stored: StoredMatch, at: datetime, last_rating: Callable[[int], Rating | None]
) -> list[Rating]:
    """The ratings that one match changes.

    People are rated as if its programs had not been there. Programs are rated against everyone.
    """
    players = {seat: one.player for seat, one in enumerate(stored.state.seats) if one.player}
    programs = _programs_at_start(stored)
    people = {seat: player for seat, player in players.items() if player not in programs}
    ratings = _rate_among(people, stored, at, last_rating)
    if programs:
        everyone = _rate_among(players, stored, at, last_rating)
        ratings += [rating for rating in everyone if rating.player_id in programs]
    return ratings


def _programs_at_start(stored: StoredMatch) -> set[int]:
    """Those who were programs when a match started. A later mark must not undo a result."""
    if not stored.programs:
        return set()
    start = Event.objects.filter(match_id=stored.id, type="match.started")
    return {
        player
        for player, since in stored.programs.items()
        if start.filter(at__gte=timestamp(since)).exists()
    }


def _rate_among(
    players: dict[int, int],
    stored: StoredMatch,
    at: datetime,
    last_rating: Callable[[int], Rating | None],
) -> list[Rating]:
    """The new ratings of the players in some seats. It takes a result, and two sides."""
    sides = [stored.title.rules.side_of(seat) for seat in players]
    if (result := stored.result) is None or len(set(sides)) < 2:
        return []
    before = [last_rating(player) for player in players.values()]
    skills = after_match(
        [Skill(one.mu, one.sigma) if one else Skill() for one in before],
        sides,
        [result.places[seat] for seat in players],
    )
    return [
        Rating(
            game=stored.state.game,
            player_id=player,
            match_id=stored.id,
            at=at,
            played=last.played + 1 if last else 1,
            shown=skill.shown,
            is_latest=False,
            **skill._asdict(),
        )
        for player, last, skill in zip(players.values(), before, skills, strict=True)
    ]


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
    uncounted = RATINGS.unhandled().filter(game=game)
    earliest: datetime | None = uncounted.aggregate(at=Min("updated_at"))["at"]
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
