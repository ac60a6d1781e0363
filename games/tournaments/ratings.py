"""Ratings: a cache of the rated results, in the order in which they finished."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from math import isclose

from django.db import transaction
from django.db.models import Min, OuterRef, QuerySet, Subquery

from games.matches import store
from games.matches.models import Match
from games.titles import TITLES
from games.tournaments.models import Ladder, Rating, Table
from games.tournaments.results import counted_outcome, in_force, ruled_outcomes
from games.tournaments.skill import Skill, after_match

_BATCH = 200


def catch_up() -> None:
    """Take in the matches that have ended. One that is taken in twice moves ratings once."""
    ended = Match.objects.filter(is_uncounted=True, status__in=("finished", "cancelled"))
    for game in set(ended.values_list("game", flat=True)) & set(TITLES):
        with _ladder(game):
            first = ended.filter(game=game).order_by("updated_at")[:_BATCH]
            if found := dict(first.values_list("id", "updated_at")):
                _store(game, min(found.values()), found)
                store.mark_counted(list(found))


def rate_again(match_id: str) -> None:
    """After a ruling on a match: it moves every rating that came later."""
    for game, at in Match.objects.filter(id=match_id, rated=True).values_list("game", "updated_at"):
        with _ladder(game):
            _store(game, at, [match_id])


def rebuild(*, check_only: bool) -> list[str]:
    """The names of the titles whose ratings were not what their results give."""
    wrong = []
    for game, title in TITLES.items():
        with _ladder(game):
            # A match that ended a moment ago may be counted or not, and so may all that follow it.
            pending = Match.objects.filter(game=game, is_uncounted=True).exclude(
                status__in=("open", "active")
            )
            due = {(one.player_id, one.played): one for one in _worked_out(game, None)}
            horizon = pending.aggregate(at=Min("updated_at"))["at"]
            kept = {(one.player_id, one.played): one for one in Rating.objects.filter(game=game)}
            for rows in (due, kept) if horizon else ():
                for key in [key for key, one in rows.items() if one.at >= horizon]:
                    del rows[key]
            if due.keys() != kept.keys() or not all(
                _agree(due[key], kept[key], is_settled=not horizon) for key in due
            ):
                wrong.append(title.name)
                if not check_only:
                    _store(game, None)
    return wrong


def leaders(game: str) -> QuerySet[Rating]:
    latest = Rating.objects.filter(game=game, is_latest=True, player__is_active=True)
    return latest.select_related("player").order_by("-shown", "player_id")


@contextmanager
def _ladder(game: str) -> Iterator[None]:
    with transaction.atomic():
        Ladder.objects.select_for_update().get_or_create(game=game)
        yield


def _store(game: str, since: datetime | None, new_ids: Iterable[str] = ()) -> None:
    """Make a title's ratings again: all, or those from a moment on and of some more matches."""
    rows = Rating.objects.filter(game=game)
    outdated = rows.filter(at__gte=since) if since else rows
    players = set(outdated.values_list("player", flat=True))
    match_ids = {*new_ids, *outdated.values_list("match", flat=True)} if since else None
    outdated.delete()
    new = Rating.objects.bulk_create(_worked_out(game, match_ids), batch_size=_BATCH)
    last = rows.filter(player=OuterRef("player")).order_by("-played").values("played")[:1]
    for player in players | {one.player_id for one in new}:
        rows.filter(player=player, is_latest=True).update(is_latest=False)
        rows.filter(player=player, played=Subquery(last)).update(is_latest=True)


def _worked_out(game: str, match_ids: set[str] | None) -> list[Rating]:
    """The ratings that some matches add to the stored ones, or else all from the beginning."""
    ended = Match.objects.filter(game=game, rated=True, status__in=("finished", "cancelled"))
    ended = ended.filter(id__in=match_ids) if match_ids else ended
    latest: dict[int, Rating | None] = {}
    made = []
    # Sorted here, since databases do not agree on the order of ids.
    for at, match_id in sorted(ended.values_list("updated_at", "id")):
        stored = store.read(match_id)
        table = Table.objects.filter(match_id=match_id).first() if stored.state.tournament else None
        ruled = table and ruled_outcomes(in_force().filter(table=table)).get(table.pk)
        if not (outcome := counted_outcome(stored.state.result, ruled or None)):
            continue
        people = {seat: one.player for seat, one in enumerate(stored.state.seats) if one.player}
        for player in set(people.values()) - set(latest):
            earlier = Rating.objects.filter(game=game, player=player).order_by("played")
            latest[player] = earlier.last() if match_ids else None
        before = [latest[player] for player in people.values()]
        skills = after_match(
            [Skill(one.mu, one.sigma) if one else Skill() for one in before],
            [stored.title.side_of(seat) for seat in people],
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


def _agree(due: Rating, kept: Rating, *, is_settled: bool) -> bool:
    is_same = (due.match_id, due.at) == (kept.match_id, kept.at)
    figures = ((due.mu, kept.mu), (due.sigma, kept.sigma), (due.shown, kept.shown))
    is_marked = due.is_latest == kept.is_latest or not is_settled
    return is_same and is_marked and all(isclose(*pair, abs_tol=1e-9) for pair in figures)
