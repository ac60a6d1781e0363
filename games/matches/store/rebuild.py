"""Making the caches again from the streams, while the service runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.engine.contract.chance import fingerprint
from games.engine.match.event_stream import first_broken_link, timestamp
from games.engine.words.english import listed
from games.matches.models import Match, Seat
from games.matches.store import event_store
from games.matches.store.stored_match import bot_columns, seat_rows
from games.titles import TITLES

_BATCH = 1000


@dataclass(frozen=True)
class Discrepancy:
    """Something wrong with one match."""

    detail: str
    is_mended: bool = False


class _ChangedMeanwhile(Exception):
    """A move was made between two of our readings."""


def rebuild_all(*, check_only: bool) -> Iterator[tuple[str, Discrepancy | None]]:
    """Go through every match, and say what was wrong with each."""
    last = ""
    ids = Match.objects.order_by("id").values_list("id", flat=True)
    while batch := list(ids.filter(id__gt=last)[:_BATCH]):
        for last in batch:
            yield last, _rebuild_with_retries(last, check_only)


def _rebuild_with_retries(match_id: str, check_only: bool) -> Discrepancy | None:
    while True:
        try:
            return _rebuild(Match.objects.get(id=match_id), check_only)
        except _ChangedMeanwhile:
            continue


def _rebuild(match: Match, check_only: bool) -> Discrepancy | None:
    seats = list(Seat.objects.filter(match=match).order_by("number").values())
    try:
        stream = event_store.entries(match.id)
        secret = bytes.fromhex(match.secret)
    except ValueError:
        return Discrepancy("an event's data or the secret cannot be read.")
    is_current = Match.objects.filter(id=match.id, revision=match.revision).exists()
    if not is_current:
        # Moves came after the row was read. Their writer made the caches, so check the row as read.
        stream = stream[: match.version]
    if broken := first_broken_link(stream, secret):
        return Discrepancy(f"event {broken[0]} is false: {broken[1]}.")
    if len(stream) < match.version and all(entry.link != match.link for entry in stream):
        # Rebuilding would hide the loss by taking acknowledged moves back.
        return Discrepancy(f"its stream stops at event {len(stream)} of {match.version}.")
    try:
        title = TITLES[stream[0].data["game"]]
        state = event_store.replayed(title, stream)
        row = event_store.match_row(title, state, stream)
    except Exception as error:
        return Discrepancy(f"its events cannot be replayed ({type(error).__name__}).")
    if state.commitment != fingerprint(secret):
        return Discrepancy("its secret does not match its commitment.")

    wrong = [name for name, value in row.items() if _plain(getattr(match, name)) != _plain(value)]
    queued = bot_columns(title, state, timezone.now())
    if (queued.bot_due_at is None) != (match.bot_due_at is None):
        wrong.append("bot_due_at")
    if seats != [{"match_id": match.id, **seat} for seat in seat_rows(state)]:
        wrong.append("seats")
    if not wrong:
        return None
    if not is_current:
        raise _ChangedMeanwhile
    if check_only:
        return Discrepancy(f"the stream disagrees with its {listed(wrong)}.")
    if not event_store.rewrite(match.id, match.revision, state, **queued._asdict(), **row):
        raise _ChangedMeanwhile
    return Discrepancy(f"rebuilt its {listed(wrong)}.", is_mended=True)


def _plain(value: object) -> object:
    return timestamp(value) if isinstance(value, datetime) else value
